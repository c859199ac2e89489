"""The rules: dealing a layout, and opening cells.

A layout is a walled flat grid of MINE and numbers. A view is the same grid as the player sees it.
"""

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.constraints import around, count_around
from sapper.position import walled
from sapper.runtime.arrays import Grid, Longs
from sapper.runtime.jit import kernel
from sapper.runtime.randomness import below


def untouched(width: int, height: int) -> Grid:
    """The view before the first click. Its stride is `width + 2`."""
    return walled(np.full((height, width), HIDDEN, np.int8), 1).ravel()


@kernel
def deal(view: Grid, stride: int, mines: int, start: int, opening: bool, random: Longs) -> Grid:
    """A uniform layout for an untouched view, with no mine at `start` nor, for an `opening`, next to it.

    The caller makes sure that the mines have room.
    """
    layout = view.copy()
    layout[start] = 0
    for step in around(stride):
        if opening and layout[start + step] == HIDDEN:
            layout[start + step] = 0
    cells, free = np.empty(len(view), np.int32), 0
    for cell in range(len(view)):
        cells[free] = cell
        free += layout[cell] == HIDDEN
    for _ in range(mines):
        pick = below(random, free)
        free -= 1
        layout[cells[pick]], cells[pick] = MINE, cells[free]
    write_numbers(layout, stride)
    return layout


@kernel
def write_numbers(layout: Grid, stride: int) -> None:
    """Give each cell that is neither MINE nor wall its number."""
    for cell in range(len(layout)):
        if layout[cell] < BLANK:
            layout[cell] = count_around(layout, stride, cell, MINE)


@kernel
def open_cell(layout: Grid, view: Grid, stride: int, cell: int) -> int:
    """Open a hidden cell, and all around each 0. Returns how many cells opened: none, on a mine."""
    if layout[cell] == MINE:
        return 0
    view[cell] = layout[cell]
    if view[cell]:
        return 1
    zeros = np.empty(len(view), np.int32)
    zeros[0], waiting, opened = cell, 1, 1
    while waiting:
        waiting -= 1
        zero = zeros[waiting]
        for step in around(stride):
            if view[zero + step] == HIDDEN:
                view[zero + step], zeros[waiting] = layout[zero + step], zero + step
                waiting += layout[zero + step] == 0
                opened += 1
    return opened
