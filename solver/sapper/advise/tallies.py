"""Tallies a subgame's cells and clues into the features of their regions. `features.py` finishes them."""

from itertools import accumulate

import numpy as np

from sapper.advise.fifty_fifty import FiftyFifties
from sapper.advise.survey import Survey, is_inland, looks_dead
from sapper.runtime.arrays import Floats, Ints
from sapper.runtime.jit import inner_loop
from sapper.runtime.table import row
from sapper.system.system import System

_RISKS, _PROGRESSES = 7, 3  # the steps of a frontier cell's histograms

# Where each group of tallies starts.
(
    SUMS,
    GUESSES,
    LOSSES,
    SAFE,
    SAFE_BY_NEIGHBOURS,
    _SAFE_BY_FRONTIER,
    _SAFE_BY_PROGRESS,
    FRONTIER_BY_DEPTH,
    _FRONTIER_BY_PROGRESS,
    _FRONTIER_BY_NEIGHBOURS,
    _OFF_BY_NEIGHBOURS,
    _OFF_BY_FRONTIER,
    _OFF_BY_PROGRESS,
    _CLUES,
    TALLIES,
) = accumulate((0, 6, 11, 9, 6, 8, 6, 5, 6 * _RISKS, _PROGRESSES * _RISKS, 9, 8, 5, 5, 12))

FRONTIER, OFF, FRONTIER_MINES, FRONTIER_DOUBT, _DEAD, _DEAD_DOUBT = range(SUMS, GUESSES)
PAIR_LOSS, _CHAIN_LOSS, _OFF_LOSS = range(LOSSES, SAFE, 3)  # each a sum, a sum of squares and a maximum
LIVE, _ANY_OPENING, _ANY_OVERLAP, ANY_PROGRESS, _TOP_PROGRESS, _GROWTH = range(SAFE, SAFE_BY_NEIGHBOURS)


@inner_loop
def tally_cells(survey: Survey, found: FiftyFifties, progress: Floats, labels: Ints, out: Floats) -> float:
    """`out` has a row of zeros for each region. Returns the risk off the frontier."""
    off_risk, last_plain = 0.0, (-1, 0.0)
    for cell in range(len(labels)):
        region = out[np.uint32(max(labels[cell], 0))]
        if survey.frontier[cell]:
            _frontier_cell(survey, cell, progress[cell], region)
            _loss(found.pair_loss[cell], region, PAIR_LOSS)
            _loss(found.chain_loss[cell], region, _CHAIN_LOSS)
        elif survey.unsure[cell]:
            region[OFF] += 1
            off_risk, near = survey.risk[cell], survey.unsure_near[cell]
            if is_inland(survey, cell):
                continue
            region[_OFF_BY_NEIGHBOURS + min(int(near), 7)] += near < 8
            _loss(found.pair_loss[cell], region, _OFF_LOSS)
            if survey.frontier_near[cell]:
                region[_OFF_BY_FRONTIER + min(int(survey.frontier_near[cell]), 5) - 1] += 1
                _count_between(region, _OFF_BY_PROGRESS, progress[cell] * 4, 1.0)
            elif near and last_plain == (labels[cell], near):  # as along a wall: one guess stands for all
                continue
            else:
                last_plain = labels[cell], near
        else:
            if survey.safe[cell] and not looks_dead(survey, cell):
                _safe_cell(survey, cell, progress[cell], region)
            continue
        _guess(survey, cell, progress[cell], region)
    return off_risk


@inner_loop
def tally_clues(system: System, survey: Survey, labels: Ints, out: Floats) -> None:
    for clue in range(len(system.need)):
        if system.free[clue] and survey.unsure_near[clue]:
            size, need = int(survey.unsure_near[clue]), int(survey.risk_near[clue] + 0.5)
            for cell in row(system.scopes, clue):
                if survey.unsure[cell]:
                    out[labels[cell], _CLUES + 3 * min(max(size - 2, 0), 3) + min(max(need - 1, 0), 2)] += 1
                    break


