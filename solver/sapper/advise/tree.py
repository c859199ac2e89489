"""Best-first search below a guess's candidates: it goes deeper where that is likeliest to change the choice.

The network's value of a position comes with a standard error. A candidate stays in contention while its gap
to the best is small beside the errors of the two, and the search ends when only the best is left.
"""

from typing import NamedTuple

import numpy as np

from sapper.advise.expand import NO_CLICK, Expansion, Shortlist, expand
from sapper.advise.value import Network
from sapper.runtime.arrays import Floats, Ints, Mask
from sapper.runtime.jit import inner_loop, kernel
from sapper.system.system import System

_TIED = 1 + 5e-10  # figures this close are equal, whatever a machine's last bits are
_DEEPEST = 40  # clicks


class Tree(NamedTuple):
    """A row for each click, and a column for each number that it can show. The candidates come first."""

    cells: Ints
    scores: Floats
    chances: Floats
    values: Floats
    variances: Floats  # of the values, through the positions that best play leads to
    urgencies: Floats  # the largest chance times error of one such position
    first: Ints  # the rows of the clicks that were tried next, which are none at a leaf
    end: Ints


@kernel
def search_deeper(
    system: System,
    pairs: Ints,
    candidates: Expansion,
    shortlist: Shortlist,
    work: int,
    doubt: float,
    network: Network,
    stop: Mask,
) -> tuple[Floats, int]:
    """The candidates' scores after counting up to `work` more positions, and the best of them.

    One stays in contention within `doubt` standard errors of the best. Later clicks come from `shortlist`.
    """
    count, rows = len(candidates.cells), len(candidates.cells) + work + shortlist.width
    by_number, links = np.empty((4, rows, 9), np.float64), np.empty((2, rows, 9), np.int32)
    cells, scores = np.empty(rows, np.int32), np.empty(rows, np.float64)
    tree = Tree(cells, scores, by_number[0], by_number[1], by_number[2], by_number[3], links[0], links[1])
    clicks, path, used = (
        np.empty(_DEEPEST, np.int32),
        np.empty(2 * _DEEPEST, np.int32),
        _add(tree, 0, candidates),
    )
    while work > 0 and not stop[0]:
        candidate = _most_in_doubt(tree, count, doubt)
        if candidate == NO_CLICK:
            break
        depth = _descend(tree, candidate, clicks, path)
        onward = expand(system, pairs, path[: 2 * depth], shortlist, path[:0], network, stop)
        work -= max(onward.work, len(onward.cells))
        if stop[0]:
            break
        click, number = clicks[depth - 1], path[2 * depth - 1]
        tree.variances[click, number] = tree.urgencies[click, number] = 0
        if onward.best != NO_CLICK and depth < _DEEPEST:
            tree.first[click, number], tree.end[click, number] = used, _add(tree, used, onward)
            used += len(onward.cells)
        _back_up(tree, clicks[:depth], path)
    return scores[:count].copy(), _best(tree, 0, count)


@inner_loop
def _add(tree: Tree, first: int, clicks: Expansion) -> int:
    """Put the clicks in the rows from `first` on, and return the next free row."""
    for i in range(len(clicks.cells)):
        click = first + i
        tree.cells[click], tree.scores[click] = clicks.cells[i], clicks.scores[i]
        for number in range(9):
            error = clicks.errors[i, number]
            tree.chances[click, number] = clicks.chances[i, number]
            tree.values[click, number] = clicks.values[i, number]
            tree.variances[click, number], tree.urgencies[click, number] = error * error, error
            tree.first[click, number] = tree.end[click, number] = 0
    return first + len(clicks.cells)


@inner_loop
def _most_in_doubt(tree: Tree, count: int, doubt: float) -> int:
    """The candidate to search next, or NO_CLICK if the best has no rival left."""
    best, chosen, most = _best(tree, 0, count), NO_CLICK, 0.0
    variance = _variance(tree, best)
    for rival in range(count):
        if rival == best or not tree.scores[rival]:
            continue
        gap = (tree.scores[best] - tree.scores[rival]) ** 2
        spread = doubt * doubt * (variance + _variance(tree, rival))
        if gap < spread:
            for click in (rival, best):
                urgency = _most_urgent(tree, click)[1] * (1 - gap / spread)
                if urgency > most * _TIED:
                    chosen, most = click, urgency
    return chosen


@inner_loop
def _descend(tree: Tree, click: int, clicks: Ints, path: Ints) -> int:
    """List the rows, cells and numbers on the way to a click's most urgent leaf. Returns how many."""
    depth = 0
    while True:
        number = _most_urgent(tree, click)[0]
        clicks[depth], path[2 * depth], path[2 * depth + 1] = click, tree.cells[click], number
        depth += 1
        if not tree.end[click, number]:
            return depth
        click = _best(tree, tree.first[click, number], tree.end[click, number])


@inner_loop
def _back_up(tree: Tree, clicks: Ints, path: Ints) -> None:
    for depth in range(len(clicks) - 1, -1, -1):
        click, number = clicks[depth], path[2 * depth + 1]
        if tree.end[click, number]:
            best = _best(tree, tree.first[click, number], tree.end[click, number])
            tree.scores[click] += tree.chances[click, number] * (
                tree.scores[best] - tree.values[click, number]
            )
            tree.values[click, number], tree.variances[click, number] = (
                tree.scores[best],
                _variance(tree, best),
            )
            tree.urgencies[click, number] = _most_urgent(tree, best)[1]


@inner_loop
def _best(tree: Tree, first: int, end: int) -> int:
    best = first
    for click in range(first + 1, end):
        if tree.scores[click] > tree.scores[best] * _TIED:
            best = click
    return best


@inner_loop
def _variance(tree: Tree, click: int) -> float:
    variance = 0.0
    for number in range(9):
        variance += tree.chances[click, number] ** 2 * tree.variances[click, number]
    return variance


@inner_loop
def _most_urgent(tree: Tree, click: int) -> tuple[int, float]:
    chosen, most = 0, 0.0
    for number in range(9):
        urgency = tree.chances[click, number] * tree.urgencies[click, number]
        if urgency > most * _TIED:
            chosen, most = number, urgency
    return chosen, most
