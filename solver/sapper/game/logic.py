"""Playing every move that logic gives, until the game is won or a guess is needed."""

from sapper.cell import BLANK, COUNTED, HIDDEN, MINE
from sapper.constraints import count_around, reduce_grid
from sapper.count import FITS, quick_count
from sapper.game.rules import open_cell
from sapper.runtime.arrays import Floats, Grid
from sapper.runtime.jit import kernel, subkernel

WON, STUCK, UNCOUNTED, LOST = 0, 1, 2, 3


@kernel
def play_logic(layout: Grid, view: Grid, stride: int, mines: int, chances: Floats) -> int:
    """Open proven safe cells in `view` until there are none, and mark proven mines there as MINE.

    Ends WON, or STUCK with each cell's chance in `chances`, or UNCOUNTED where the quick count does not
    fit. LOST would mean that a proof was wrong. Only `open_cell` looks at the layout.
    """
    known = view.copy()
    while True:
        found = reduce_grid(known, stride)
        opened = _open_safe_cells(layout, view, known, stride)
        if opened < 0:
            return LOST
        if opened:
            continue
        if quick_count(known, stride, mines - found, chances)[0] != FITS:
            return UNCOUNTED
        safe = unsure = 0
        for cell in range(len(known)):
            if known[cell] != HIDDEN:
                continue
            if chances[cell] == 0:
                known[cell] = BLANK
                safe += 1
            elif chances[cell] == 1:
                known[cell] = view[cell] = MINE
            else:
                unsure += 1
        if not safe:
            return STUCK if unsure else WON


@subkernel
def _open_safe_cells(layout: Grid, view: Grid, known: Grid, stride: int) -> int:
    """Play what the reduced grid `known` has proven, and write the new clues into it. Negative on a mine."""
    before, opened = view.copy(), 0
    for cell in range(len(view)):
        if view[cell] == HIDDEN and known[cell] != HIDDEN:
            if known[cell] == COUNTED:
                view[cell] = MINE
            elif open_cell(layout, view, stride, cell):
                opened += 1
            else:
                return -1
    for cell in range(len(view) if opened else 0):
        if view[cell] != before[cell] and view[cell] != MINE:
            known[cell] = view[cell] - count_around(known, stride, cell, COUNTED)
    return opened
