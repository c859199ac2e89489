"""Whole layouts: the value, and reading and writing it as text, arrays and Minesweeper Arbiter's `.mbf`."""

import struct
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sapper.board import Board, BoardSource, read_position
from sapper.board.board import check_size
from sapper.board.topology import Topology
from sapper.cell import BLANK, FLAG, HIDDEN, MINE, Cell
from sapper.errors import InvalidBoardError, InvalidRequestError
from sapper.game.rules import clicks_left, deal, write_numbers
from sapper.options import Options, TopologyName, validated
from sapper.runtime.arrays import Grid, Longs, Mask

_MBF_HEADER = struct.Struct(">BBH")
_MBF_SIDE = 255


@dataclass(frozen=True, eq=False)
class Layout:
    """Where the mines are. `grid` is flat, with MINE or a number in each cell."""

    topology: Topology
    grid: Grid

    @classmethod
    def of(cls, mined: Mask, name: TopologyName = "square") -> "Layout":
        """From a two-dimensional mask of the mines."""
        layout = cls(Topology(name, *mined.shape), np.where(mined, MINE, 0).astype(np.int8).flatten())
        write_numbers(layout.grid, layout.topology.neighbours)
        return layout

    @classmethod
    def dealt(cls, topology: Topology, mines: int, start: int, opening: bool, random: Longs) -> "Layout":
        """With no mine at `start` nor, for an `opening` that the mines leave room for, next to it."""
        return cls(
            topology,
            deal(topology.neighbours, mines, start, opening and topology.has_room(mines, start), random),
        )

    @cached_property
    def mines(self) -> int:
        return int(np.count_nonzero(self.grid == MINE))

    @property
    def bbbv(self) -> int:
        """The fewest clicks that clear the board: one for each opening and each number outside them."""
        return clicks_left(self.grid, self.covered(), self.topology.neighbours)

    def covered(self) -> Grid:
        """The view before the first click."""
        return np.full(len(self.grid), HIDDEN, np.int8)

    def is_won(self, view: Grid) -> bool:
        return bool(((view == self.grid) | (self.grid == MINE)).all())

    def rows(self, view: Grid | None = None) -> list[str]:
        """The layout, or a view of it, in canonical symbols."""
        return list(
            Board.from_grid((self.grid if view is None else view).reshape(-1, self.topology.width)).rows
        )


def check_mines(topology: Topology, mines: int) -> None:
    """Raises unless the board is of a size that Sapper takes, and has a cell to spare for the first click."""
    check_size(topology.height, topology.width)
    if mines >= topology.size:
        raise InvalidRequestError(
            f"mines: with a safe start, a {topology.width}x{topology.height} board "
            f"holds at most {topology.size - 1}."
        )


def read_layout(
    source: BoardSource, topology: TopologyName = "square", legend: Mapping[str, str] | None = None
) -> Layout:
    """A layout from its rows: `*` for a mine, and for the other cells either their numbers or all `.`.

    A grid of nothing but 0 and 1, or of booleans, has a mine at each 1: as numbers they would have no mine.
    """
    board, _ = read_position(
        source, validated(Options, {"legend": legend, "topology": topology}), is_layout=True
    )
    mined, numbered = (board.grid == MINE) | (board.grid == FLAG), (board.grid >= 0) & (board.grid < BLANK)
    if ((board.grid == 0) | (board.grid == 1)).all():
        mined, numbered = board.grid == 1, ~numbered
    if numbered.any() and (board.grid == HIDDEN).any():
        raise InvalidBoardError(
            "This has both numbers and hidden cells, like a game in play. A layout shows every mine as *, "
            "and every other cell as its number, or all of them as '.'. An empty cell of a CSV file is a "
            "hidden one, so look for an empty column or a separator at the ends of the lines."
        )
    layout = Layout.of(mined, topology)
    numbers = layout.grid.reshape(mined.shape)
    if wrong := [Cell(*cell) for cell in np.argwhere(numbered & (numbers != board.grid)).tolist()]:
        row, col = wrong[0]
        raise InvalidBoardError(
            f"Row {row}, column {col} (counting from 0) shows {board.grid[row, col]}, but the mines (*) "
            f"around it number {numbers[row, col]}.",
            wrong,
        )
    if board.mines not in (None, layout.mines):
        raise InvalidBoardError(f"The header gives {board.mines} mines, but the layout shows {layout.mines}.")
    return layout


def read_mbf(data: bytes, topology: TopologyName = "square") -> list[str]:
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
    return Layout.of(mined, topology).rows()


def write_mbf(rows: Sequence[str]) -> bytes:
    if max(len(rows[0]), len(rows)) > _MBF_SIDE:
        raise InvalidRequestError(
            f"An .mbf file holds at most {_MBF_SIDE} rows and columns. Write text instead."
        )
    mines = [
        bytes((col, row)) for row, line in enumerate(rows) for col, cell in enumerate(line) if cell == "*"
    ]
    return _MBF_HEADER.pack(len(rows[0]), len(rows), len(mines)) + b"".join(mines)
