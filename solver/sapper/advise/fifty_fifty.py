"""Finds 50/50s: two ways to fill a few cells, which only a guess among those cells can ever tell apart."""

import numpy as np

from sapper.advise.survey import Survey, survey_of
from sapper.board.topology import FIRST, NO_CELL, PAIR_COLUMNS, SECOND, TOUCH_BOTH, TOUCH_ONE
from sapper.runtime.arrays import Floats, Grid, Ints
from sapper.runtime.jit import inner_loop, kernel
from sapper.runtime.table import row
from sapper.system.system import System

_DONE = 2  # in place of a sign: the cell was in an earlier chain


@kernel
def in_fifty_fifty(system: System, pairs: Ints, chances: Floats) -> Floats:
    """For each cell of a subgame, 1 if it is in an unavoidable 50/50, and else 0."""
    survey, unused = survey_of(system, chances), np.empty(2, np.float64)
    pair_risks(system, pairs, survey, unused)
    chain_risks(system, survey, np.zeros(len(system.need), np.int8), np.empty(len(chances), np.int32), unused)
    return survey.fifty_fifty


@inner_loop
def pair_risks(system: System, pairs: Ints, survey: Survey, out: Floats) -> int:
    """For cells side by side, which only the cells that touch just one of them can tell apart.

    Returns a cell of a pair that is a 50/50 unless both are safe, or NO_CELL. `out` gets the log of the
    chance lost to pairs that may become 50/50s, on the frontier and off it.
    """
    found, on_frontier, off_frontier = NO_CELL, 1.0, 1.0
    for pair in range(len(pairs)):
        cell, other = np.uint32(pairs[pair, FIRST]), np.uint32(pairs[pair, SECOND])
        a, b, silent = survey.risk[cell], survey.risk[other], 1.0
        if not (a and b):
            continue
        for column in range(TOUCH_ONE, TOUCH_BOTH):
            silent *= survey.silent[np.uint32(pairs[pair, column])]
        if not survey.frontier[cell]:
            off_frontier *= 1 - silent * (a + b - 2 * a * b) / 2
        elif silent:
            exclusive = False
            for column in range(TOUCH_BOTH, PAIR_COLUMNS):
                side = pairs[pair, column]
                exclusive |= (
                    side < len(system.free) and system.free[side] > 0 and survey.risk_near[side] < 1.5
                )
            on_frontier *= 1 - silent * (a + b - (0.0 if exclusive else 2 * a * b)) / 2
            if exclusive and silent == 1:
                found, survey.fifty_fifty[cell], survey.fifty_fifty[other] = pairs[pair, FIRST], 1, 1
    out[0], out[1] = np.log(max(on_frontier, 1e-300)), np.log(max(off_frontier, 1e-300))
    return found


@inner_loop
def chain_risks(system: System, survey: Survey, signs: Grid, chain: Ints, out: Floats) -> int:
    """For chains of cells that clues link in twos, with one mine in each two. `signs` starts as zeros.

    Returns a cell of a chain that nothing can tell from its opposite, or NO_CELL. `out` gets how many such
    chains there are, and the log of the chance lost to chains that may become so.
    """
    found, count, kept = NO_CELL, 0, 1.0
    for first in range(len(system.value)):
        if not survey.frontier[first] or signs[first] or not 0.05 < survey.risk[first] < 0.95:
            continue
        chain[0], signs[first], length, balance, i = first, 1, 1, 1, 0
        while i < length:
            cell = chain[i]
            i += 1
            for clue in row(system.uses, cell):
                if system.free[clue] and survey.unsure_near[clue] == 2:
                    for other in row(system.scopes, clue):
                        if survey.unsure[other] and not signs[other]:
                            chain[length], signs[other] = other, -signs[cell]
                            balance += signs[other]
                            length += 1
        silent = 0.0 if balance else _silent_about(system, survey, signs, chain[:length])
        count += silent == 1
        found = first if silent == 1 else found
        kept *= 1 if silent == 1 else 1 - silent / 2
        for cell in chain[:length]:
            signs[cell], survey.fifty_fifty[cell] = _DONE, max(survey.fifty_fifty[cell], silent == 1)
    out[0], out[1] = count, np.log(max(kept, 1e-300))
    return found


@inner_loop
def _silent_about(system: System, survey: Survey, signs: Grid, chain: Ints) -> float:
    """The chance that no cell ever shows a number that differs between the chain's two fillings."""
    silent = 1.0
    for cell in chain:
        for witness in row(system.uses, cell):
            if abs(signs[witness]) == 1 or survey.silent[witness] == 1:
                continue
            balance = last = 0
            for other in row(system.scopes, witness):
                if abs(signs[other]) == 1:
                    balance += signs[other]
                    last = other
            if balance and last == cell:
                silent *= survey.silent[witness]
    return silent
