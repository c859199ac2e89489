"""Proposing lattices from digits that stand in rows and columns, for skins that draw no lines."""

import numpy as np
from PIL import Image

from sapper.runtime.arrays import Floats
from sapper_app.vision.lattice import Lattice
from sapper_app.vision.marks import find_marks
from sapper_app.vision.spacing import MOST_OBLONG

WORKING_PIXELS = 1_000_000
MOST_GLYPHS = 1000
MOST_LATTICES = 3


def glyph_lattices(picture: Image.Image) -> list[Lattice]:
    """Lattices with a glyph in the middle of many of their cells, the fullest first."""
    factor = max(1, round((picture.width * picture.height / WORKING_PIXELS) ** 0.5 + 0.2))
    marks = factor * find_marks(np.asarray(picture.reduce(factor)))
    width, height = (marks[:, 2:] - marks[:, :2]).T
    shaped = np.flatnonzero((height >= 8 * factor) & (width < 1.05 * height) & (width > 0.2 * height))
    shaped = shaped[np.argsort(-height[shaped])[:MOST_GLYPHS]]
    if not len(shaped):
        return []
    centres, height = (marks[shaped, :2] + marks[shaped, 2:]) / 2, height[shaped, None]
    alike = np.abs(height - height.T) < 0.2 * height
    dx, dy = np.moveaxis(np.abs(centres[:, None] - centres), 2, 0)
    across, down = (
        np.where(alike & (aside < 0.25 * height) & (ahead > 1.2 * height), ahead, 1e6).min(axis=1)
        for ahead, aside in ((dx, dy), (dy, dx))
    )
    longer, shorter = np.maximum(across, down), np.minimum(across, down)
    waiting = (longer < 5 * height[:, 0]) & (longer <= MOST_OBLONG * shorter)
    found: list[tuple[int, Lattice]] = []
    while waiting.any() and len(found) < 8 * MOST_LATTICES:
        seed = waiting.argmax()
        members = np.flatnonzero(alike[seed])
        lattice, inside = _fitted(centres[members], centres[seed], np.array([across[seed], down[seed]]))
        waiting[[seed, *members[inside]]] = False
        found.append((len(inside), lattice))
    found.sort(key=lambda each: -each[0])
    return [lattice for glyphs, lattice in found[:MOST_LATTICES] if glyphs >= 5]


def _fitted(centres: Floats, origin: Floats, spacing: Floats) -> tuple[Lattice, np.ndarray]:
    """The lattice around the glyphs that are linked to the one at `origin`, and their indices."""
    inside = np.abs(centres - origin).max(axis=1) < 1
    while True:
        places = (centres - origin) / spacing
        nodes = np.rint(places)
        linked = np.abs(nodes[:, None] - nodes[inside]).max(axis=2).min(axis=1) <= 1
        grown = inside | (linked & (np.abs(places - nodes).max(axis=1) < 0.15))
        if np.array_equal(grown, inside) or not np.ptp(nodes[grown], axis=0).all():
            break
        inside = grown
        spacing, origin = np.array(
            [np.polyfit(nodes[inside, axis], centres[inside, axis], 1) for axis in (0, 1)]
        ).T
    first, last = nodes[inside].min(axis=0), nodes[inside].max(axis=0)
    (x, y), (cols, rows) = (
        (origin + (first - 0.5) * spacing).tolist(),
        (last - first + 1).astype(int).tolist(),
    )
    return Lattice(x, y, float(spacing[0]), float(spacing[1]), rows, cols), np.flatnonzero(inside)
