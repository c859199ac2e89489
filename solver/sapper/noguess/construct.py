"""Builds a layout while it is played, for boards so dense that no random one can be repaired.

No cell is decided until a step needs it. A step takes an open cell and makes its hidden neighbours safe. It
may first take a second open cell, and make mines of the hidden neighbours that only this one has. Whatever
the cells that the two share turn out to be, their numbers then differ by just those mines, which proves the
step: the `subset` or `overlap` rule. So no later step spoils an earlier one. When enough cells are open,
all the others become mines.

Steps taken anywhere would clear one patch and leave the mines around it. So they follow paths to cells drawn
from the whole board: mostly from the rim while that has less than its share of open cells, else from inside.
"""

from typing import NamedTuple

import numpy as np

from sapper.board.topology import NO_CELL, Topology
from sapper.cell import BLANK, HIDDEN, MINE
from sapper.game.layouts import Layout
from sapper.game.local import OVERLAP, SINGLE
from sapper.runtime.arrays import Grid, Ints, Longs, Mask
from sapper.runtime.jit import inner_loop, kernel
from sapper.runtime.randomness import below, uniform
from sapper.runtime.table import Table, row

_PATIENCE = 16  # in boards: the cells that may be looked at with none opened, before the attempt is given up
_STEERED = (
    0.9  # the part of the targets that are chosen for the rim's share; not all, as it may be out of reach
)
_MINE_PACE = (
    0.8  # the part of the mines that steps may place; the rest go in the cells that are never reached
)

# The counts in `_Draft.placed`.
_OPEN, _OPEN_ON_RIM, _MINED = 0, 1, 2


class _Draft(NamedTuple):
    grid: Grid  # HIDDEN where it is undecided, BLANK where it is open, or MINE
    neighbours: Table
    on_rim: Mask
    mines: int
    hardest: int
    placed: Longs
    towards: Ints  # by cell: the next one on the way to the target; all NO_CELL between searches
    queue: Ints
    near: Mask  # the neighbours of the clue in hand; all false between steps
    random: Longs


def construct(topology: Topology, mines: int, start: int, hardest: int, random: Longs) -> Layout | None:
    """A layout that the local rules up to `hardest` win from a 0 at `start`, for which there must be room.

    None if this attempt is left with no step that gives the right number of mines.
    """
    touching = np.diff(topology.neighbours.start)
    on_rim = touching < touching.max()
    mined = _build(topology.neighbours, on_rim, np.flatnonzero(on_rim), mines, start, hardest, random)
    layout = Layout.of(mined.reshape(-1, topology.width), topology.name)
    return layout if layout.mines == mines else None


@kernel
def _build(
    neighbours: Table, on_rim: Mask, rim: Longs, mines: int, start: int, hardest: int, random: Longs
) -> Mask:
    """The cells that were not opened."""
    size = len(on_rim)
    grid, towards, near = np.empty(size, np.int8), np.empty(size, np.int32), np.empty(size, np.bool_)
    for cell in range(size):
        grid[cell], towards[cell], near[cell] = HIDDEN, NO_CELL, False
    placed, queue = np.zeros(3, np.int64), np.empty(size, np.int32)
    draft = _Draft(grid, neighbours, on_rim, mines, hardest, placed, towards, queue, near, random)
    _decide(draft, start, BLANK)
    _decide_around(draft, start, BLANK)
    idle = 0
    while placed[_OPEN] < size - mines and placed[_MINED] <= mines and idle < _PATIENCE * size:
        before = placed[_OPEN]
        steered, rim_behind = uniform(random) < _STEERED, placed[_OPEN_ON_RIM] * size < before * len(rim)
        target = rim[below(random, len(rim))] if steered and rim_behind else below(random, size)
        if grid[target] == HIDDEN and (on_rim[target] == rim_behind or not steered):
            idle += _open_path(draft, target)
        idle = idle + 1 if placed[_OPEN] == before else 0
    for cell in range(size):
        near[cell] = grid[cell] != BLANK
    return near


