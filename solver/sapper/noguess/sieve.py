"""Dealing until a layout has no plain 50/50, which spares most of the playing on dense boards."""

from sapper.cell import BLANK, MINE
from sapper.game.rules import deal
from sapper.runtime.arrays import Grid, Longs
from sapper.runtime.jit import kernel, subkernel


@kernel
def deal_hopeful(
    view: Grid, stride: int, mines: int, start: int, opening: bool, random: Longs, tries: int
) -> tuple[Grid, int]:
    """The first layout with no 50/50, or else the last of `tries`; and how many were dealt."""
    dealt = 0
    while True:
        layout = deal(view, stride, mines, start, opening, random)
        dealt += 1
        if dealt >= tries or not _has_coin_flip(layout, stride, start):
            return layout, dealt


@subkernel
def _has_coin_flip(layout: Grid, stride: int, start: int) -> bool:
    """Whether a mine and a safe cell beside it could swap with no other cell's number changing.

    No logic wins such a layout, so skipping it leaves the solvable ones equally likely.
    """
    for cell in range(len(layout)):
        if layout[cell] != MINE:
            continue
        for step, side in ((1, stride), (-1, stride), (stride, 1), (-stride, 1)):
            other = cell + step
            if layout[other] >= BLANK or other == start:
                continue
            unseen = True
            for end in (cell - step, other + step):
                unseen &= min(layout[end - side], layout[end], layout[end + side]) >= BLANK
            if unseen:
                return True
    return False
