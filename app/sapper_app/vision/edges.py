"""Whether the picture shows where the board ends.

Taking a part for the whole board would prove false things, so a side is a wall only on evidence: a frame or
a margin that another side has too. A toolbar that hides the rest of a board is like no other side.
"""

from itertools import combinations
from typing import Literal

import numpy as np
from PIL import Image

from sapper.options import Side
from sapper.runtime.arrays import Mask
from sapper_app.vision.lattice import LEVEL, SIDES, Lattice, rims
from sapper_app.vision.lines import FAINTEST, dividers
from sapper_app.vision.network import LUMA, Pixels, Reals

Ending = Literal["severed", "unseen", "margin", "frame"]
"""What lies past a side: more cells cut short, nothing that tells, or one of the two signs of a wall."""

STEP = 0.025  # of a cell, between the depths at which a side is sampled
NEAREST = 4  # steps: any nearer is still the cell's own edge
SLIVER = 8  # steps: any less shows neither a frame nor more cells
MARGIN = 16  # steps
DEEPEST = 28  # steps
ALONG = 6  # samples for each cell


def endings(picture: Image.Image, lattice: Lattice, covered: Mask) -> dict[Side, Ending]:
    pixels, grey = np.asarray(picture), np.asarray(picture.convert("L"))
    found: dict[Side, Ending] = dict.fromkeys(SIDES, "unseen")
    strips = {}
    for side, rim in zip(SIDES, rims(covered), strict=True):
        strip = _sampled(pixels, lattice, side, np.arange(DEEPEST))
        if len(strip) < SLIVER:
            continue
        if _lines_run_on(grey, lattice, side, len(strip)) or _cover_runs_on(pixels, lattice, side, rim):
            found[side] = "severed"
        else:
            strips[side] = strip
    for one, other in combinations(strips, 2):
        depth = min(len(strips[one]), len(strips[other]))
        both = [strips[side][:depth] for side in (one, other)]
        alike = _same_colour(*both)
        if (one in LEVEL) != (other in LEVEL):
            alike |= _turns_corner(pixels, lattice, one, other, depth)
        if ending := _shared_ending(both, alike):
            found |= {side: ending for side in (one, other) if found[side] != "frame"}
    return found


def _sampled(pixels: Pixels, lattice: Lattice, side: Side, steps: np.ndarray) -> Reals:
    """The colours at these depths past a side, as far as the picture goes: depth by place along it by RGB."""
    left, top, right, bottom = lattice.box
    if side not in LEVEL:
        pixels, (left, top, right, bottom) = pixels.swapaxes(0, 1), (top, left, bottom, right)
    cells, size = (lattice.cols, lattice.cell_height) if side in LEVEL else (lattice.rows, lattice.cell_width)
    along = left + (right - left) * (np.arange(cells * ALONG) + 0.5) / (cells * ALONG)
    depths = (steps + 0.5) * STEP * size
    places = top - depths if side in ("top", "left") else bottom + depths
    rows = places[(places >= 0) & (places < len(pixels))].astype(int)
    return np.asarray(pixels[rows[:, None], along.astype(int).clip(0, pixels.shape[1] - 1)], np.float32)


def _same_colour(*strips: Reals) -> Mask:
    """The depths at which two sides have one colour."""
    one, other = (np.median(strip, axis=1) for strip in strips)
    margins = [strip[NEAREST:MARGIN] for strip in strips]
    noise = min(np.abs(each - np.median(each, axis=(0, 1))).max(axis=2).mean() for each in margins)
    # Flat paint must match closely, since a toolbar's white or black is seldom quite the page's.
    return np.asarray(np.abs(one - other).max(axis=1) <= min(2 + 3 * noise, 12))


def _turns_corner(pixels: Pixels, lattice: Lattice, level: Side, upright: Side, depth: int) -> Mask:
    """The depths at which a path around the corner of two sides meets no edge, as on a shaded page."""
    left, top, right, bottom = lattice.box
    out = (np.arange(depth)[:, None] + 0.5) * STEP
    leg = -1 + (out + 1) * np.linspace(0, 1, 12)
    stay = np.broadcast_to(out, leg.shape)
    across, down = (
        np.hstack([leg, stay]) * lattice.cell_width,
        np.hstack([stay, leg[:, ::-1]]) * lattice.cell_height,
    )
    xs, ys = (
        left - across if upright == "left" else right + across,
        top - down if level == "top" else bottom + down,
    )
    steps = np.abs(np.diff(pixels[ys.astype(int), xs.astype(int)].astype(np.float32), axis=1)).max(axis=2)
    return np.asarray(steps.max(axis=1) <= 2 + 3 * np.quantile(steps, 0.75, axis=1).clip(0, 3))


def _shared_ending(strips: list[Reals], alike: Mask) -> Ending | None:
    """A margin is alike on both sides from the cells outwards. A frame is a band, and alike behind that."""
    profiles = [np.median(strip, axis=1) for strip in strips]
    for start in range(NEAREST, min(MARGIN + 3, len(alike) - 2)):
        banded = [np.abs(each[max(3, start - 6) : start] - each[start]).max() > 20 for each in profiles]
        if all(banded) and alike[start : start + 4].all():
            return "frame"
    # Right beside the cells, JPEG's ringing or a shadow may differ from side to side.
    even = all(np.ptp(each[SLIVER - 2 : MARGIN + 4] @ LUMA) < 12 for each in profiles)
    alike_further = even and alike[MARGIN - 4 : MARGIN + 4].sum() >= 6
    return "margin" if alike_further or alike[NEAREST:MARGIN].mean() > 0.7 else None


def _lines_run_on(grey: Pixels, lattice: Lattice, side: Side, room: int) -> bool:
    """Whether the lines between the cells go on, into a row or column that is cut short."""
    level = side in LEVEL
    least = max(FAINTEST, 0.4 * float(np.quantile(dividers(grey, lattice.rim(side), level), 0.25)))
    if np.mean(dividers(grey, lattice.beyond(side, 0.12, min(room, MARGIN) * STEP), level) > least) > 0.6:
        return True
    # So thin a strip may be a patterned frame, which has as many lines halfway between.
    sliver = lattice.beyond(side, 0.12, SLIVER * STEP)
    halfway = sliver.shifted(level * sliver.cell_width / 2, (not level) * sliver.cell_height / 2)
    least = max(least, 3 * FAINTEST, 2 * float(np.median(dividers(grey, halfway, level))))
    return bool(np.mean(dividers(grey, sliver, level) > least) > 0.6)


def _cover_runs_on(pixels: Pixels, lattice: Lattice, side: Side, covered: Mask) -> bool:
    """Whether one of the outermost covered cells has no end, as where one shape covers many."""
    across = _sampled(pixels, lattice, side, np.arange(-MARGIN, NEAREST))[:, ALONG // 2 :: ALONG][:, covered]
    return bool(np.any(np.ptp(across, axis=0).max(axis=1) < 3))
