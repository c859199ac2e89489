"""A fast path for square boards: builds the system with whole-board sums, which compile to vector code.

`board_system` visits each clue's neighbours, which on a played board takes longer than counting it.
"""

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.runtime.arrays import Grid
from sapper.runtime.jit import inner_loop, subkernel
from sapper.runtime.table import Table
from sapper.system.system import NO_DENSITY, System


@subkernel
def square_system(grid: Grid, width: int, neighbours: Table, mines: int) -> System:
    """For a grid of numbers and HIDDEN. Cells that a clue needs all of are MINE already.

    So it reduces to the same system as `board_system` does, with most of the propagation done.
    """
    size = len(grid)
    value, need, free = np.empty(size, np.int8), np.empty(size, np.int32), np.empty(size, np.int32)
    system = System(value, need, free, neighbours, neighbours, mines, NO_DENSITY)
    _fill(system, grid, width, np.zeros((5, size + 2 * width), np.int8))
    return system


@inner_loop
def _fill(system: System, grid: Grid, width: int, scratch: Grid) -> None:
    size = len(grid)
    padded, marked, hidden, near = scratch[0], scratch[0][1:], scratch[3], scratch[4]
    for cell in range(0, size + 1, width):
        scratch[1, cell] = 1
    for cell in range(size):
        marked[cell] = grid[cell] == HIDDEN
    _sum_around(padded, size, width, scratch, hidden)
    for cell in range(size):
        marked[cell] = grid[cell] == hidden[cell]
    _sum_around(padded, size, width, scratch, near)
    for cell in range(size):
        marked[cell] = (grid[cell] == HIDDEN) & (near[cell] > 0)
    _sum_around(padded, size, width, scratch, near)
    value, need, free = system.value, system.need, system.free
    for cell in range(size):
        value[cell] = MINE if marked[cell] else HIDDEN if grid[cell] == HIDDEN else BLANK
    for cell in range(size):
        need[cell] = (grid[cell] - near[cell]) * (grid[cell] != HIDDEN)
    for cell in range(size):
        free[cell] = (hidden[cell] - near[cell]) * (grid[cell] != HIDDEN)


@inner_loop
def _sum_around(padded: Grid, size: int, width: int, scratch: Grid, sums: Grid) -> None:
    """Sum the 3x3 square around each cell. Cells start at `padded[1]`; `scratch[1]` marks column 0."""
    left, middle, right, first, last = padded, padded[1:], padded[2:], scratch[1], scratch[1][1:]
    above, level, below = scratch[2], scratch[2][width:], scratch[2][2 * width :]
    for cell in range(size):
        level[cell] = (left[cell] & ~first[cell]) + middle[cell] + (right[cell] & ~last[cell])
    for cell in range(size):
        sums[cell] = above[cell] + level[cell] + below[cell]
