"""A board as the engines see it: flags resolved, a wall around it, and what is known of the total."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from sapper.board import Board
from sapper.cell import BLANK, FLAG, HIDDEN, MINE, Cell
from sapper.errors import InvalidRequestError
from sapper.options import Options
from sapper.runtime.arrays import Grid, Mask

Array = TypeVar("Array", bound=NDArray[Any])


@dataclass(frozen=True, eq=False)
class Position:
    """`grid` is flat, `stride` cells to a row, with `margin` cells around the board.

    The margin is BLANK, so every cell that matters has eight neighbours and no code tests for an edge.
    Past an open edge, the unseen cells that touch a clue are HIDDEN. `mines` includes the MINE cells.
    """

    grid: Grid
    stride: int
    margin: int = 1
    mines: int | None = None
    density: float | None = None

    @classmethod
    def from_grid(cls, cells: Grid, mines: int | None = None) -> "Position":
        """From a two-dimensional grid without flags."""
        return cls(walled(cells, 1).ravel(), cells.shape[1] + 2, 1, mines)

    @classmethod
    def from_board(cls, board: Board, options: Options) -> "Position":
        margin = 2 if options.open_edges else 1
        grid = walled(board.grid, margin)
        grid[grid == FLAG] = MINE if options.flags == "trust" else HIDDEN
        if options.open_edges:
            grid[_unseen_frontier(grid, options)] = HIDDEN
        return cls(grid.ravel(), grid.shape[1], margin, _total(board, options), options.density)

    def index(self, cell: Cell) -> int:
        return (cell.row + self.margin) * self.stride + cell.col + self.margin

    def cell(self, index: int) -> Cell:
        row, col = divmod(int(index), self.stride)
        return Cell(row - self.margin, col - self.margin)

    def crop(self, values: Array) -> Array:
        """A flat array over `grid` as a two-dimensional view of the board alone."""
        edge = self.margin
        return values.reshape(-1, self.stride)[edge:-edge, edge:-edge]  # type: ignore[return-value]

    def cells(self, mask: Mask) -> list[Cell]:
        """The cells of the board that a flat mask selects, in row order."""
        rows, cols = self.crop(mask).nonzero()
        return list(map(Cell, rows.tolist(), cols.tolist()))


def walled(cells: Grid, margin: int) -> Grid:
    grid = np.full((cells.shape[0] + 2 * margin, cells.shape[1] + 2 * margin), BLANK, np.int8)
    grid[margin:-margin, margin:-margin] = cells
    return grid


def _unseen_frontier(grid: Grid, options: Options) -> Mask:
    top, bottom, left, right = (
        1 if side in (options.open_edges or ()) else 2 for side in ("top", "bottom", "left", "right")
    )
    unseen = np.zeros(grid.shape, np.bool_)
    unseen[top:-bottom, left:-right] = True
    unseen[2:-2, 2:-2] = False
    clues = (grid >= 0) & (grid < BLANK)
    beside = [np.roll(clues, (down, across), (0, 1)) for down in (-1, 0, 1) for across in (-1, 0, 1)]
    unseen &= np.any(beside, axis=0)
    return unseen


def _total(board: Board, options: Options) -> int | None:
    if options.mines_left is not None:
        if (board.grid == MINE).any():
            raise InvalidRequestError(
                "mines_left is ambiguous on a board with known mines (*): give the total as mines."
            )
        total = options.mines_left + int((board.grid == FLAG).sum())
        if total < 0:
            raise InvalidRequestError(f"mines_left and the flags add up to {total} mines, which is below 0.")
        return total
    if options.mines is not None:
        return options.mines
    # A header's total is for the whole board, which a density or a crop sets aside.
    return None if options.density or options.open_edges else board.mines
