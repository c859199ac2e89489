"""Finds 50/50s: two ways to fill a few cells, which only a guess among those cells can ever tell apart."""

from typing import NamedTuple

import numpy as np

from sapper.advise.survey import Survey, is_inland, survey_of
from sapper.board.topology import FIRST, NO_CELL, PAIR_COLUMNS, SECOND, TOUCH_BOTH, TOUCH_ONE
from sapper.runtime.arrays import Floats, Grid, Ints
from sapper.runtime.jit import inner_loop, kernel, subkernel
from sapper.runtime.table import row
from sapper.system.system import System

_DONE = 2  # in place of a sign: the cell was in an earlier chain


class FiftyFifties(NamedTuple):
    """By cell. The chance that is lost to a 50/50, or to one that may yet arise, stands at its first cell."""

    unavoidable: Floats  # whether the cell is in one that nothing can tell apart
    pair_loss: Floats
    chain_loss: Floats


@kernel
def in_fifty_fifty(system: System, pairs: Ints, chances: Floats) -> Floats:
    """For each cell of a subgame, 1 if it is in an unavoidable 50/50, and else 0."""
    return find_fifty_fifties(system, pairs, survey_of(system, chances))[0].unavoidable


@subkernel
def find_fifty_fifties(system: System, pairs: Ints, survey: Survey) -> tuple[FiftyFifties, int]:
    """With the cell to open in an unavoidable one, or NO_CELL."""
    by_cell = np.zeros((3, len(system.value)), np.float64)
    found = FiftyFifties(by_cell[0], by_cell[1], by_cell[2])
    signs, chain = np.zeros(len(system.need), np.int8), np.empty(len(system.value), np.int32)
    return found, max(_pairs(system, pairs, survey, found), _chains(system, survey, signs, chain, found))


@inner_loop
def _pairs(system: System, pairs: Ints, survey: Survey, found: FiftyFifties) -> int:
    """For cells side by side, which only the cells that touch just one of them can tell apart.

    Returns a cell of a pair that is a 50/50 unless both are safe, or NO_CELL.
    """
    unavoidable = NO_CELL
    for pair in range(len(pairs)):
        cell, other = np.uint32(pairs[pair, FIRST]), np.uint32(pairs[pair, SECOND])
        a, b, silent = survey.risk[cell], survey.risk[other], 1.0
        if not (a and b) or is_inland(survey, pairs[pair, FIRST]):
            continue
        for column in range(TOUCH_ONE, TOUCH_BOTH):
            silent *= survey.silent[np.uint32(pairs[pair, column])]
        exclusive = False
        if silent and survey.frontier[cell]:
            for column in range(TOUCH_BOTH, PAIR_COLUMNS):
                side = pairs[pair, column]
                exclusive |= (
                    side < len(system.free) and system.free[side] > 0 and survey.risk_near[side] < 1.5
                )
        found.pair_loss[cell] += silent * (a + b - (0.0 if exclusive else 2 * a * b)) / 2
        if exclusive and silent == 1:
            unavoidable, found.unavoidable[cell], found.unavoidable[other] = pairs[pair, FIRST], 1, 1
    return unavoidable


@inner_loop
def _chains(system: System, survey: Survey, signs: Grid, chain: Ints, found: FiftyFifties) -> int:
    """For chains of cells that clues link in twos, with one mine in each two. `signs` starts as zeros.

    Returns a cell of a chain that nothing can tell from its opposite, or NO_CELL.
    """
    unavoidable = NO_CELL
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
        unavoidable = first if silent == 1 else unavoidable
        found.chain_loss[first] = silent / 2
        for cell in chain[:length]:
            signs[cell], found.unavoidable[cell] = _DONE, max(found.unavoidable[cell], silent == 1)
    return unavoidable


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
