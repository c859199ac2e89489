"""Boxes: frontier cells that touch the same clues, so that only their number of mines matters."""

from typing import NamedTuple

import numpy as np

from sapper.cell import HIDDEN
from sapper.constraints import around, is_clue
from sapper.runtime.arrays import Grid, Ints
from sapper.runtime.jit import kernel

NO_BOX = -1

# A step to a neighbour, as a step in the 5x5 square that holds all the clues of a box.
_SQUARE_STEPS = (-6, -5, -4, -1, 1, 4, 5, 6)
_SQUARE_CENTRE = 12


class Boxes(NamedTuple):
    """Boxes and clues, each with a row that lists the others that it touches."""

    box_of: Ints  # by cell
    size: Ints
    box_cell: Ints  # one of its cells
    box_degree: Ints
    box_clues: Ints
    need: Ints
    free: Ints  # how many hidden cells the clue touches
    clue_degree: Ints
    clue_boxes: Ints
    off_frontier: int  # how many hidden cells touch no clue


@kernel
def find_boxes(grid: Grid, stride: int) -> Boxes:
    """The boxes of a reduced grid."""
    box_of = np.empty(len(grid), np.int32)
    hidden = clues = 0
    for cell in range(len(grid)):
        box_of[cell] = NO_BOX
        hidden += grid[cell] == HIDDEN
    clue_cell, clue_of = np.empty(len(grid), np.int32), np.empty(len(grid), np.int32)
    for cell in range(len(grid)):
        if is_clue(grid[cell]):
            clue_cell[clues], clue_of[cell] = cell, clues
            clues += 1

    most = min(hidden, 8 * clues)
    size, box_cell = np.empty(most, np.int32), np.empty(most, np.int32)
    box_degree, box_clues = np.empty(most, np.int32), np.empty((most, 8), np.int32)
    need, free = np.empty(clues, np.int32), np.empty(clues, np.int32)
    clue_degree, clue_boxes = np.empty(clues, np.int32), np.empty((clues, 8), np.int32)
    for clue in range(clues):
        need[clue], free[clue], clue_degree[clue] = grid[clue_cell[clue]], 0, 0

    signatures = np.empty(most, np.int32)
    steps, boxes = around(stride), 0
    for clue in range(clues):
        # Cells of one box share their first clue, so only this clue's new boxes can match.
        earliest = boxes
        for i in range(8):
            cell = clue_cell[clue] + steps[i]
            if grid[cell] != HIDDEN:
                continue
            free[clue] += 1
            if box_of[cell] != NO_BOX:
                continue
            signature = 0
            for j in range(8):
                touches = int(is_clue(grid[np.uint64(cell + steps[j])]))
                signature |= touches << (_SQUARE_CENTRE + _SQUARE_STEPS[i] + _SQUARE_STEPS[j])
            box = earliest
            while box < boxes and signatures[box] != signature:
                box += 1
            if box == boxes:
                boxes += 1
                signatures[box], size[box], box_cell[box], degree = signature, 0, cell, 0
                for step in steps:
                    if is_clue(grid[cell + step]):
                        other = clue_of[cell + step]
                        box_clues[box, degree], clue_boxes[other, clue_degree[other]] = other, box
                        degree += 1
                        clue_degree[other] += 1
                box_degree[box] = degree
            box_of[cell] = box
            size[box] += 1
            hidden -= 1
    return Boxes(
        box_of,
        size[:boxes],
        box_cell[:boxes],
        box_degree,
        box_clues,
        need,
        free,
        clue_degree,
        clue_boxes,
        hidden,
    )