@inner_loop
def _open_path(draft: _Draft, target: int) -> int:
    """Open a shortest path of hidden cells from the open ones to the target, as far as steps are found.

    If mines wall the target in, all its pocket becomes mines. Returns how many cells were searched.
    """
    grid, towards, queue = draft.grid, draft.towards, draft.queue
    queue[0], towards[target] = target, target
    done, found, cell = 0, 1, NO_CELL
    while done < found and cell == NO_CELL:
        around = row(draft.neighbours, queue[done])
        first = below(draft.random, len(around))  # or every path would bend the same way
        for i in range(len(around)):
            other = around[(first + i) % len(around)]
            if grid[other] == BLANK:
                cell = queue[done]
            elif grid[other] == HIDDEN and towards[other] == NO_CELL:
                queue[found], towards[other] = other, queue[done]
                found += 1
        done += 1

    if cell == NO_CELL:
        for i in range(found):
            _decide(draft, queue[i], MINE)
    else:
        while grid[cell] != MINE and (grid[cell] == BLANK or _open_by_step(draft, cell)) and cell != target:
            cell = towards[cell]
    for i in range(found):
        towards[queue[i]] = NO_CELL
    return found


@inner_loop
def _open_by_step(draft: _Draft, cell: int) -> bool:
    """Open a hidden cell by a step that opens few others, if there is one that the totals allow."""
    grid, neighbours = draft.grid, draft.neighbours
    best, clue, partner = np.inf, NO_CELL, NO_CELL
    for first in row(neighbours, cell):
        if grid[first] != BLANK:
            continue
        hidden = _mark_around(draft, first, True)
        cost = _cost(draft, hidden, 0)
        if cost < best:
            best, clue, partner = cost, first, NO_CELL
        for shared in row(neighbours, first):
            if grid[shared] != HIDDEN:
                continue
            for second in row(neighbours, shared):
                cost = _pair_cost(draft, second, hidden, cell) if grid[second] == BLANK else np.inf
                if cost < best:
                    best, clue, partner = cost, first, second
        _mark_around(draft, first, False)
    if clue != NO_CELL:
        _take_step(draft, clue, partner)
    return clue != NO_CELL


@inner_loop
def _pair_cost(draft: _Draft, partner: int, hidden: int, cell: int) -> float:
    """Of a step with this partner, for the marked clue that has so many hidden neighbours."""
    shared = own = 0
    for other in row(draft.neighbours, partner):
        if other == cell:
            return np.inf
        if draft.grid[other] == HIDDEN:
            shared += draft.near[other]
            own += not draft.near[other]
    return _cost(draft, hidden - shared, own + shared * _fills_shared(draft, own))


@inner_loop
def _cost(draft: _Draft, opened: int, mined: int) -> float:
    """The cells that a step opens, with ties broken at random. Infinite if it overdraws either total."""
    safe, placed = len(draft.grid) - draft.mines, draft.placed
    if placed[_OPEN] + opened > safe:
        return np.inf
    if mined and (placed[_MINED] + mined) * safe > _MINE_PACE * draft.mines * placed[_OPEN]:
        return np.inf
    return opened + uniform(draft.random)


@inner_loop
def _fills_shared(draft: _Draft, own: int) -> bool:
    """Whether a step would need too hard a rule. Mines in the shared cells make it two `single` steps."""
    return draft.hardest == SINGLE or (draft.hardest < OVERLAP and own > 0)


@inner_loop
def _take_step(draft: _Draft, clue: int, partner: int) -> None:
    if partner != NO_CELL:
        before = draft.placed[_MINED]
        _mark_around(draft, clue, True)
        _decide_around(draft, partner, MINE)
        _mark_around(draft, clue, False)
        if _fills_shared(draft, draft.placed[_MINED] - before):
            _decide_around(draft, partner, MINE)
        _mark_around(draft, partner, True)
    _decide_around(draft, clue, BLANK)
    if partner != NO_CELL:
        _mark_around(draft, partner, False)


@inner_loop
def _mark_around(draft: _Draft, cell: int, marked: bool) -> int:
    """Set `near` for a cell's neighbours, and count those that are hidden."""
    hidden = 0
    for other in row(draft.neighbours, cell):
        draft.near[other] = marked
        hidden += draft.grid[other] == HIDDEN
    return hidden


@inner_loop
def _decide_around(draft: _Draft, cell: int, value: int) -> None:
    """Decide a cell's hidden neighbours, but for those that are marked."""
    for other in row(draft.neighbours, cell):
        if draft.grid[other] == HIDDEN and not draft.near[other]:
            _decide(draft, other, value)


@inner_loop
def _decide(draft: _Draft, cell: int, value: int) -> None:
    draft.grid[cell] = value
    draft.placed[_MINED if value == MINE else _OPEN] += 1
    draft.placed[_OPEN_ON_RIM] += value == BLANK and draft.on_rim[cell]
