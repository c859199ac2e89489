"""One click ahead: count and judge the position after each number that each candidate could show."""

from typing import NamedTuple

import numpy as np

from sapper.advise.coins import NO_COIN
from sapper.advise.features import FEATURES, STUCK, describe
from sapper.advise.survey import (
    FRONTIER,
    FRONTIER_NEAR,
    QUIET,
    RISK,
    ROWS,
    SAFE,
    UNSURE,
    UNSURE_NEAR,
    looks_dead,
    take_survey,
)
from sapper.advise.value import Network, judge
from sapper.cell import HIDDEN
from sapper.constraints import CONFLICT, around, count_around, reduce_grid
from sapper.count import FITS, quick_count
from sapper.runtime.arrays import Floats, Grid, Ints, Mask
from sapper.runtime.jit import kernel, subkernel

# What a click's table holds for each number.
CHANCE, VALUE, PROGRESS = 0, 1, 2

NO_CLICK = -1

_TIED = 5e-10  # scores this close are equal, whatever a machine's last bits are
_UNLIKELY = 0.004  # the share of a click's outcomes that may go uncounted
_WORST_PROMISE = 0.8  # of the best candidate's
_CORNERS = 4  # cells far from the frontier are much alike, so a few stand for all


class Shortlist(NamedTuple):
    """Which clicks are tried. The switches are there to measure what each technique adds."""

    width: int
    coins_first: bool = True
    dead_last: bool = True
    off_frontier: bool = True  # several cells there, not just the most promising


class Expansion(NamedTuple):
    """The clicks worth a look. With a safe cell that teaches something, that is the only one."""

    cells: Ints
    tables: Floats  # by click, by CHANCE, VALUE or PROGRESS, and by the mines in the cell's hidden neighbours
    scores: Floats  # each click's chance of a win; 0 for a dead cell, or where the count did not fit
    best: int  # the first click with the top score, or NO_CLICK if every score is 0
    coin: bool  # whether the one click is an unavoidable 50/50
    work: int  # positions counted


@kernel
def expand(
    grid: Grid, stride: int, mines: int, shortlist: Shortlist, network: Network, stop: Mask
) -> Expansion:
    """Try clicks in a search position that has `mines` in all, COUNTED ones included."""
    width = shortlist.width
    chances, features = np.empty(len(grid), np.float64), np.empty(FEATURES, np.float64)
    survey = np.zeros((ROWS, len(grid)), np.float64)
    tables, scores = np.zeros((width, 3, 9), np.float64), np.zeros(width, np.float64)
    child = grid.copy()
    known = reduce_grid(child, stride)
    outcome, log_layouts = quick_count(child, stride, mines - known, chances)
    if outcome != FITS:
        return Expansion(np.empty(0, np.int32), tables[:0], scores[:0], NO_CLICK, False, 1)
    take_survey(grid, stride, chances, survey)
    coin = describe(grid, stride, survey, log_layouts, features)
    stuck = features[STUCK] > 0
    if not stuck or not shortlist.coins_first:
        coin = NO_COIN
    cells = _candidates(survey, stuck, coin, shortlist)
    safeties, expected = np.empty(width, np.float64), np.empty(width, np.float64)
    for i in range(len(cells)):
        safeties[i], expected[i] = 1 - chances[cells[i]], 0.0
        for step in around(stride):
            expected[i] += chances[cells[i] + step] * (grid[cells[i] + step] == HIDDEN)

    work, best, top = 1, NO_CLICK, 0.0
    for i in range(len(cells)):
        cell, seen, won, numbers = cells[i], 0.0, 0.0, 0
        near, likeliest = count_around(grid, stride, cell, HIDDEN), int(expected[i] + 0.3)
        for turn in range(2 * near + 1):
            number = likeliest + (turn + 1) // 2 * (1 if turn % 2 else -1)
            if stop[0] or seen > safeties[i] * (1 - (_UNLIKELY if numbers > 1 else 1e-9)):
                break
            if not 0 <= number <= near:
                continue
            grid[cell] = number
            for other in range(len(grid)):
                child[other] = grid[other]
            known = reduce_grid(child, stride)
            if known != CONFLICT:
                work += 1
                outcome, log_fewer = quick_count(child, stride, mines - known, chances)
                if outcome == FITS:
                    take_survey(grid, stride, chances, survey)
                    describe(grid, stride, survey, max(log_fewer, 0.0), features)
                    chance, value = np.exp(log_fewer - log_layouts), judge(network, features)
                    tables[i, CHANCE, number], tables[i, PROGRESS, number] = chance, 1 - features[STUCK]
                    tables[i, VALUE, number] = value if log_fewer > 0.1 else 1.0
                    seen, won, numbers = seen + chance, won + chance * tables[i, VALUE, number], numbers + 1
            grid[cell] = HIDDEN
        if seen > safeties[i] * (1 - 2 * _UNLIKELY) and (
            numbers > 1 or len(cells) == 1 or not shortlist.dead_last
        ):
            scores[i] = won * safeties[i] / seen
        if scores[i] > top * (1 + _TIED):
            best, top = i, scores[i]
    return Expansion(cells, tables[: len(cells)], scores[: len(cells)], best, coin != NO_COIN, work)


@subkernel
def _candidates(survey: Floats, stuck: bool, coin: int, shortlist: Shortlist) -> Ints:
    """The most promising cells, best first."""
    width = shortlist.width
    cells, promises = np.empty(width + 1, np.int32), np.empty(width + 1, np.float64)
    if coin != NO_COIN:
        cells[0] = coin
        return cells[:1]
    width, found = width if stuck else 1, 0
    plain = np.zeros(9, np.float64)
    for cell in range(survey.shape[1]):
        if not survey[UNSURE if stuck else SAFE, cell]:
            continue
        near, frontier = survey[UNSURE_NEAR, cell], survey[FRONTIER_NEAR, cell]
        if not survey[FRONTIER, cell] and not frontier and stuck:
            plain[int(near)] += 1
            if plain[int(near)] > (_CORNERS if near < 5 else 1):
                continue
        promise = (1 - survey[RISK, cell]) * (1 + 0.15 * survey[QUIET, cell] + 0.06 * frontier / max(near, 1))
        promise = np.rint(
            promise * (0.6 if shortlist.dead_last and looks_dead(survey, cell) else 1) * 1e9
        )  # so that ties are exact
        place = found
        while place and promises[place - 1] < promise:
            cells[place], promises[place] = cells[place - 1], promises[place - 1]
            place -= 1
        cells[place], promises[place], found = cell, promise, min(found + 1, width)
    while found and promises[found - 1] < _WORST_PROMISE * promises[0]:
        found -= 1
    kept = off_frontier = 0
    for i in range(found):
        cells[kept] = cells[i]
        off_frontier += not survey[FRONTIER, cells[i]]
        kept += shortlist.off_frontier or off_frontier == 1 or survey[FRONTIER, cells[i]] > 0
    return cells[:kept]
