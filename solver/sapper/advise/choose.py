"""The advised move, and the reason for it."""

import numpy as np

from sapper.arrays import Floats, Grid
from sapper.cell import HIDDEN
from sapper.deadline import Deadline
from sapper.options import Options
from sapper.position import Position
from sapper.result import Move


def best_move(
    position: Position, proven: Grid, chances: Floats, exact: bool, options: Options, deadline: Deadline
) -> Move | None:
    """The guess for a position in which no cell is proven safe."""
    risks = position.crop(np.where(proven == HIDDEN, chances, np.inf))
    row, col = map(int, np.unravel_index(risks.argmin(), risks.shape))
    if risks[row, col] == np.inf:
        return None
    if (position.crop(position.grid) == HIDDEN).all() and not options.open_edges:
        return Move(row, col, 1.0, None, "The first click is always safe.")
    return Move(row, col, 1 - float(risks[row, col]), None, "No cell is less likely to be a mine.")
