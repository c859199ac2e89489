"""Looks one click ahead: counts and judges the position after each number that each candidate could show."""

from typing import NamedTuple

import numpy as np

from sapper.advise.features import FEATURES, NEEDS_GUESS, describe
from sapper.advise.subgame import opened
from sapper.advise.survey import Survey, looks_dead, survey_of
from sapper.advise.value import Network, evaluate
from sapper.board.topology import NO_CELL
from sapper.cell import HIDDEN
from sapper.count import FITS, quick_count
from sapper.runtime.arrays import Floats, Ints, Mask
from sapper.runtime.jit import kernel, subkernel
from sapper.runtime.table import row
from sapper.system.system import System

NO_CLICK = -1

_TIED = 5e-10  # scores this close are equal, whatever a machine's last bits are
_UNLIKELY = 0.004  # the share of a click's outcomes that may go uncounted
_WORST_PROMISE = 0.8  # of the best candidate's
_CORNERS = 4  # cells far from the frontier are much alike, so a few stand for all


class Shortlist(NamedTuple):
    """Which clicks are tried. The switches are there to measure what each technique adds."""

    width: int
    fifty_fifty_first: bool = True
    dead_last: bool = True
    off_frontier: bool = True  # several cells there, not just the most promising


class Expansion(NamedTuple):
    """The clicks that were tried. With a safe cell that teaches something, the shortlist is that alone."""

    cells: Ints
    chances: (
        Floats  # by click, and by the mines among the cell's hidden neighbours: the chance of that number
    )
    values: Floats  # the same way: the chance of a win after it
    win_chances: Floats  # by click; NaN where the count did not fit
    scores: Floats  # the same, but 0 there and for a dead cell
    best: int  # the first click with the top score, or NO_CLICK if every score is 0
    fifty_fifty: bool  # whether the shortlist is one cell of an unavoidable 50/50
    work: int  # positions counted


@kernel
def expand(
    system: System, pairs: Ints, path: Ints, shortlist: Shortlist, cells: Ints, network: Network, stop: Mask
) -> Expansion:
    """Try clicks in a subgame: on the given `cells`, or if there are none on its shortlist.

    They come after those of `path`, which lists each cell with the number that it showed.
    """
    for i in range(0, len(path), 2):
        system = opened(system, path[i], path[i + 1])
    risks, after = np.empty(len(system.value), np.float64), np.empty(len(system.value), np.float64)
    features, fifty_fifty = np.empty(FEATURES, np.float64), NO_CELL
    outcome, log_layouts = quick_count(system, risks)
    if outcome != FITS:
        cells = cells[:0]
    elif not len(cells):
        survey = survey_of(system, risks)
        found = describe(system, pairs, survey, log_layouts, features)
        fifty_fifty = found if features[NEEDS_GUESS] and shortlist.fifty_fifty_first else NO_CELL
        cells = _shortlist(survey, features[NEEDS_GUESS] > 0, fifty_fifty, shortlist)
    chances, values = np.zeros((len(cells), 9), np.float64), np.zeros((len(cells), 9), np.float64)
    win_chances, scores = np.zeros(len(cells), np.float64), np.zeros(len(cells), np.float64)

    work, best, top = 1, NO_CLICK, 0.0
    for i in range(len(cells)):
        cell, safety, near, expected = cells[i], 1 - risks[cells[i]], 0, 0.0
        for other in row(system.scopes, cell):
            near += system.value[other] == HIDDEN
            expected += risks[other]
        seen, won, numbers = 0.0, 0.0, 0
        for turn in range(2 * near + 1):  # from the likeliest number outward
            number = int(expected + 0.3) + (turn + 1) // 2 * (1 if turn % 2 else -1)
            if stop[0] or seen > safety * (1 - (_UNLIKELY if numbers > 1 else 1e-9)):
                break
            if not 0 <= number <= near:
                continue
            child = opened(system, cell, number)
            outcome, log_fewer = quick_count(child, after)
            work += outcome == FITS
            if outcome == FITS:
                describe(child, pairs, survey_of(child, after), max(log_fewer, 0.0), features)
                chance, value = (
                    np.exp(log_fewer - log_layouts),
                    evaluate(network, features) if log_fewer > 0.1 else 1.0,
                )
                chances[i, number], values[i, number] = chance, value
                seen, won, numbers = seen + chance, won + chance * value, numbers + 1
        win_chances[i] = won * safety / seen if seen > safety * (1 - 2 * _UNLIKELY) else np.nan
        if win_chances[i] > 0 and (numbers > 1 or len(cells) == 1 or not shortlist.dead_last):
            scores[i] = win_chances[i]
        if scores[i] > top * (1 + _TIED):
            best, top = i, scores[i]
    return Expansion(cells, chances, values, win_chances, scores, best, fifty_fifty != NO_CELL, work)


@subkernel
def _shortlist(survey: Survey, needs_guess: bool, fifty_fifty: int, shortlist: Shortlist) -> Ints:
    """The most promising cells, best first."""
    width = shortlist.width
    cells, promises = np.empty(width + 1, np.int32), np.empty(width + 1, np.float64)
    if fifty_fifty != NO_CELL:
        cells[0] = fifty_fifty
        return cells[:1]
    width, found = width if needs_guess else 1, 0
    plain, allowed = np.zeros(9, np.float64), survey.unsure if needs_guess else survey.safe
    for cell in range(len(allowed)):
        if not allowed[cell]:
            continue
        near, frontier = survey.unsure_near[cell], survey.frontier_near[cell]
        if not survey.frontier[cell] and not frontier and needs_guess:
            plain[int(near)] += 1
            if plain[int(near)] > (_CORNERS if near < 5 else 1):
                continue
        promise = (1 - survey.risk[cell]) * (1 + 0.15 * survey.opening[cell] + 0.06 * frontier / max(near, 1))
        promise *= 0.6 if shortlist.dead_last and looks_dead(survey, cell) else 1
        promise, place = np.rint(promise * 1e9), found  # rounded, so that ties are exact
        while place and promises[place - 1] < promise:
            cells[place], promises[place] = cells[place - 1], promises[place - 1]
            place -= 1
        cells[place], promises[place], found = cell, promise, min(found + 1, width)
    while found and promises[found - 1] < _WORST_PROMISE * promises[0]:
        found -= 1
    kept = off_frontier = 0
    for i in range(found):
        cells[kept] = cells[i]
        off_frontier += not survey.frontier[cells[i]]
        kept += shortlist.off_frontier or off_frontier == 1 or survey.frontier[cells[i]] > 0
    return cells[:kept]
