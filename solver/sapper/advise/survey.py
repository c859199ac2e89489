"""Sums up what lies around each cell of a counted system, for ranking guesses and judging positions.

The system is a board's or a subgame's. A HIDDEN cell is *unsure* if its chance is neither 0 nor 1.
"""

from typing import NamedTuple

import numpy as np

from sapper.cell import HIDDEN
from sapper.runtime.arrays import Floats
from sapper.runtime.jit import inner_loop, subkernel
from sapper.runtime.table import row
from sapper.system.system import System

_ROUNDING = 1e-9


class Survey(NamedTuple):
    """The first four arrays are for the cells that can be hidden, and the others for clues as well."""

    unsure: Floats
    risk: Floats  # of an unsure cell
    frontier: Floats  # whether it is unsure and touches a clue
    safe: Floats
    silent: Floats  # the chance that it never shows a number; with one more entry, of 1, for no cell
    unsure_near: Floats  # this and the next three are sums over the cell's neighbours
    risk_near: Floats
    frontier_near: Floats
    safe_near: Floats
    opening: Floats  # roughly the chance that no unsure neighbour is a mine


@subkernel
def survey_of(system: System, chances: Floats) -> Survey:
    own, near = np.empty((4, len(system.value)), np.float64), np.zeros((6, len(system.need) + 1), np.float64)
    survey = Survey(own[0], own[1], own[2], own[3], near[0], near[1], near[2], near[3], near[4], near[5])
    _fill(survey, system, chances, np.empty(9, np.float64))
    return survey


@inner_loop
def _fill(survey: Survey, system: System, chances: Floats, all_safe: Floats) -> None:
    """Most cells lie off the frontier and are alike, so only the others visit their neighbours."""
    for cell in range(len(system.need)):
        survey.silent[cell], survey.opening[cell] = system.free[cell] == 0, 1.0
        survey.unsure_near[cell] = system.scopes.start[cell + 1] - system.scopes.start[cell]
    survey.silent[-1] = 1.0
    for cell in range(len(system.value)):
        hidden, chance = system.value[cell] == HIDDEN, chances[cell]
        unsure = hidden & (chance > 0) & (chance < 1)
        survey.unsure[cell], survey.risk[cell], survey.frontier[cell] = unsure, chance if unsure else 0.0, 0
        survey.safe[cell], survey.silent[cell] = (
            hidden & (chance == 0),
            chance if hidden else survey.silent[cell],
        )
    for clue in range(len(system.need)):
        if system.free[clue]:
            for cell in row(system.scopes, clue):
                survey.frontier[cell] = survey.unsure[cell]

    off_risk = 0.0
    for cell in range(len(system.value)):
        risk, frontier, safe = survey.risk[cell], survey.frontier[cell], survey.safe[cell]
        if survey.unsure[cell] > frontier:
            off_risk = risk
            continue
        for other in row(system.uses, cell):
            survey.unsure_near[other] -= 1 - frontier
            survey.frontier_near[other] += frontier
            survey.risk_near[other] += risk
            survey.safe_near[other] += safe
            survey.opening[other] *= 1 - risk
    all_safe[0] = 1.0
    for count in range(8):
        all_safe[count + 1] = all_safe[count] * (1 - off_risk)
    for cell in range(len(system.need)):
        off = survey.unsure_near[cell] - survey.frontier_near[cell]
        survey.risk_near[cell] += off * off_risk
        survey.opening[cell] *= all_safe[np.uint32(off)]


@inner_loop
def is_whole(mines: float) -> bool:
    """Whether an expected number of mines is whole, which nearly always means that it is fixed."""
    return bool(abs(mines - np.rint(mines)) < _ROUNDING)


@inner_loop
def is_inland(survey: Survey, cell: int) -> bool:
    """Whether a cell and all its eight neighbours lie off the frontier, and are unsure."""
    return bool(survey.unsure_near[cell] == 8 and not survey.frontier_near[cell] + survey.frontier[cell])


@inner_loop
def needs_guess(survey: Survey) -> bool:
    """Whether no safe cell teaches anything."""
    for cell in range(len(survey.safe)):  # noqa: SIM110 (Numba compiles no generator expression)
        if survey.safe[cell] and not looks_dead(survey, cell):
            return False
    return True


@inner_loop
def looks_dead(survey: Survey, cell: int) -> bool:
    """Whether the cell seems to show the same number whenever it is safe, and so to teach nothing."""
    near = survey.risk_near[cell]
    if survey.frontier_near[cell] < survey.unsure_near[cell]:
        return False
    return is_whole(near) or is_whole(near + survey.risk[cell])
