"""50/50s: two ways to fill a few cells that only a guess among those cells may ever tell apart."""

import numpy as np

from sapper.advise.survey import BLIND, FRONTIER, RISK, RISK_NEAR, UNSURE, UNSURE_NEAR
from sapper.constraints import around, is_clue
from sapper.runtime.arrays import Floats, Grid, Ints
from sapper.runtime.jit import subkernel

NO_COIN = -1


@subkernel
def pair_risks(grid: Grid, stride: int, survey: Floats) -> tuple[int, float, float]:
    """For cells side by side, which only the three cells at each end of the pair can tell apart.

    Returns a cell of a pair that is a 50/50 unless both are safe, or NO_COIN; and the log of the chance
    lost to pairs that may become 50/50s, on the frontier and off it.
    """
    coin, on_frontier, off_frontier = NO_COIN, 1.0, 1.0
    for cell in range(stride + 1, len(grid) - stride - 1):
        if not survey[UNSURE, np.uint64(cell)]:
            continue
        for along, across in ((1, stride), (stride, 1)):
            other = np.uint64(cell + along)
            if not survey[UNSURE, other]:
                continue
            blind = 1.0
            for step in (-across, 0, across):
                blind *= survey[BLIND, np.uint64(cell - along + step)]
                blind *= survey[BLIND, np.uint64(cell + 2 * along + step)]
            a, b = survey[RISK, np.uint64(cell)], survey[RISK, other]
            if not survey[FRONTIER, np.uint64(cell)]:
                off_frontier *= 1 - blind * (a + b - 2 * a * b) / 2
            elif blind:
                exclusive = False
                for side in (cell - across, cell + across, cell + along - across, cell + along + across):
                    exclusive |= is_clue(grid[side]) and survey[RISK_NEAR, side] < 1.5
                on_frontier *= 1 - blind * (a + b - (0.0 if exclusive else 2 * a * b)) / 2
                if exclusive and blind == 1:
                    coin = cell
    return coin, np.log(max(on_frontier, 1e-300)), np.log(max(off_frontier, 1e-300))


@subkernel
def chain_risks(grid: Grid, stride: int, survey: Floats) -> tuple[int, int, float]:
    """For chains of cells that clues link in twos, with one mine in each two.

    Returns a cell of a chain that nothing can tell from its opposite, or NO_COIN; how many such chains
    there are; and the log of the chance lost to chains that may become so.
    """
    coin, coins, kept = NO_COIN, 0, 1.0
    signs, chain = np.empty(len(grid), np.int8), np.empty(len(grid), np.int32)
    for cell in range(len(grid)):
        signs[cell] = 0
    for first in range(len(grid)):
        if signs[first] or not 0.05 < survey[RISK, first] < 0.95 or not survey[FRONTIER, first]:
            continue
        chain[0], signs[first], length, balance, i = first, 1, 1, 1, 0
        while i < length:
            cell = chain[i]
            i += 1
            for step in around(stride):
                if is_clue(grid[cell + step]) and survey[UNSURE_NEAR, cell + step] == 2:
                    for onward in around(stride):
                        other = cell + step + onward
                        if survey[UNSURE, other] and not signs[other]:
                            chain[length], signs[other] = other, -signs[cell]
                            balance += signs[other]
                            length += 1
        if not balance:
            blind = _blind_to(signs, chain[:length], stride, survey)
            coins += blind == 1
            coin = first if blind == 1 else coin
            kept *= 1 if blind == 1 else 1 - blind / 2
        for i in range(length):
            signs[chain[i]] = 2  # done, and no part of a later chain
    return coin, coins, np.log(max(kept, 1e-300))


@subkernel
def _blind_to(signs: Grid, chain: Ints, stride: int, survey: Floats) -> float:
    """The chance that no cell ever shows a number that differs between the chain's two fillings."""
    blind = 1.0
    for cell in chain:
        for step in around(stride):
            witness, balance, last = cell + step, 0, 0
            if abs(signs[witness]) == 1 or survey[BLIND, witness] == 1:
                continue
            for onward in around(stride):
                if abs(signs[witness + onward]) == 1:
                    balance += signs[witness + onward]
                    last = witness + onward
            if balance and last == cell:
                blind *= survey[BLIND, witness]
    return blind
