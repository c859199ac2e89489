"""Moves mines where logic ends, for boards on which a random layout is hardly ever solvable."""

from random import Random

import numpy as np

from sapper.board.topology import Topology
from sapper.cell import BLANK, HIDDEN, MINE
from sapper.game.layouts import Layout
from sapper.game.logic import play_by_rules
from sapper.game.rules import write_numbers
from sapper.noguess.judge import first_view
from sapper.runtime.arrays import Grid, Longs, Mask
from sapper.runtime.deadline import Deadline
from sapper.runtime.jit import kernel
from sapper.runtime.table import Table, row

_PASSES = 60
_BLOCKERS_PER_MOVE = 12
"""A long front is stuck in many places at once, so a round moves this fraction of the mines along it."""


def repair(
    layout: Layout, start: int, reserved: Mask, hardest: int, random: Random, deadline: Deadline
) -> int | None:
    """Change a layout until the rules up to `hardest` win it, and return its grade; None if that fails.

    A move can spoil a step taken before it, so only a pass from the start that moves nothing counts.
    """
    for _ in range(_PASSES):
        view = first_view(layout, start)
        needed = play_by_rules(layout, view, hardest, deadline)
        if layout.is_won(view):
            return needed
        for _ in range(work_of(layout.topology)):
            if deadline.expired or not _loosen(layout, view, reserved, random):
                return None
            play_by_rules(layout, view, hardest, deadline)
            if layout.is_won(view):
                break
    return None


def _loosen(layout: Layout, view: Grid, reserved: Mask, random: Random) -> bool:
    """Move some mines from where the open cells meet the hidden ones, to hidden cells if there is room."""
    grid, neighbours = layout.grid, layout.topology.neighbours
    hidden, mined = view == HIDDEN, grid == MINE
    opened = ~hidden & (view < BLANK)
    front = _beside(opened, neighbours)
    blockers = np.flatnonzero(mined & front & hidden)
    if not len(blockers):  # known mines wall in the rest
        blockers = np.flatnonzero(mined & _beside(hidden & ~mined, neighbours))
        blockers = blockers[front[blockers]] if front[blockers].any() else np.flatnonzero(mined & front)
    free = (grid < BLANK) & ~reserved
    room = np.flatnonzero(free & hidden & ~front)
    if len(room) < np.count_nonzero(mined & hidden & ~front) // 2 + 2:
        room = np.flatnonzero(free)
    moves = min(1 + len(blockers) // _BLOCKERS_PER_MOVE, len(blockers), len(room))
    sources, targets = _pick(blockers, moves, random), _pick(room, moves, random)
    grid[sources], view[sources] = 0, HIDDEN
    grid[targets] = MINE
    write_numbers(grid, neighbours)
    np.copyto(view, grid, where=opened)
    return moves > 0


def work_of(topology: Topology) -> int:
    """The unit in which work on a board is limited. Changing it would change the board that a seed deals."""
    return (topology.width + 2) * (topology.height + 2)


@kernel
def _beside(mask: Mask, neighbours: Table) -> Mask:
    """The cells of the mask, and their neighbours."""
    near = mask.copy()
    for cell in range(len(mask)):
        if mask[cell]:
            for other in row(neighbours, cell):
                near[other] = True
    return near


def _pick(cells: Longs, count: int, random: Random) -> Longs:
    # Of Random's methods, only random() is promised to repeat on every version of Python.
    for i in range(count):
        j = i + int(random.random() * (len(cells) - i))
        cells[i], cells[j] = cells[j], cells[i]
    return cells[:count]
