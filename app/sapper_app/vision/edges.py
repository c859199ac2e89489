"""Whether the picture shows the whole board."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from sapper.options import Side
from sapper_app.vision.lattice import LEVEL, SIDES, Lattice
from sapper_app.vision.lines import FAINTEST, dividers

USUAL_TOTALS = {
    **{(8, 8): 10, (9, 9): 10, (10, 10): 10, (16, 16): 40, (16, 30): 99, (30, 16): 99, (20, 30): 130},
    **{(8, 10): 10, (14, 18): 40, (20, 24): 99},
}
"""The levels of the well-known games: rows and columns, to mines."""

_SLIVER = 0.2  # of a cell: any less shows neither a frame nor more cells


def unframed_sides(picture: Image.Image, lattice: Lattice) -> list[Side]:
    """The sides at which the picture ends with the cells, so that it cannot show what comes next."""
    return [side for side, room in _margins(picture, lattice).items() if room < _SLIVER]


def severed_sides(picture: Image.Image, lattice: Lattice) -> list[Side]:
    """The sides at which the lines between the cells run on, into a row or column that is cut short."""
    grey = np.asarray(picture.convert("L"))
    severed = []
    # Around a board of a usual size, a pattern that happens to line up is likelier than a hidden part.
    farthest = 1 if (lattice.rows, lattice.cols) in USUAL_TOTALS else math.inf
    for side, room in _margins(picture, lattice).items():
        if _SLIVER <= room < farthest:
            inside = dividers(grey, lattice.rim(side), side in LEVEL)
            outside = dividers(grey, _strip(lattice, side, 0.12, min(room, 0.4)), side in LEVEL)
            marked = np.mean(outside > max(FAINTEST, 0.4 * float(np.quantile(inside, 0.25))))
            if marked > (0.4 if room < 1 else 0.7):
                severed.append(side)
    return severed


def _margins(picture: Image.Image, lattice: Lattice) -> dict[Side, float]:
    left, top, right, bottom = lattice.box
    pixels = top, picture.height - bottom, left, picture.width - right
    return {side: room / lattice.cell_width for side, room in zip(SIDES, pixels, strict=True)}


def _strip(lattice: Lattice, side: Side, near: float, far: float) -> Lattice:
    """The part of the next row or column that lies between `near` and `far` cells from the board."""
    line = lattice.extended(side, 1).rim(side)
    start = 1 - far if side in ("top", "left") else near
    if side in LEVEL:
        return replace(line, y=line.y + start * line.cell_height, cell_height=(far - near) * line.cell_height)
    return replace(line, x=line.x + start * line.cell_width, cell_width=(far - near) * line.cell_width)
