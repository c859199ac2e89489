"""Turns a position into the numbers from which its chance of a win is judged.

The fitted weights depend on every line here: after a change, run scripts/value/train.py again.
"""

import numpy as np

from sapper.advise.fifty_fifty import chain_risks, pair_risks
from sapper.advise.regions import label_regions
from sapper.advise.survey import Survey, is_whole, looks_dead
from sapper.runtime.arrays import Floats, Ints
from sapper.runtime.jit import inner_loop, kernel
from sapper.system.system import System

# Where each group of features starts.
NEEDS_GUESS = 0  # no safe cell teaches anything
SIZE = 1  # how much is left, and how dense it is
GUESS = 11  # the best guesses on offer
NEEDED_GUESS = 19  # the same if one is needed, else zeros
FIFTY_FIFTIES = 27
_SAFE = 31
_SAFE_BY_NEIGHBOURS = 39
_SAFE_BY_FRONTIER = 47
_FRONTIER_BY_RISK = 53
_FRONTIER_BY_NEIGHBOURS = 95
_OFF_BY_NEIGHBOURS = 104
_OFF_BY_FRONTIER = 112
_DEAD = 117
_REGIONS = 119
FEATURES = 134

_RISK_STEPS = 6


@kernel
def describe(system: System, pairs: Ints, survey: Survey, log_layouts: float, out: Floats) -> int:
    """Fill in a subgame's features. Returns a cell of an unavoidable 50/50, or NO_CELL."""
    for i in range(FEATURES):
        out[i] = 0
    _safe_cells(survey, out)
    _unsure_cells(survey, log_layouts, out)
    labels, regions = label_regions(system, survey)
    _regions(survey, labels, np.zeros((regions, 5), np.float64), np.zeros(regions, np.int32), out)
    pair = pair_risks(system, pairs, survey, out[FIFTY_FIFTIES:])
    return max(
        pair,
        chain_risks(system, survey, np.zeros(len(system.need), np.int8), labels, out[FIFTY_FIFTIES + 2 :]),
    )


@inner_loop
def _safe_cells(survey: Survey, out: Floats) -> None:
    live, no_opening, no_overlap = 0, 1.0, 1.0
    for cell in range(len(survey.risk)):
        if not survey.safe[cell] or looks_dead(survey, cell):
            continue
        near, frontier = survey.unsure_near[cell], survey.frontier_near[cell]
        live += 1
        no_opening *= 1 - survey.opening[cell]
        no_overlap *= 1 - 0.6 * frontier / near
        out[_SAFE_BY_NEIGHBOURS + int(near) - 1] += 1
        out[_SAFE_BY_FRONTIER + min(int(frontier), 5)] += 1
    for i in range(_SAFE_BY_NEIGHBOURS, _FRONTIER_BY_RISK):
        out[i] /= 1 + out[i] / 2
    out[NEEDS_GUESS] = live == 0
    for count in range(4):
        out[_SAFE + count] = live == count + 1
    out[_SAFE + 4], out[_SAFE + 5], out[_SAFE + 6] = np.log1p(live), no_opening, no_overlap
    out[_SAFE + 7] = no_opening * no_overlap


