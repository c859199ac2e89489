"""Estimates the chance that a cell's number proves another cell safe, from one clue at a time.

It stands in for a further click of search, at a small part of the cost. `outcomes.py` has the exact figure.
"""

import numpy as np

from sapper.advise.survey import Survey
from sapper.runtime.arrays import Floats, Ints
from sapper.runtime.jit import inner_loop, subkernel
from sapper.runtime.table import row
from sapper.system.system import System

# The columns of a table by cell. The first four are about the clue in hand, and the cells shared with it.
_SHARED, _SHARED_RISK, _SHARED_SAFE, _IN_CLUE, _BY_FEWEST, _BY_MOST = range(6)

_WORTH_A_GUESS = 0.55  # no riskier cell gets an estimate


@subkernel
def estimate_progress(system: System, survey: Survey) -> Floats:
    """By cell of a subgame, given that it is safe."""
    cells = len(system.value)
    progress, table = np.empty(cells, np.float64), np.zeros((cells, 6), np.float64)
    touched = np.empty(cells, np.int32)
    for clue in range(len(system.need)):
        if system.free[clue] and survey.unsure_near[clue]:
            _compare(system, survey, clue, table, touched)
    for cell in range(cells):
        by_clues = min(table[cell, _BY_FEWEST] + table[cell, _BY_MOST], 1.0)
        progress[cell] = by_clues if survey.frontier_near[cell] else survey.opening[cell]
    return progress


@inner_loop
def _compare(system: System, survey: Survey, clue: int, table: Floats, touched: Ints) -> None:
    """Weigh the two numbers that decide something beside this clue, for each cell that shares cells with it.

    The lowest clears the cell's other neighbours, and the highest clears the clue's other cells.
    """
    count = 0
    for member in row(system.scopes, clue):
        risk = survey.risk[member]
        if not risk:
            continue
        table[member, _IN_CLUE] = 1
        for cell in row(system.scopes, member):
            if not table[cell, _SHARED]:
                touched[count], table[cell, _SHARED_RISK], table[cell, _SHARED_SAFE] = cell, 0, 1
                count += 1
            table[cell, _SHARED] += 1
            table[cell, _SHARED_RISK] += risk
            table[cell, _SHARED_SAFE] *= 1 - risk

    need, size = np.rint(survey.risk_near[clue]), survey.unsure_near[clue]
    if need == size - 1:
        _follow_mines(system, survey, clue, table)
    for cell in touched[:count]:
        shared, risk, inside = table[cell, _SHARED], survey.risk[cell], table[cell, _IN_CLUE]
        table[cell, _SHARED] = 0
        if risk > _WORTH_A_GUESS or not survey.unsure[cell] + survey.safe[cell]:
            continue
        own, clues_own = survey.unsure_near[cell] - shared, size - shared - inside
        fewest, most = max(0.0, need - clues_own), min(need, shared)
        expected = table[cell, _SHARED_RISK] * need / (need - inside * risk)
        share = min(max((expected - fewest) / max(most - fewest, 1.0), 0.0), 1.0)
        if own or not fewest:
            own_safe = survey.opening[cell] / max(table[cell, _SHARED_SAFE], 1e-200)
            table[cell, _BY_FEWEST] = max(
                table[cell, _BY_FEWEST], _power(1 - share, most - fewest) * own_safe
            )
        if clues_own and most == need:
            own_mined = _power((survey.risk_near[cell] - table[cell, _SHARED_RISK]) / max(own, 1.0), own)
            table[cell, _BY_MOST] = max(table[cell, _BY_MOST], _power(share, most - fewest) * own_mined)
    for member in row(system.scopes, clue):
        table[member, _IN_CLUE] = 0


@inner_loop
def _follow_mines(system: System, survey: Survey, clue: int, table: Floats) -> None:
    """In a clue with one safe cell, that cell proves the others mines, which may satisfy a second clue."""
    for mine in row(system.scopes, clue):
        if not table[mine, _IN_CLUE]:
            continue
        clears = False
        for second in row(system.uses, mine):
            if system.free[second] and survey.risk_near[second] < 1.5:
                for cell in row(system.scopes, second):
                    clears |= survey.unsure[cell] > table[cell, _IN_CLUE]
        for cell in row(system.scopes, clue):
            if clears and cell != mine:
                table[cell, _BY_MOST] = 1


@inner_loop
def _power(base: float, exponent: float) -> float:
    result = 1.0
    for _ in range(int(exponent)):
        result *= base
    return result
