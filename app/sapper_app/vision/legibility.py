"""When a grid is refused rather than read."""

import numpy as np

from sapper.cell import BLANK
from sapper.errors import NoBoardFoundError
from sapper.runtime.arrays import Grid, Mask
from sapper_app.vision.cells import Reading
from sapper_app.vision.edges import USUAL_TOTALS
from sapper_app.vision.tiles import OTHER

MOST_UNCERTAIN = 0.5


def check_legible(reading: Reading) -> None:
    check_board(reading.grid, reading.uncertain)
    # Where the network hesitates over many glyphs, it is not to be believed on the rest.
    doubts = reading.uncertain[reading.grid > 0]
    if doubts.sum() > max(8, 0.3 * len(doubts)):
        raise NoBoardFoundError("The picture has a grid, but its numbers are too small or unusual to read.")
    # What covers much of an outer row may cover all of the next, and then the board's size is wrong.
    covered = (reading.chances[..., OTHER] > 0.5) & reading.uncertain
    rims = covered[0], covered[-1], covered[:, 0], covered[:, -1]
    if reading.grid.shape not in USUAL_TOTALS and any(rim.sum() > max(2, 0.3 * len(rim)) for rim in rims):
        raise NoBoardFoundError("Something covers the edge of the board. Take a screenshot of all of it.")


def check_board(grid: Grid, uncertain: Mask) -> None:
    if uncertain.mean() > MOST_UNCERTAIN:
        raise NoBoardFoundError("The picture has a grid, but too few of its cells can be read.")
    numbers = (grid > 0) & (grid < BLANK)
    if np.any(grid == 0) and not numbers.any():
        raise NoBoardFoundError("The picture has a grid, but it does not look like a Minesweeper board.")
