"""Deals until a layout has no plain 50/50, which spares most of the playing on dense boards."""

from sapper.board.topology import FIRST, NO_CELL, SECOND, TOUCH_BOTH, TOUCH_ONE
from sapper.cell import MINE
from sapper.game.rules import deal
from sapper.runtime.arrays import Grid, Ints, Longs
from sapper.runtime.jit import inner_loop, kernel
from sapper.runtime.table import Table


@kernel
def deal_without_fifty_fifty(
    neighbours: Table, pairs: Ints, mines: int, start: int, opening: bool, random: Longs, tries: int
) -> tuple[Grid, int]:
    """The first layout with no 50/50, or else the last of `tries`; and how many were dealt."""
    dealt = 0
    while True:
        layout = deal(neighbours, mines, start, opening, random)
        dealt += 1
        if dealt >= tries or not _has_fifty_fifty(layout, pairs, start):
            return layout, dealt


@inner_loop
def _has_fifty_fifty(layout: Grid, pairs: Ints, start: int) -> bool:
    """Whether a mine and a safe cell beside it could swap with no other cell's number changing.

    No logic wins such a layout, so skipping it leaves the solvable ones equally likely.
    """
    for pair in range(len(pairs)):
        a, b, last = pairs[pair, FIRST], pairs[pair, SECOND], pairs[pair, TOUCH_BOTH - 1]
        # One branch that is seldom taken, in place of two that cannot be predicted.
        unseen = ((layout[a] == MINE) != (layout[b] == MINE)) & ((last == NO_CELL) | (layout[last] == MINE))
        if unseen:
            for column in range(TOUCH_ONE, TOUCH_BOTH):
                unseen &= (pairs[pair, column] == NO_CELL) | (layout[pairs[pair, column]] == MINE)
            if unseen and a != start and b != start:
                return True
    return False
