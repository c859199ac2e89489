"""Moving mines where play sticks, for boards on which a random layout is hardly ever solvable."""

from random import Random

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.game.rules import write_numbers
from sapper.noguess.judge import first_view, is_won, play
from sapper.position import Position
from sapper.runtime.arrays import Grid, Longs, Mask
from sapper.runtime.deadline import Deadline

_PASSES = 60
_BLOCKERS_PER_MOVE = 12
"""A long front is stuck in many places at once, so a round moves this fraction of the mines along it."""


def repair(
    layout: Position, start: int, reserved: Mask, hardest: int, random: Random, deadline: Deadline
) -> int | None:
    """Change a layout until the rules up to `hardest` win it, and return its grade; None if that fails.

    A move can spoil a step taken before it, so only a pass from the start that moves nothing counts.
    """
    for _ in range(_PASSES):
        view = first_view(layout, start)
        needed = play(layout, view, hardest, deadline)
        if is_won(layout, view):
            return needed
        for _ in range(len(view)):
            if deadline.expired or not _loosen(layout, view, reserved, random):
                return None
            play(layout, view, hardest, deadline)
            if is_won(layout, view):
                break
    return None


def _loosen(layout: Position, view: Grid, reserved: Mask, random: Random) -> bool:
    """Move some mines from where the open cells meet the hidden ones, to hidden cells if there is room."""
    grid, stride = layout.grid, layout.stride
    hidden, mined = view == HIDDEN, grid == MINE
    opened = ~hidden & (view < BLANK)
    front = _beside(opened, stride)
    blockers = np.flatnonzero(mined & front & hidden)
    if not len(blockers):  # known mines wall in the rest
        blockers = np.flatnonzero(mined & _beside(hidden & ~mined, stride))
        blockers = blockers[front[blockers]] if front[blockers].any() else np.flatnonzero(mined & front)
    free = (grid < BLANK) & ~reserved
    room = np.flatnonzero(free & hidden & ~front)
    if len(room) < np.count_nonzero(mined & hidden & ~front) // 2 + 2:
        room = np.flatnonzero(free)
    moves = min(1 + len(blockers) // _BLOCKERS_PER_MOVE, len(blockers), len(room))
    sources, targets = _pick(blockers, moves, random), _pick(room, moves, random)
    grid[sources], view[sources] = 0, HIDDEN
    grid[targets] = MINE
    write_numbers(grid, stride)
    np.copyto(view, grid, where=opened)
    return moves > 0


def _beside(mask: Mask, stride: int) -> Mask:
    across = mask.copy()
    across[1:] |= mask[:-1]
    across[:-1] |= mask[1:]
    near = across.copy()
    near[stride:] |= across[:-stride]
    near[:-stride] |= across[stride:]
    return near


def _pick(cells: Longs, count: int, random: Random) -> Longs:
    # Of Random's methods, only random() is promised to repeat on every version of Python.
    for i in range(count):
        j = i + int(random.random() * (len(cells) - i))
        cells[i], cells[j] = cells[j], cells[i]
    return cells[:count]
