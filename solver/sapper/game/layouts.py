"""Whole layouts, as text and as Minesweeper Arbiter's `.mbf`."""

import struct
from collections.abc import Sequence

import numpy as np

from sapper.board import Board, BoardSource, read_board
from sapper.board.board import check_size
from sapper.cell import BLANK, FLAG, HIDDEN, MINE, Cell
from sapper.errors import InvalidBoardError, InvalidRequestError
from sapper.game.rules import write_numbers
from sapper.position import Position
from sapper.runtime.arrays import Grid, Mask

_MBF_HEADER = struct.Struct(">BBH")
_MBF_SIDE = 255

# With nothing hidden, the symbols that tools disagree about can only be mines.
_MINES = {"x": "*", "9": "*", "-1": "*"}


def read_layout(source: BoardSource) -> Position:
    """A layout from its rows: `*` for a mine, and for the other cells either their numbers or all `.`."""
    board = read_board(source, _MINES)
    mined = (board.grid == MINE) | (board.grid == FLAG)
    numbered = (board.grid >= 0) & (board.grid < BLANK)
    if numbered.any() and (board.grid == HIDDEN).any():
        raise InvalidBoardError(
            "This has both numbers and hidden cells, like a game in play. A layout shows every mine as *, "
            "and every other cell as its number, or all of them as '.'."
        )
    layout = _numbered(mined)
    if wrong := [
        Cell(*cell) for cell in np.argwhere(numbered & (layout.crop(layout.grid) != board.grid)).tolist()
    ]:
        row, col = wrong[0]
        raise InvalidBoardError(
            f"Row {row}, column {col} (counting from 0) shows {board.grid[row, col]}, but the mines (*) "
            f"around it number {layout.crop(layout.grid)[row, col]}.",
            wrong,
        )
    if board.mines not in (None, layout.mines):
        raise InvalidBoardError(f"The header gives {board.mines} mines, but the layout shows {layout.mines}.")
    return layout


def rows_of(layout: Position, grid: Grid | None = None) -> list[str]:
    """The layout, or a view of it, in canonical symbols."""
    return list(Board.from_grid(layout.crop(layout.grid if grid is None else grid)).rows)


def read_mbf(data: bytes) -> list[str]:
    if len(data) < _MBF_HEADER.size:
        raise InvalidBoardError("The file is too short to be an .mbf file.")
    width, height, mines = _MBF_HEADER.unpack_from(data)
    check_size(height, width)
    if len(data) != (size := _MBF_HEADER.size + 2 * mines):
        raise InvalidBoardError(
            f"An .mbf file with {mines} mines has {size} bytes, but this has {len(data)}."
        )
    mined = np.zeros((height, width), np.bool_)
    for col, row in struct.iter_unpack("BB", data[_MBF_HEADER.size :]):
        if row >= height or col >= width or mined[row, col]:
            fault = (
                "twice" if row < height and col < width else f"outside its {height} rows and {width} columns"
            )
            raise InvalidBoardError(f"The .mbf file has a mine at row {row}, column {col} {fault}.")
        mined[row, col] = True
    return rows_of(_numbered(mined))


def write_mbf(rows: Sequence[str]) -> bytes:
    if max(len(rows[0]), len(rows)) > _MBF_SIDE:
        raise InvalidRequestError(
            f"An .mbf file holds at most {_MBF_SIDE} rows and columns. Write text instead."
        )
    mines = [
        bytes((col, row)) for row, line in enumerate(rows) for col, cell in enumerate(line) if cell == "*"
    ]
    return _MBF_HEADER.pack(len(rows[0]), len(rows), len(mines)) + b"".join(mines)


def start_index(board: Position, start: Cell) -> int:
    height, width = board.crop(board.grid).shape
    if not (0 <= start.row < height and 0 <= start.col < width):
        raise InvalidRequestError(
            f"start: row {start.row}, column {start.col} is off the board, whose rows are 0 to {height - 1} "
            f"and columns 0 to {width - 1}."
        )
    return board.index(start)


def _numbered(mined: Mask) -> Position:
    layout = Position.from_grid(np.where(mined, MINE, 0).astype(np.int8), int(mined.sum()))
    write_numbers(layout.grid, layout.stride)
    return layout
