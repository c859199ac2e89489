"""Exact probabilities straight from an array, for bots that ask at every move."""

import operator

import numpy as np
from numpy.typing import ArrayLike

from sapper.analysis import analyze
from sapper.board import Board
from sapper.board.board import check_size
from sapper.cell import BLANK, HIDDEN, Cell
from sapper.constraints import CONFLICT, reduce_grid
from sapper.count import FITS, quick_count
from sapper.errors import InvalidBoardError, InvalidRequestError
from sapper.options import MAX_CELLS
from sapper.runtime.arrays import Floats, Grid
from sapper.runtime.jit import kernel


def probabilities(grid: ArrayLike, mines: int, *, time_limit: float = 30) -> Floats:
    """Each hidden cell's exact chance of a mine, and NaN on open cells.

    `grid` has -1 on hidden cells and 0 to 8 on open ones, and is fastest as a C-ordered int8 array.
    A chance is 0 or 1 only where that is proven. This never samples: it raises a SapperError instead.
    """
    if type(grid) is np.ndarray and grid.dtype == np.int8 and grid.ndim == 2 and grid.flags.carray:
        cells = grid
    else:
        cells = _checked(grid)
    height, width = cells.shape
    check_size(height, width)
    try:
        total = operator.index(mines)
    except TypeError:
        raise InvalidRequestError("mines: give the total as a whole number.") from None
    if 0 <= total <= MAX_CELLS:
        reduced, flat = np.empty((height + 2) * (width + 2), np.int8), np.empty((height + 2) * (width + 2))
        known = reduce_grid(reduced, width + 2) if _wall_in(cells, reduced) else CONFLICT
        if known != CONFLICT and quick_count(reduced, width + 2, total - known, flat)[0] == FITS:
            chances = np.empty((height, width))
            _crop(cells, flat, chances)
            return chances
    # The full pipeline has more patience, and the words for whatever is wrong.
    board = Board.from_grid(_checked(cells))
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
def _wall_in(cells: Grid, grid: Grid) -> bool:
    """Copy the cells into a walled flat grid. Returns whether all of them are valid."""
    height, width = cells.shape
    valid = True
    for cell in range(len(grid)):
        grid[cell] = BLANK
    for row in range(height):
        for col in range(width):
            grid[np.uint64((row + 1) * (width + 2) + col + 1)] = cells[row, col]
            valid &= (cells[row, col] >= HIDDEN) & (cells[row, col] < BLANK)
    return valid


@kernel
def _crop(cells: Grid, flat: Floats, chances: Floats) -> None:
    height, width = cells.shape
    for row in range(height):
        for col in range(width):
            chance = flat[np.uint64((row + 1) * (width + 2) + col + 1)]
            chances[row, col] = chance if cells[row, col] == HIDDEN else np.nan
