"""Looks one click ahead: counts and judges the position after each number that each candidate could show."""

from typing import NamedTuple

import numpy as np

from sapper.advise.features import describe
from sapper.advise.fifty_fifty import find_fifty_fifties
from sapper.advise.progress import estimate_progress
from sapper.advise.subgame import opened
from sapper.advise.survey import Survey, looks_dead, needs_guess, survey_of
from sapper.advise.value import Network, error_of, evaluate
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
_CORNERS = 4  # cells far from the frontier are much alike, so a few stand for all


class Shortlist(NamedTuple):
    """Which clicks are tried."""

    width: int
    least_promise: float = 0.8  # as a share of the best candidate's
    fifty_fifty_first: bool = True


class Expansion(NamedTuple):
    """The clicks that were tried. With a safe cell that teaches something, the shortlist is that alone."""

    cells: Ints
    chances: (
        Floats  # by click, and by the mines among the cell's hidden neighbours: the chance of that number
    )
    values: Floats  # the same way: the chance of a win after it
    errors: Floats  # the same way: the standard error of that value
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
    fifty_fifty = NO_CELL
    outcome, log_layouts = quick_count(system, risks)
    if outcome != FITS:
        cells = cells[:0]
    elif not len(cells):
        survey = survey_of(system, risks)
        guessing = needs_guess(survey)
        if guessing and shortlist.fifty_fifty_first:
            fifty_fifty = find_fifty_fifties(system, pairs, survey)[1]
        cells = _shortlist(survey, estimate_progress(system, survey), guessing, fifty_fifty, shortlist)
    by_number = np.zeros((3, len(cells), 9), np.float64)
    chances, values, errors = by_number[0], by_number[1], by_number[2]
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
                features = describe(child, pairs, survey_of(child, after), max(log_fewer, 0.0))
                chance, value = np.exp(log_fewer - log_layouts), evaluate(network, features)
                chances[i, number], values[i, number] = chance, value
                errors[i, number] = error_of(value, log_fewer)
                seen, won, numbers = seen + chance, won + chance * value, numbers + 1
        win_chances[i] = won * safety / seen if seen > safety * (1 - 2 * _UNLIKELY) else np.nan
        if win_chances[i] > 0 and (numbers > 1 or len(cells) == 1):
            scores[i] = win_chances[i]
        if scores[i] > top * (1 + _TIED):
            best, top = i, scores[i]
    return Expansion(cells, chances, values, errors, win_chances, scores, best, fifty_fifty != NO_CELL, work)


@subkernel
def _shortlist(
    survey: Survey, progress: Floats, guessing: bool, fifty_fifty: int, shortlist: Shortlist
) -> Ints:
    """The most promising cells, best first."""
    width = shortlist.width
    cells, promises = np.empty(width + 1, np.int32), np.empty(width + 1, np.float64)
    if fifty_fifty != NO_CELL:
        cells[0] = fifty_fifty
        return cells[:1]
    width, found = width if guessing else 1, 0
    plain, allowed = np.zeros(9, np.float64), survey.unsure if guessing else survey.safe
    for cell in range(len(allowed)):
        if not allowed[cell]:
            continue
        near, frontier = survey.unsure_near[cell], survey.frontier_near[cell]
        if not survey.frontier[cell] and not frontier and guessing:
            plain[int(near)] += 1
            if plain[int(near)] > (_CORNERS if near < 5 else 1):
                continue
        # The weights are fitted to the choices of a wider search. A cell that widens the frontier is worse.
        widening = (near - frontier) * (0.019 if survey.frontier[cell] else 0.033)
        bonus = 0.065 * progress[cell] - widening - 0.035 * frontier / max(near, 1)
        promise = (1 - survey.risk[cell]) * (1 + bonus)
        promise *= 0.6 if looks_dead(survey, cell) else 1
        promise, place = np.rint(promise * 1e9), found  # rounded, so that ties are exact
        while place and promises[place - 1] < promise:
            cells[place], promises[place] = cells[place - 1], promises[place - 1]
            place -= 1
        cells[place], promises[place], found = cell, promise, min(found + 1, width)
    while found and promises[found - 1] < shortlist.least_promise * promises[0]:
        found -= 1
    return cells[:found]
