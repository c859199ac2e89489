"""The colour on which each cell's glyph lies, and what it says of tiles that have no shape of their own.

Some skins draw no lines between open cells, or run the covered cells together into one shape. Such a cell
is a plain tile, which no network can tell from the page. The numbers can: open cells have their ground, and
what else lies beside them is the cover.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sapper.runtime.arrays import Mask
from sapper_app.vision.network import LUMA, Pixels, Reals
from sapper_app.vision.tiles import COVERED, DEPTH, FLAG, MINE, OTHER

SAME = 3.0  # levels of 255 by which two patches of one colour differ
PLAIN = 4.0  # the mean by which the pixels of a plain patch differ from it

_RING = (DEPTH == 6) | (DEPTH == 7)  # inside the gaps and bevels, and mostly outside the glyph
_BEVEL = (DEPTH == 2) | (DEPTH == 3)
_MIDDLE = np.hypot(*(np.indices(DEPTH.shape) - (len(DEPTH) - 1) / 2)) < 8.5


def grounds(tiles: Pixels) -> Reals:
    return np.asarray(np.median(tiles[..., _RING, :], axis=-2), np.float32)


def distances(colours: Reals, examples: Reals) -> Reals:
    """From each colour to the nearest of the examples, in the channel that differs most."""
    examples = np.unique(examples.reshape(-1, 3), axis=0)[:200]
    return np.asarray(np.abs(colours[..., None, :] - examples).max(axis=-1).min(axis=-1, initial=255))


def around(values: np.ndarray, outside: int) -> np.ndarray:
    """The nine values at and around each cell."""
    padded = np.pad(values, 1, constant_values=outside)
    return sliding_window_view(padded, (3, 3)).reshape(*values.shape, 9)


def sure_numbers(chances: Reals) -> Mask:
    return np.asarray(chances[..., 1:COVERED].max(axis=-1) > 0.9)


def plain(tiles: Pixels) -> Mask:
    """Which tiles are of one colour, apart from their edges."""
    pixels = tiles[..., _MIDDLE, :].astype(np.float32)
    # Products are many times faster than sums along these short or strided axes.
    change = pixels - np.full((1, _MIDDLE.sum()), 1 / _MIDDLE.sum(), np.float32) @ pixels
    # JPEG smears colour, so colour counts for less than brightness.
    spread = np.abs(change @ LUMA) + np.abs(change) @ np.full(3, 0.1, np.float32)
    return np.asarray((spread.mean(axis=-1) < PLAIN) & (spread.max(axis=-1) < 6 * PLAIN))


@dataclass(frozen=True, eq=False)
class Palette:
    """The colours of a board's shapeless cells. Either list may be empty."""

    opened: Reals
    covered: Reals

    def __bool__(self) -> bool:
        return bool(len(self.opened) or len(self.covered))

    def match(self, tiles: Pixels) -> tuple[Mask, Mask]:
        """Which tiles are plain open cells, and which are plain covered ones."""
        colours, even = grounds(tiles), plain(tiles)
        # A raised cell may have the colour of an open one, but it has a bevel too.
        rim = (tiles[..., _BEVEL, :] - colours[..., None, :]) @ LUMA
        darker, lighter = np.quantile(rim, (0.2, 0.8), axis=-1)
        raised = (darker < -6) & (lighter > 6) | (lighter - darker > 30) & (
            np.abs(np.median(rim, axis=-1)) > 6
        )
        opened = even & ~raised & (distances(colours, self.opened) <= SAME)
        return opened, even & (distances(colours, self.covered) <= SAME)


def palette_of(tiles: Pixels, chances: Reals) -> Palette:
    colours, numbers = grounds(tiles), sure_numbers(chances)
    on_ground = distances(colours, colours[numbers]) <= SAME
    blank = plain(tiles) & ~numbers
    # A tile is shapeless if its colour runs on across one of its edges.
    seams = [np.abs(edge - colours[:, :, None, None]).mean(axis=(2, 3, 4)) < PLAIN for edge in _edges(tiles)]
    seamless = np.any(seams, axis=0)
    unruled = numbers.sum() >= 2 and seamless[numbers].mean() > 0.3
    opened = colours[numbers] if unruled else np.empty((0, 3), np.float32)

    beside = (
        around(numbers, False).any(axis=2)
        & ~numbers
        & ~on_ground
        & (chances[..., FLAG:OTHER].sum(axis=2) < 0.5)
    )
    covered = np.empty((0, 3), np.float32)
    if np.any(beside & blank):
        cover = np.median(colours[beside & blank], axis=0, keepdims=True)
        alike = beside & blank & (distances(colours, cover) <= SAME)
        if alike.sum() >= 0.7 * beside.sum() and seamless[alike].mean() > 0.4:
            covered = cover
    return Palette(opened, covered)


def with_buttons(tiles: Pixels, chances: Reals) -> Reals:
    """The chances, with a plain shape that is one of many taken as a blank cell, whatever its rim."""
    strange = chances[..., MINE:].sum(axis=-1) > 0.1
    if strange.sum() < 3:
        return chances
    odd = tiles[strange]
    colours = grounds(odd)
    rims = [np.abs(edge.mean(axis=1) - colours[:, None]).max(axis=(1, 2)) for edge in _edges(odd)]
    enclosed = plain(odd) & (np.min(rims, axis=0) > 4 * SAME)
    if enclosed.any():
        enclosed &= distances(colours, np.median(colours[enclosed], axis=0)) <= 3 * SAME
    strange[strange] = enclosed & (enclosed.sum() >= 3)
    chances = chances.copy()
    chances[strange, COVERED] += chances[strange, MINE:].sum(axis=-1)
    chances[strange, MINE:] = 0
    return chances


def _edges(tiles: Pixels) -> list[Pixels]:
    """The middle of each of a tile's four edges: along it by across it by RGB."""
    turned = tiles.swapaxes(-2, -3)
    return [each[..., 8:-8, across, :] for each in (tiles, turned) for across in (np.s_[:5], np.s_[-5:])]


def with_plain_cells(tiles: Pixels, chances: Reals) -> Reals:
    """The chances, with the plain tiles that have the colour of open or covered cells taken as such."""
    chances = chances.copy()
    for kind, matching in zip((0, COVERED), palette_of(tiles, chances).match(tiles), strict=True):
        matching &= chances[..., 1:COVERED].sum(axis=2) + chances[..., FLAG] < 0.5
        chances[matching] = 0
        chances[matching, kind], chances[matching, COVERED - kind] = 0.9, 0.1
    return chances
