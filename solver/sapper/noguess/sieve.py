"""Deals until a layout has no plain 50/50, which spares most of the playing on dense boards."""

import numpy as np

from sapper.board.topology import FIRST, NO_CELL, SECOND, TOUCH_BOTH, TOUCH_ONE
from sapper.cell import MINE
from sapper.game.rules import allowed_cells, place_mines, write_numbers
from sapper.runtime.arrays import Grid, Ints, Longs
from sapper.runtime.jit import inner_loop, kernel
from sapper.runtime.table import Table


@kernel
def deal_without_fifty_fifty(
    neighbours: Table, pairs: Ints, mines: int, start: int, opening: bool, random: Longs, tries: int
) -> tuple[Grid, int]:
    """The first layout with no 50/50, or else the last of `tries`; and how many were dealt."""
    allowed, dealt = allowed_cells(neighbours, start, opening), 0
    cells, layout = allowed.copy(), np.empty(len(neighbours.start), np.int8)
    while True:
        for i in range(len(cells)):
            cells[i] = allowed[i]
        place_mines(layout, cells, mines, random)
        layout[NO_CELL] = MINE  # the extra cell, which shows no number either
        dealt += 1
        if dealt >= tries or not _has_fifty_fifty(layout, pairs, start):
            write_numbers(layout[:-1], neighbours)
            return layout[:-1], dealt


@inner_loop
def _has_fifty_fifty(layout: Grid, pairs: Ints, start: int) -> bool:
    """Whether a mine and a safe cell beside it could swap with no other cell's number changing.

    The layout holds only MINE and 0. No logic wins such a layout, so skipping it leaves the solvable
    ones equally likely.
    """
    for pair in range(len(pairs)):
        a, b = np.uint32(pairs[pair, FIRST]), np.uint32(pairs[pair, SECOND])
        # One branch that is seldom taken, in place of several that cannot be predicted.
        unseen = (
            (layout[a] ^ layout[b])
            & layout[pairs[pair, TOUCH_BOTH - 1]]
            & layout[pairs[pair, TOUCH_BOTH - 2]]
        )
        if unseen:
            for column in range(TOUCH_ONE, TOUCH_BOTH - 2):
                unseen &= layout[pairs[pair, column]]
            if unseen and a != start and b != start:
                return True
    return False
