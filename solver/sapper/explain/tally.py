"""How many mines a group of clues can hold. A set of counts is an integer, with bit k set if k can occur."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.constraints import CONFLICT, reduce_grid
from sapper.count import NoLayoutError, Sweep, TooWideError
from sapper.explain.agenda import OutOfTimeError, check_time
from sapper.explain.knowledge import Cells, Clue, cells_of
from sapper.runtime.deadline import Deadline

Counts = int
Supposition = tuple[int, bool]
"""A cell, and whether it is taken to be a mine."""

_PACKINGS_KEPT = 64


def tally(
    cells: Cells, clues: Sequence[Clue], supposed: Supposition | None, stride: int, deadline: Deadline
) -> Counts:
    """The numbers of mines in `cells` that the clues allow. The clues touch no other cell."""
    check_time(deadline)
    if supposed and supposed[0] not in cells:
        supposed = None
    if len(clues) == 1 and not supposed:
        return up_to(len(cells) - len(clues[0].cells)) << clues[0].need
    start = min(cells) - 2 * stride - 2
    grid = np.full(max(cells) - start + 2 * stride + 3, BLANK, np.int8)
    grid[[cell - start for cell in cells]] = HIDDEN
    grid[[clue.at - start for clue in clues]] = [clue.need for clue in clues]
    if supposed:
        grid[supposed[0] - start] = MINE if supposed[1] else BLANK
    if (settled := reduce_grid(grid, stride)) == CONFLICT:
        return 0
    try:
        sweep = Sweep.of(grid, stride, deadline)
    except NoLayoutError:
        return 0
    except TooWideError:
        raise OutOfTimeError from None
    frontier = sum(1 << extra for extra in np.flatnonzero(sweep.totals.root > -np.inf).tolist())
    return plus(frontier, up_to(sweep.boxes.off_frontier)) << settled + sweep.totals.fewest


def up_to(most: int) -> Counts:
    return (2 << most) - 1


def members(counts: Counts) -> list[int]:
    return [k for k, bit in enumerate(reversed(f"{counts:b}")) if bit == "1"]


def fewest(counts: Counts) -> int:
    return (counts & -counts).bit_length() - 1


def most(counts: Counts) -> int:
    return counts.bit_length() - 1


def plus(a: Counts, b: Counts) -> Counts:
    """Every sum of one count from each."""
    few, many = sorted((a, b), key=int.bit_count)
    total = 0
    for count in members(few):
        total |= many << count
    return total


def components(clues: Iterable[Clue]) -> list[list[Clue]]:
    """Clues linked by shared cells, each group in the order of a walk through it."""
    touching = defaultdict(list)
    unseen = {clue.at: clue for clue in sorted(clues, reverse=True)}
    for clue in unseen.values():
        for cell in clue.cells:
            touching[cell].append(clue.at)
    groups = []
    while unseen:
        group = [unseen.popitem()[1]]
        for clue in group:
            group += [unseen.pop(at) for cell in clue.cells for at in touching[cell] if at in unseen]
        groups.append(group)
    return groups


def packing(component: list[Clue], mine: bool, deadline: Deadline) -> tuple[Clue, ...]:
    """Clues with no cell in common that account for many mines, or many safe cells: often the most."""
    last = {cell: i for i, clue in enumerate(component) for cell in clue.cells}
    best: dict[Cells, tuple[int, tuple[Clue, ...]]] = {cells_of(()): (0, ())}
    for i, clue in enumerate(component):
        check_time(deadline)
        options = [(taken, *choice) for taken, choice in best.items()]
        options += [
            (taken | clue.cells, weight + (clue.need if mine else clue.spare), (*chosen, clue))
            for taken, weight, chosen in options
            if taken.isdisjoint(clue.cells)
        ]
        options.sort(key=lambda option: (-option[1], len(option[2])))
        finished = {cell for cell in clue.cells if last[cell] == i}
        best = {}
        for taken, weight, chosen in options[:_PACKINGS_KEPT]:
            best.setdefault(taken - finished, (weight, chosen))
    return next(iter(best.values()))[1]
