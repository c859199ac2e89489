"""From tiles to a grid, with a mark on every cell whose look leaves room for doubt."""

from dataclasses import dataclass

import numpy as np

from sapper import cell
from sapper.arrays import Grid, Longs, Mask
from sapper_app.screen.blanks import around, covered_odds
from sapper_app.screen.tiles import COVERED, MINE, QUESTION, TILE, Pixels, Reals

VALUES = np.array([*range(9), cell.HIDDEN, cell.FLAG, cell.HIDDEN, cell.MINE, cell.HIDDEN], np.int8)
"""What each kind of tile is in a grid."""

SURE = 0.9
SURE_OF_BLANK = 0.6
CLEAR_ODDS = 2.0


@dataclass(frozen=True, eq=False)
class Reading:
    """`chances` has the chance of each kind of tile for each cell."""

    grid: Grid
    uncertain: Mask
    chances: Reals


def read_cells(tiles: Pixels, chances: Reals) -> Reading:
    merged = chances.copy()
    merged[..., COVERED] += chances[..., 0]
    merged[..., 0] = 0
    kinds, confidence = merged.argmax(axis=2), merged.max(axis=2)
    blank = kinds == COVERED
    odds = covered_odds(tiles, chances, kinds)
    kinds[blank & (odds < 0)] = 0

    uncertain = np.where(blank, (confidence < SURE_OF_BLANK) | (np.abs(odds) < CLEAR_ODDS), confidence < SURE)
    uncertain |= (kinds > MINE) | _odd_ones_out(tiles, kinds)
    # An open empty cell with a covered neighbour is legal, but far more often one of the two is misread.
    empty, covered = kinds == 0, (kinds == COVERED) | (kinds == QUESTION)
    uncertain |= empty & around(covered, False).any(axis=2) | covered & around(empty, False).any(axis=2)
    # Numbers enclose an opening. If much else borders the empty cells, they are not what they seem.
    border = kinds[around(empty, False).any(axis=2) & ~empty]
    if np.sum(border >= COVERED) > 0.3 * len(border):
        uncertain |= empty
    return Reading(VALUES[kinds], uncertain, chances)


def _odd_ones_out(tiles: Pixels, kinds: Longs) -> Mask:
    """Numbers that look unlike the others read as the same: a game draws each number one way."""
    odd = np.zeros(kinds.shape, np.bool_)
    middle = slice(TILE // 4 - 1, TILE - TILE // 4 + 1)
    for number in range(1, COVERED):
        same = kinds == number
        if same.sum() < 2:
            continue
        glyphs = tiles[:, :, middle, middle][same].astype(np.float32)
        for _ in range(2):  # blurred, since a fractional zoom shifts each by part of a pixel
            glyphs = glyphs[:, 1:, 1:] + glyphs[:, 1:, :-1] + glyphs[:, :-1, 1:] + glyphs[:, :-1, :-1]
        glyphs -= glyphs.mean(axis=(1, 2), keepdims=True)
        glyphs = glyphs.reshape(len(glyphs), -1)
        glyphs /= np.linalg.norm(glyphs, axis=1, keepdims=True) + 1
        # Against the most typical one, not the mean, which an intruder among few would pull its way.
        likeness = glyphs @ glyphs[(glyphs @ glyphs.sum(axis=0)).argmax()]
        unlike = likeness < 0.7
        odd[same] = unlike | (unlike.mean() > 0.4)
    return odd