@inner_loop
def _unsure_cells(survey: Survey, log_layouts: float, out: Floats) -> None:
    cells = frontier = mines = off_risk = 0.0
    # The best safeties: the top three, the frontier's, and those with a bonus for what a cell may teach.
    first = second = third = on_frontier = opening = some_for_opening = much_for_opening = overlapping = 0.05
    for cell in range(len(survey.risk)):
        if not survey.unsure[cell]:
            continue
        risk, near, near_frontier = survey.risk[cell], survey.unsure_near[cell], survey.frontier_near[cell]
        cells += 1
        mines += risk
        if survey.frontier[cell]:
            frontier += 1
            # Each cell is shared between the two steps of risk that it lies between.
            place = np.sqrt(risk) * _RISK_STEPS
            step, depth = min(int(place), _RISK_STEPS - 1), min(int(near - near_frontier + 1) // 2, 2)
            slot = _FRONTIER_BY_RISK + (2 * depth + (survey.safe_near[cell] > 0)) * (_RISK_STEPS + 1) + step
            out[slot] += step + 1 - place
            out[slot + 1] += place - step
            out[_FRONTIER_BY_NEIGHBOURS + int(near)] += 1
        else:
            inland = off_risk and near == 8 and not near_frontier
            off_risk = risk
            if inland:
                continue
            if near < 8:
                out[_OFF_BY_NEIGHBOURS + int(near)] += 1
            if near_frontier:
                out[_OFF_BY_FRONTIER + min(int(near_frontier), 5) - 1] += 1
        if looks_dead(survey, cell):
            out[_DEAD] += 1
            out[_DEAD + 1] += risk * (1 - risk)
            continue
        safety, no_mine_near = 1 - risk, survey.opening[cell]
        first, second, third = (
            max(first, safety),
            max(second, min(first, safety)),
            max(third, min(second, safety)),
        )
        some_for_opening, much_for_opening = (
            max(some_for_opening, safety * (1 + 0.2 * no_mine_near)),
            max(much_for_opening, safety * (1 + 0.6 * no_mine_near)),
        )
        overlapping = max(overlapping, safety * (1 + 0.15 * no_mine_near + 0.1 * near_frontier / near))
        if survey.frontier[cell]:
            on_frontier = max(on_frontier, safety)
        else:
            opening = max(opening, safety * no_mine_near)

    off = cells - frontier
    sizes = (np.log1p(cells), cells, mines / max(cells, 1), np.log1p(log_layouts), log_layouts)
    densities = (np.log1p(off), off_risk, off * off_risk**3, 1 / (1 + log_layouts), np.log1p(frontier))
    for i in range(5):
        out[SIZE + i], out[SIZE + 5 + i] = sizes[i], densities[i]
    guesses = (
        first,
        second,
        third,
        some_for_opening,
        much_for_opening,
        overlapping,
        on_frontier,
        1 + opening,
    )
    for i in range(8):
        out[GUESS + i] = np.log(max(guesses[i], 0.4))
        out[NEEDED_GUESS + i] = out[GUESS + i] * out[NEEDS_GUESS]


@inner_loop
def _regions(survey: Survey, labels: Ints, sums: Floats, counts: Ints, out: Floats) -> None:
    """A region with no safe cell to open will need a guess of its own, unless the total settles it."""
    cells, mines, doubt, safest, live = 0, 1, 2, 3, 4  # the columns of `sums`
    off_risk = 0.0
    for cell in range(len(labels)):
        region, risk = np.uint64(labels[cell]), survey.risk[cell]
        if survey.frontier[cell]:
            sums[region, cells] += 1
            sums[region, mines] += risk
            sums[region, doubt] += risk * (1 - risk)
            sums[region, safest] = max(sums[region, safest], 1 - risk)
        elif risk:  # the cells off the frontier are alike, so they are only counted here
            counts[region], off_risk = counts[region] + 1, risk
        elif survey.safe[cell]:
            sums[region, live] += not looks_dead(survey, cell)
    for i in range(len(sums)):
        total, off = sums[i], counts[i]
        size = total[cells] + off
        total[doubt] += off * off_risk * (1 - off_risk)
        total[safest] = max(total[safest], 1 - off_risk if off else 0.0)
        if total[live]:
            out[_REGIONS] += 1
            out[_REGIONS + 1] += np.log1p(size)
            out[_REGIONS + 2] += 1 / (1 + size)
        elif size:
            sealed = not off and is_whole(total[mines])
            slot = _REGIONS + 3 * (1 if sealed else 2 if size <= 8 else 3 if size <= 30 else 4)
            out[slot] += 1
            out[slot + 1] += np.log(max(total[safest], 0.1))
            out[slot + 2] += np.log1p(total[doubt])
