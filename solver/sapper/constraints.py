"""Clues as constraints, and what single clues decide.

Every engine works on a *reduced* grid. There a clue holds the mines it still needs, known mines are
COUNTED, known safe cells and finished clues are BLANK, and no single clue decides a HIDDEN cell.
To add a fact, write BLANK, MINE or a clue into a copy and reduce it again.
"""

from dataclasses import dataclass

import numpy as np

from sapper.cell import BLANK, COUNTED, HIDDEN, MINE
from sapper.runtime.arrays import Grid, Ints, Longs
from sapper.runtime.jit import kernel, subkernel

CONFLICT = -1


@subkernel
def around(stride: int) -> tuple[int, ...]:
    """The steps from a cell to its neighbours, in row order."""
    return (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)


def neighbours(cells: Longs | Ints, stride: int) -> Longs:
    """A row of eight neighbours for each of the cells."""
    steps: Longs = np.array(around.py_func(stride))  # type: ignore[attr-defined]
    return cells[:, None] + steps


@subkernel
def is_clue(value: int) -> bool:
    return 0 <= value < BLANK


@subkernel
def count_around(grid: Grid, stride: int, cell: int, value: int) -> int:
    found = 0
    for step in around(stride):
        found += grid[np.uint64(cell + step)] == value  # unsigned, to spare the test for a negative index
    return found


@kernel
def reduce_grid(grid: Grid, stride: int) -> int:
    """Reduce a grid in place. Returns how many mines it has COUNTED, or CONFLICT."""
    mines = fresh = 0
    for cell in range(len(grid)):
        mines += grid[cell] == COUNTED
        fresh += grid[cell] == MINE
    for cell in range(len(grid) if fresh else 0):
        if grid[cell] == MINE and not _count_mine(grid, stride, cell):
            return CONFLICT
    mines += fresh

    pending = np.empty(8 * len(grid), np.int32)
    for first in range(len(grid)):
        if not is_clue(grid[first]):
            continue
        pending[0], waiting = first, 1
        while waiting:
            waiting -= 1
            clue = pending[waiting]
            need = grid[clue]
            if not is_clue(need):
                continue
            free = count_around(grid, stride, clue, HIDDEN)
            if need > free:
                return CONFLICT
            if 0 < need < free:
                continue
            grid[clue] = BLANK
            mines += need
            if not free:
                continue
            for step in around(stride):
                cell = clue + step
                if grid[cell] != HIDDEN:
                    continue
                grid[cell] = BLANK
                if need and not _count_mine(grid, stride, cell):
                    return CONFLICT
                for onward in around(stride):
                    # Clues after `first` are still to come in the scan.
                    if cell + onward <= first and is_clue(grid[cell + onward]):
                        pending[waiting] = cell + onward
                        waiting += 1
    return mines


@subkernel
def _count_mine(grid: Grid, stride: int, cell: int) -> bool:
    grid[cell] = COUNTED
    fits = True
    for step in around(stride):
        value = grid[cell + step]
        fits &= value != 0
        grid[cell + step] = value - (0 < value < BLANK)
    return fits


@dataclass(frozen=True, eq=False)
class Constraints:
    """A grid as cardinality constraints. A variable is an index into `frontier`."""

    clues: Longs
    needs: list[int]
    scopes: list[list[int]]
    frontier: Longs
    off_frontier: Longs

    @classmethod
    def of(cls, grid: Grid, stride: int) -> "Constraints":
        """From a grid with no MINE cell in it, reduced or not."""
        clues = np.flatnonzero((grid >= 0) & (grid < BLANK))
        near = neighbours(clues, stride)
        touched = np.zeros(len(grid), np.bool_)
        touched[near] = True
        hidden = grid == HIDDEN
        frontier = np.flatnonzero(hidden & touched)
        variable = np.full(len(grid), -1)
        variable[frontier] = np.arange(len(frontier))
        scopes = [[v for v in row if v >= 0] for row in variable[near].tolist()]
        return cls(clues, grid[clues].tolist(), scopes, frontier, np.flatnonzero(hidden & ~touched))