@inner_loop
def _safe_cell(survey: Survey, cell: int, progress: float, region: Floats) -> None:
    near, frontier = survey.unsure_near[cell], survey.frontier_near[cell]
    region[LIVE] += 1
    region[_ANY_OPENING] += (1 - region[_ANY_OPENING]) * survey.opening[cell]
    region[_ANY_OVERLAP] += (1 - region[_ANY_OVERLAP]) * 0.6 * frontier / near
    region[ANY_PROGRESS] += (1 - region[ANY_PROGRESS]) * progress
    region[_TOP_PROGRESS] = max(region[_TOP_PROGRESS], progress)
    region[_GROWTH] += progress * (near - frontier)
    region[SAFE_BY_NEIGHBOURS + int(near) - 1] += 1
    region[_SAFE_BY_FRONTIER + min(int(frontier), 5)] += 1
    _count_between(region, _SAFE_BY_PROGRESS, progress * 4, 1.0)


@inner_loop
def _frontier_cell(survey: Survey, cell: int, progress: float, region: Floats) -> None:
    risk, near = survey.risk[cell], survey.unsure_near[cell]
    region[FRONTIER] += 1
    region[FRONTIER_MINES] += risk
    region[FRONTIER_DOUBT] += risk * (1 - risk)
    region[_FRONTIER_BY_NEIGHBOURS + int(near)] += 1
    place, depth = np.sqrt(risk) * (_RISKS - 1), min(int(near - survey.frontier_near[cell] + 1) // 2, 2)
    _count_between(
        region, FRONTIER_BY_DEPTH + (2 * depth + (survey.safe_near[cell] > 0)) * _RISKS, place, 1.0
    )
    step = min(int(progress * (_PROGRESSES - 1)), _PROGRESSES - 2)
    above = progress * (_PROGRESSES - 1) - step
    _count_between(region, _FRONTIER_BY_PROGRESS + step * _RISKS, place, 1 - above)
    _count_between(region, _FRONTIER_BY_PROGRESS + (step + 1) * _RISKS, place, above)


@inner_loop
def _guess(survey: Survey, cell: int, progress: float, region: Floats) -> None:
    """Keep the best safeties: the top three, and those with a bonus for what the cell may teach."""
    safety, opening = 1 - survey.risk[cell], survey.opening[cell]
    if looks_dead(survey, cell):
        region[_DEAD] += 1
        region[_DEAD_DOUBT] += safety * (1 - safety)
        return
    _keep_best(region, GUESSES, 3, safety)
    _keep_best(region, GUESSES + 3, 2, safety * (1 + 0.1 * progress))
    _keep_best(region, GUESSES + 5, 1, safety * (1 + 0.3 * progress))
    _keep_best(region, GUESSES + 6, 1, safety * (1 + 0.2 * opening))
    _keep_best(region, GUESSES + 7, 1, safety * (1 + 0.6 * opening))
    _keep_best(region, GUESSES + 8, 1, safety * (0.5 + progress))
    if survey.frontier[cell]:
        _keep_best(region, GUESSES + 9, 1, safety)
    else:
        _keep_best(region, GUESSES + 10, 1, 0.5 + safety * opening)


@inner_loop
def _keep_best(region: Floats, first: int, kept: int, value: float) -> None:
    for slot in range(first, first + kept):
        region[slot], value = max(region[slot], value), min(region[slot], value)


@inner_loop
def _loss(loss: float, region: Floats, first: int) -> None:
    region[first] += loss
    region[first + 1] += loss * loss
    region[first + 2] = max(region[first + 2], loss)


@inner_loop
def _count_between(region: Floats, first: int, place: float, weight: float) -> None:
    """Share a count between the two steps of a histogram that it lies between."""
    step = int(place * (1 - 1e-9))
    region[np.uint64(first + step)] += weight * (step + 1 - place)
    region[np.uint64(first + step + 1)] += weight * (place - step)
