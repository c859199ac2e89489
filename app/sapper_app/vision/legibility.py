"""When a grid is refused rather than read: it is no Minesweeper board, or too much of it is in doubt."""

import numpy as np

from sapper.cell import BLANK, HIDDEN
from sapper.errors import NoBoardFoundError
from sapper.runtime.arrays import Grid, Mask
from sapper_app.vision.cells import Reading
from sapper_app.vision.grounds import grounds
from sapper_app.vision.lattice import rims
from sapper_app.vision.network import Pixels
from sapper_app.vision.tiles import DEPTH, OTHER

MOST_UNCERTAIN = 0.2
NOT_A_BOARD = "The picture has a grid, but it does not look like a Minesweeper board."


def check_minesweeper(tiles: Pixels, grid: Grid) -> None:
    numbers, hidden = (grid > 0) & (grid < BLANK), grid == HIDDEN
    if np.any(grid == 0):
        if not numbers.any():
            raise NoBoardFoundError(NOT_A_BOARD)
    elif hidden.all():
        # A game's chequer is faint. That of a chessboard, or of a transparent picture, is not.
        shades = grounds(tiles).mean(axis=2)
        if np.median(np.abs(np.diff(shades))) > 18:
            raise NoBoardFoundError(NOT_A_BOARD)
    elif numbers.any() and hidden.any():
        # In a Sudoku and its like, a cell with a number differs from one without only by the number.
        one, other = (np.median(tiles[kind][:, DEPTH < 6], axis=0) for kind in (numbers, hidden))
        if np.quantile(np.abs(one - other), 0.8) < 3:
            raise NoBoardFoundError(NOT_A_BOARD)


def check_rims(reading: Reading) -> None:
    """What covers much of an outer row may cover all of the next, and then the board's size is wrong."""
    covered = (reading.chances[..., OTHER] > 0.5) & reading.uncertain
    if any(rim.sum() > max(2, 0.3 * len(rim)) for rim in rims(covered)):
        raise NoBoardFoundError("Something covers the edge of the board. Take a screenshot of all of it.")


def check_doubt(grid: Grid, uncertain: Mask) -> None:
    """Where much is in doubt, the rest is not to be believed either."""
    if uncertain.sum() > max(4, MOST_UNCERTAIN * uncertain.size):
        raise NoBoardFoundError("The picture has a grid, but too few of its cells can be read.")
    doubts = uncertain[(grid > 0) & (grid < BLANK)]
    # Only the numbers around empty cells show that they are not hidden ones.
    unsupported = np.any(grid == 0) and 2 * doubts.sum() > len(doubts)
    if unsupported or doubts.sum() > max(6, 0.3 * len(doubts)):
        raise NoBoardFoundError("The picture has a grid, but its numbers are too small or unusual to read.")
