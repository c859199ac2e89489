"""From tiles to a grid, with a mark on every cell whose look leaves room for doubt."""

from dataclasses import dataclass

import numpy as np

from sapper import cell
from sapper.runtime.arrays import Grid, Longs, Mask
from sapper_app.vision.blanks import around, covered_odds
from sapper_app.vision.tiles import COVERED, MINE, OTHER, QUESTION, TILE, Pixels, Reals

VALUES = np.array([*range(9), cell.HIDDEN, cell.FLAG, cell.HIDDEN, cell.MINE, cell.HIDDEN], np.int8)
"""What each kind of tile is in a grid."""

SURE = 0.9
SURE_OF_BLANK = 0.6
CLEAR_ODDS = 2.0
PLAIN = 3.0  # levels of 255 by which an even colour varies


@dataclass(frozen=True, eq=False)
class Reading:
    """`chances` has the chance of each kind of tile for each cell."""

    grid: Grid
    uncertain: Mask
    chances: Reals


def read_cells(tiles: Pixels, chances: Reals) -> Reading:
    chances = _with_unruled_openings(tiles, chances)
    merged = chances.copy()
    merged[..., COVERED] += chances[..., 0]
    merged[..., 0] = 0
    kinds, confidence = merged.argmax(axis=2), merged.max(axis=2)
    blank = kinds == COVERED
    odds = covered_odds(tiles, chances, kinds)
    # Amid covered cells, one that looks open is only lit up by the mouse pointer.
    lit = around(blank & (odds >= CLEAR_ODDS), True).sum(axis=2) == 8
    odds[blank & lit & (odds < CLEAR_ODDS)] = CLEAR_ODDS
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


def _with_unruled_openings(tiles: Pixels, chances: Reals) -> Reals:
    """Where a skin draws no lines between open cells, a plain tile of their colour is an empty cell."""
    # A number's left edge shows the ground that open cells have, and a line if there is one.
    edges = tiles[chances[..., 1:COVERED].max(axis=2) > SURE][:, 5:-5, :5].astype(np.float32)
    plain_edges = edges[edges.std(axis=(1, 2)).max(axis=1, initial=0) < PLAIN]
    if len(plain_edges) <= 0.2 * len(edges):
        return chances
    ground = np.median(plain_edges, axis=(0, 1, 2))
    plain = np.abs(tiles[:, :, 4:-4, 4:-4] - ground).mean(axis=(2, 3, 4)) < PLAIN
    chances = chances.copy()
    chances[plain, 0] += chances[plain, OTHER]
    chances[plain, OTHER] = 0
    return chances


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
