"""Comparing a board's tiles with one another. A game draws each kind of cell one way, whatever its skin."""

import numpy as np

from sapper.runtime.arrays import Longs, Mask
from sapper_app.vision.grounds import SAME, distances, grounds
from sapper_app.vision.network import Pixels, Reals
from sapper_app.vision.tiles import COVERED

ALIKE = 0.7  # the correlation of two glyphs
TWINS = 0.95
MOST_COMPARED = 2000


def copies(tiles: Pixels, others: Pixels) -> Mask:
    """Which tiles have a shape both across and down, and the same one as their counterparts."""
    one, other = (each @ np.full(3, 1 / 3, np.float32) for each in (tiles, others))
    shape = np.minimum(*(one.mean(axis=axis).std(axis=-1) for axis in (-1, -2)))
    return np.asarray((shape > 2) & (np.abs(one - other).mean(axis=(-1, -2)) < 0.4 * shape))


def twins_of_sure(tiles: Pixels, kinds: Longs, sure: Mask, unsure: Mask) -> Mask:
    """The unsure tiles that are all but copies of a sure one, and read as the same."""
    twins = np.zeros(kinds.shape, np.bool_)
    if sure.any() and 0 < unsure.sum() <= MOST_COMPARED:
        likeness = _glyphs(tiles[unsure]) @ _glyphs(tiles[sure][:MOST_COMPARED]).T
        twins[unsure] = (likeness.max(axis=1) > TWINS) & (
            kinds[sure][likeness.argmax(axis=1)] == kinds[unsure]
        )
    return twins


def odd_numbers(tiles: Pixels, kinds: Longs) -> Mask:
    """Numbers that look unlike the others read as the same, or that alone lie on a covered cell's colour."""
    odd = np.zeros(kinds.shape, np.bool_)
    for number in range(1, COVERED):
        if (same := kinds == number).sum() >= 2:
            glyphs = _glyphs(tiles[same])
            # Against the most typical one, not the mean, which an intruder among few would pull its way.
            unlike = glyphs @ glyphs[(glyphs @ glyphs.sum(axis=0)).argmax()] < ALIKE
            odd[same] = unlike | (unlike.mean() > 0.4)
    numbers, covered = (kinds > 0) & (kinds < COVERED), kinds == COVERED
    if numbers.any() and covered.any():
        apart = distances(grounds(tiles[numbers]), np.median(grounds(tiles[covered]), axis=0))
        if np.mean(apart > 10 * SAME) > 0.6:
            odd[numbers] |= apart <= SAME
    return odd


def odd_blanks(tiles: Pixels, kinds: Longs) -> Mask:
    """Blank cells with something on them that the others lack, such as a faint flag or digit."""
    odd = np.zeros(kinds.shape, np.bool_)
    for same in (kinds == 0, kinds == COVERED):
        if same.sum() >= 4:
            middles = _middles(tiles[same][:, 2:-2, 2:-2])
            changes = np.abs(middles - np.median(middles, axis=0)).max(axis=1)
            odd[same] = changes > 30 + 3 * np.quantile(changes, 0.7)
    return odd


def _middles(tiles: Pixels) -> Reals:
    """Each tile's middle, less its mean colour. Blurred, since a zoom may shift it by part of a pixel."""
    middles = tiles[:, 6:-6, 6:-6].astype(np.float32)
    for _ in range(2):
        middles = middles[:, 1:, 1:] + middles[:, 1:, :-1] + middles[:, :-1, 1:] + middles[:, :-1, :-1]
        middles /= 4
    middles -= middles.mean(axis=(1, 2), keepdims=True)
    return middles.reshape(len(middles), -1)


def _glyphs(tiles: Pixels) -> Reals:
    middles = _middles(tiles)
    return np.asarray(middles / (np.linalg.norm(middles, axis=1, keepdims=True) + 0.1))
