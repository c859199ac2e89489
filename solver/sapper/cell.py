"""Where a cell is, and what it can show."""

from typing import NamedTuple

# An open cell holds its number, 0 to 8. These are the other values of a grid.
HIDDEN = -1
BLANK = 9  # neither a mine nor a clue: open without a number, or proven safe
MINE = 10
FLAG = 11  # only on a Board or in a Game: a Position has it as HIDDEN or as MINE


class Cell(NamedTuple):
    """A place on the board, counted from 0."""

    row: int
    col: int
