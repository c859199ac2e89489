"""From tiles to a grid, with a mark on every cell whose look leaves room for doubt."""

from dataclasses import dataclass

import numpy as np

from sapper import cell
from sapper.runtime.arrays import Grid, Mask
from sapper_app.vision.blanks import covered_odds
from sapper_app.vision.grounds import SAME, around, distances, grounds, plain, sure_numbers
from sapper_app.vision.lookalikes import odd_blanks, odd_numbers, twins_of_sure
from sapper_app.vision.network import Pixels, Reals
from sapper_app.vision.tiles import COVERED, MINE, OTHER, QUESTION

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
    chances = _without_open_questions(tiles, chances)
    merged = chances.copy()
    merged[..., COVERED] += chances[..., 0]
    merged[..., 0] = 0
    # A number that shows beside a mouse pointer is the likeliest reading, though not a sure one.
    merged[merged[..., 1:COVERED].max(axis=2) > 0.1, OTHER] = 0
    kinds, confidence = merged.argmax(axis=2), merged.max(axis=2)
    blank = kinds == COVERED
    odds = covered_odds(tiles, chances, kinds)
    # Amid covered cells, one that looks open is only lit up by the mouse pointer.
    lit = around(blank & (odds >= CLEAR_ODDS), True).sum(axis=2) == 8
    odds[blank & lit & (odds < CLEAR_ODDS)] = CLEAR_ODDS
    kinds[blank & (odds < 0)] = 0

    unclear = (confidence < SURE_OF_BLANK) & ~plain(tiles)
    uncertain = np.where(blank, unclear | (np.abs(odds) < CLEAR_ODDS), confidence < SURE)
    uncertain &= ~twins_of_sure(tiles, kinds, ~blank & ~uncertain, ~blank & uncertain & (confidence > 0.5))
    uncertain |= (kinds > MINE) | odd_numbers(tiles, kinds) | odd_blanks(tiles, kinds)
    # An open empty cell with a covered neighbour is legal, but far more often one of the two is misread.
    empty, covered = kinds == 0, (kinds == COVERED) | (kinds == QUESTION)
    uncertain |= empty & around(covered, False).any(axis=2) | covered & around(empty, False).any(axis=2)
    # Numbers enclose an opening. If much else borders the empty cells, they are not what they seem.
    border = kinds[around(empty, False).any(axis=2) & ~empty]
    if np.sum(border >= COVERED) > 0.3 * len(border):
        uncertain |= empty
    return Reading(VALUES[kinds], uncertain, chances)


def _without_open_questions(tiles: Pixels, chances: Reals) -> Reals:
    """A 2 or a 7 may look like a question mark, but that would not lie on the numbers' ground."""
    colours = grounds(tiles)
    apart = distances(colours, colours[sure_numbers(chances)])
    digits = (apart <= SAME) & (chances[..., 1:COVERED].max(axis=2) > 0.2)
    if np.mean(apart > 4 * SAME) < 0.1:  # the colour does not tell covered cells from open ones
        return chances
    chances = chances.copy()
    chances[digits, QUESTION] = 0
    return np.asarray(chances / chances.sum(axis=2, keepdims=True))
