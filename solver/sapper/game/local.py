"""Playing by the explainer's three local rules, without the words: `single`, `subset` and `overlap`.

`sapper.explain.bounds` describes the last two. Here a set of a clue's neighbours is a byte, in row order.
"""

from collections.abc import Callable

import numpy as np

from sapper.cell import HIDDEN, MINE
from sapper.constraints import around, is_clue
from sapper.runtime.arrays import Grid, Ints
from sapper.runtime.jit import kernel, subkernel

SINGLE, SUBSET, OVERLAP = 0, 1, 2

# Numba compiles a callee anew for each width of integer, and for each constant, that it is given.
_wide: Callable[[int], int] = np.int64  # type: ignore[assignment]

_RING = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
_SHARED = np.array(
    [
        sum(1 << i for i, (r, c) in enumerate(_RING) if max(abs(r - down), abs(c - across)) == 1)
        for down in range(-2, 3)
        for across in range(-2, 3)
    ],
    np.int32,
)
"""For each place in the 5x5 square around a clue, the clue's neighbours that it touches too."""
_CENTRE = 12
_SIZE = np.array([cells.bit_count() for cells in range(256)], np.int32)

# The rows of the work table. Each rule has a stack of the clues to look at, and marks those that are on it.
_CELLS, _NEED, _WAITING, _STACK = 0, 1, 2, 3
# The columns of a group of neighbours with disjoint shares, of which a clue has fewer than _MOST_GROUPS.
_UNION, _LEAST, _MOST, _MEMBERS = 0, 1, 2, 3
_MOST_GROUPS = 1024


@kernel
def play_local(layout: Grid, view: Grid, stride: int, hardest: int) -> int:
    """Play the rules up to `hardest` in `view`, easiest first, and return the hardest that was needed.

    The rules see only the view. The layout gives the number of a cell that they open.
    """
    table, heights = np.empty((_STACK + 3, len(view)), np.int32), np.empty(3, np.int32)
    groups = np.empty((_MOST_GROUPS, 4), np.int32)
    heights[SINGLE] = heights[SUBSET] = heights[OVERLAP] = 0
    for cell in range(len(view)):
        table[_CELLS, cell] = table[_WAITING, cell] = 0
        if is_clue(view[cell]):
            _read(view, stride, table, heights, cell)
    needed = rule = _wide(SINGLE)
    while rule <= hardest:
        if not heights[rule]:
            rule += 1
            continue
        heights[rule] -= 1
        clue = _wide(table[_STACK + rule, heights[rule]])
        table[_WAITING, clue] &= ~(1 << rule)
        cells, need = _wide(table[_CELLS, clue]), table[_NEED, clue]
        if not cells:
            continue
        if rule != SINGLE:
            if _squeeze(layout, view, stride, table, heights, groups, clue, rule):
                needed, rule = max(needed, rule), SINGLE
        elif need == 0 or need == _SIZE[cells]:
            _settle(layout, view, stride, table, heights, clue, cells, need > 0)
        elif hardest != SINGLE:
            for place in range(25):
                other = _beside(clue, place, stride)
                if cells & _SHARED[place] and table[_CELLS, other]:
                    _push(table, heights, other, _wide(SUBSET))
                    _push(table, heights, other, _wide(OVERLAP))
    return needed


@subkernel
def _beside(clue: int, place: int, stride: int) -> int:
    """Inside the grid whenever the place touches a hidden cell."""
    return clue + (place // 5 - 2) * stride + place % 5 - 2


@subkernel
def _push(table: Ints, heights: Ints, clue: int, rule: int) -> None:
    if not table[_WAITING, clue] >> rule & 1:
        table[_WAITING, clue] |= 1 << rule
        table[_STACK + rule, heights[rule]] = clue
        heights[rule] += 1


@subkernel
def _read(view: Grid, stride: int, table: Ints, heights: Ints, clue: int) -> None:
    cells, need, steps = 0, _wide(view[clue]), around(stride)
    for i in range(8):
        value = view[np.uint64(clue + steps[i])]
        cells |= _wide(value == HIDDEN) << i
        need -= value == MINE
    table[_CELLS, clue], table[_NEED, clue] = cells, need
    if cells:
        _push(table, heights, clue, _wide(SINGLE))


@subkernel
def _settle(
    layout: Grid, view: Grid, stride: int, table: Ints, heights: Ints, clue: int, cells: int, mine: bool
) -> None:
    """Mark or open some of a clue's neighbours."""
    steps = around(stride)
    for i in range(8):
        cell = clue + steps[i]
        if not cells >> i & 1 or view[cell] != HIDDEN:
            continue
        if (layout[cell] == MINE) != mine:
            raise AssertionError("A rule was wrong about a cell.")
        view[cell] = layout[cell]
        for j in range(8):
            other = cell + steps[j]
            if table[_CELLS, np.uint64(other)]:
                table[_CELLS, other] &= ~(128 >> j)
                table[_NEED, other] -= mine
                _push(table, heights, other, _wide(SINGLE))
        if not mine:
            _read(view, stride, table, heights, cell)


@subkernel
def _squeeze(
    layout: Grid, view: Grid, stride: int, table: Ints, heights: Ints, groups: Ints, clue: int, rule: int
) -> bool:
    """Play one subset or overlap step that has this clue at its centre, if there is one."""
    cells, need, count = _wide(table[_CELLS, clue]), table[_NEED, clue], 1
    groups[0, _UNION] = groups[0, _LEAST] = groups[0, _MOST] = groups[0, _MEMBERS] = 0
    for place in range(25):
        share, other = cells & _SHARED[place], _beside(clue, place, stride)
        if place == _CENTRE or _SIZE[share] < 2 or not table[_CELLS, other]:
            continue
        own = _SIZE[table[_CELLS, other]] - _SIZE[share]
        for base in range(0 if own and rule == SUBSET else count):
            if groups[base, _UNION] & share:
                continue
            union, members = groups[base, _UNION] | share, groups[base, _MEMBERS] | 1 << place
            least = groups[base, _LEAST] + table[_NEED, other] - own
            most = groups[base, _MOST] + table[_NEED, other]
            groups[count, _UNION], groups[count, _MEMBERS] = union, members
            groups[count, _LEAST], groups[count, _MOST] = least, most
            count += 1
            rest = cells & ~union
            capped = most + _SIZE[rest] == need
            if (capped or least == need) and (rest or least < most):
                _settle(layout, view, stride, table, heights, clue, rest, capped)
                for member in range(25):
                    if members >> member & 1:
                        other = _beside(clue, member, stride)
                        outside = _wide(table[_CELLS, other] & ~_SHARED[24 - member])
                        _settle(layout, view, stride, table, heights, other, outside, not capped)
                _push(table, heights, clue, _wide(SINGLE))
                return True
    return False
