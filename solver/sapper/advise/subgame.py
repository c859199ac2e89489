"""What is left of a game: its hidden cells and their clues, as a system that a search can open cells in."""

from typing import NamedTuple

import numpy as np

from sapper.board.topology import FIRST, NO_CELL, PAIR_COLUMNS, SECOND
from sapper.cell import HIDDEN, MINE
from sapper.runtime.arrays import Ints, Longs
from sapper.runtime.jit import kernel
from sapper.system.position import Position
from sapper.system.propagate import assign, start_propagation
from sapper.system.system import System, copied, impose, restrict


class Subgame(NamedTuple):
    """Variable `i` is a hidden cell, and constraint `i` the clue that it would show. The live clues follow.

    So a constraint's number stands for a cell, hidden or open, and its scope is that cell's hidden
    neighbours. The system is never reduced: a HIDDEN variable may have a chance of 0 or 1.
    """

    system: System
    pairs: Ints  # those of the topology, in these numbers; all cells that have none share the next one
    cells: Longs  # by variable: its cell on the board


def subgame_of(position: Position) -> Subgame:
    """Of a position that has a total, and has its proven mines marked."""
    return Subgame(*_subgame(position.system, position.topology.pairs))


@kernel
def _subgame(system: System, pairs: Ints) -> tuple[System, Ints, Longs]:
    size, mines = len(system.value), system.mines
    kept, number = np.empty(size, np.int64), np.empty(size + 1, np.int32)
    hidden = 0
    for cell in range(size):
        kept[hidden] = cell
        hidden += system.value[cell] == HIDDEN
        mines -= system.value[cell] == MINE
    count = hidden
    for cell in range(size):
        if system.free[cell]:
            kept[count] = cell
            count += 1
    for cell in range(size):
        number[cell] = count
    number[NO_CELL] = count
    for i in range(count):
        number[kept[i]] = i
    renumbered, found = np.empty((len(pairs), PAIR_COLUMNS), np.int32), 0
    for pair in range(len(pairs)):
        if number[pairs[pair, FIRST]] < hidden and number[pairs[pair, SECOND]] < hidden:
            for column in range(PAIR_COLUMNS):
                renumbered[found, column] = number[pairs[pair, column]]
            found += 1
    return restrict(system, kept[:hidden], kept[:count], mines), renumbered[:found], kept[:hidden]


@kernel
def opened(system: System, cell: int, number: int) -> System:
    """A subgame's system after a cell has shown this many mines among its hidden neighbours."""
    after = copied(system)
    assign(after, start_propagation(after), cell, False)
    impose(after, cell, number)
    return after
