"""Exact probabilities straight from an array, for bots that ask at every move."""

import numpy as np
from numpy.typing import ArrayLike

from sapper.analysis import analyze
from sapper.arrays import Floats, Grid
from sapper.board import Board
from sapper.board.board import check_size
from sapper.cell import BLANK, HIDDEN, Cell
from sapper.constraints import CONFLICT, reduce_grid
from sapper.count import FITS, quick_count
from sapper.errors import InvalidBoardError
from sapper.jit import kernel
from sapper.options import MAX_CELLS, MAX_SIDE


def probabilities(grid: ArrayLike, mines: int, *, time_limit: float = 30) -> Floats:
    """Each hidden cell's exact chance of a mine, and NaN on open cells.

    `grid` has -1 on hidden cells and 0 to 8 on open ones, and is fastest as a C-ordered int8 array.
    A chance is 0 or 1 only where that is proven. This never samples: it raises a SapperError instead.
    """
    if type(grid) is np.ndarray and grid.dtype == np.int8 and grid.ndim == 2 and grid.flags.carray:
        cells = grid
    else:
        cells = _checked(grid)
    chances = np.empty(cells.shape)
    if type(mines) is int and 0 <= mines <= MAX_CELLS and _quickly(cells, mines, chances):
        return chances
    # The full pipeline has more patience, and the words for whatever is wrong.
    board = Board.from_grid(_checked(cells))
    total = mines.item() if isinstance(mines, np.integer) else mines
    result = analyze(board, mines=total, method="exact", strategy="safest", time_limit=time_limit)
    return np.array(result.probabilities, np.float64)


def _checked(grid: ArrayLike) -> Grid:
    try:
        cells = np.asarray(grid)
    except ValueError:
        raise InvalidBoardError("The rows of the grid are not equally long.") from None
    if cells.ndim != 2 or cells.dtype.kind not in "iuf":
        raise InvalidBoardError("The grid must be a two-dimensional array of integers.")
    check_size(*cells.shape)
    for row, col in np.argwhere(~np.isin(cells, range(HIDDEN, BLANK)))[:1].tolist():
        raise InvalidBoardError(
            f"Row {row}, column {col} holds {cells[row, col]}; use 0 to 8, or -1 if it is not open.",
            [Cell(row, col)],
        )
    return np.array(cells, np.int8, order="C")


@kernel
def _quickly(cells: Grid, mines: int, out: Floats) -> bool:
    """False for anything but a valid, consistent and easy position."""
    height, width = cells.shape
    if not 0 < min(height, width) <= max(height, width) <= MAX_SIDE:
        return False
    stride = width + 2
    grid, valid = np.empty((height + 2) * stride, np.int8), True
    for cell in range(len(grid)):
        grid[cell] = BLANK
    for row in range(height):
        for col in range(width):
            grid[np.uint64((row + 1) * stride + col + 1)] = cells[row, col]
            valid &= (cells[row, col] >= HIDDEN) & (cells[row, col] < BLANK)
    known = reduce_grid(grid, stride) if valid else CONFLICT
    chances = np.empty(len(grid), np.float64)
    if known == CONFLICT or quick_count(grid, stride, mines - known, chances)[0] != FITS:
        return False
    for row in range(height):
        for col in range(width):
            hidden = cells[row, col] == HIDDEN
            out[row, col] = chances[np.uint64((row + 1) * stride + col + 1)] if hidden else np.nan
    return True
