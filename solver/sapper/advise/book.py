"""The opening book: guesses in early positions that recur. `scripts/book.py` makes it by long searches."""

import functools
import hashlib
from importlib import resources
from typing import NamedTuple

import numpy as np

from sapper.board.topology import Topology
from sapper.options import FirstClick
from sapper.runtime.arrays import Longs
from sapper.system.position import Position

Book = dict[int, int]
"""By a position's key, the cell to guess in its standard form."""


class StandardForm(NamedTuple):
    """One for all the turned and mirrored copies of a position."""

    key: int
    cells: Longs  # by its cell: that cell in the position


def book_name(topology: Topology, mines: int | None, rule: FirstClick) -> str:
    short, long = sorted((topology.width, topology.height))
    return f"{topology.name}-{long}x{short}-{mines}-{rule}"


def book_guess(position: Position, rule: FirstClick) -> int | None:
    """For a position with its proven mines marked. A book serves only the board and rule that it is for."""
    if book := books().get(book_name(position.topology, position.mines, rule)):
        key, cells = standard_form(position)
        if key in book:
            return int(cells[book[key]])
    return None


def standard_form(position: Position) -> StandardForm:
    orders = _symmetries(position.topology.height, position.topology.width)
    grid, which = min((copy.tobytes(), which) for which, copy in enumerate(position.grid[orders]))
    return StandardForm(int.from_bytes(hashlib.sha256(grid).digest()[:8], signed=True), orders[which])


@functools.cache
def _symmetries(height: int, width: int) -> Longs:
    """A row of the cells for each way to turn or mirror the board that leaves it no higher than wide."""
    cells = np.arange(height * width).reshape(height, width)
    copies = [np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4)]
    return np.array([copy.ravel() for copy in copies if len(copy) == min(height, width)])


@functools.cache
def books() -> dict[str, Book]:
    with (resources.files(__package__) / "book.npz").open("rb") as file, np.load(file) as saved:
        return {name: dict(saved[name].tolist()) for name in saved}
