"""Where a cell is, and what it can show."""

from typing import NamedTuple

# An open cell holds its number, 0 to 8. These are the other values of a grid.
HIDDEN = -1
BLANK = 9  # neither a mine nor a clue: open without a number, proven safe, or off the board
MINE = 10
FLAG = 11  # only on a Board: a Position has it as HIDDEN or as MINE
COUNTED = 12  # only in a reduced grid: a mine that the clues around it no longer ask for


class Cell(NamedTuple):
    """A place on the board, counted from 0."""

    row: int
    col: int
