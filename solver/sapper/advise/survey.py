"""What lies around each cell of a counted position: the raw material for ranking and judging guesses.

A search position is a reduced grid to which clicks have added clues, and which is not reduced again.
So a HIDDEN cell may have a chance of 0 or 1; it is *unsure* if it has neither.
"""

import numpy as np

from sapper.cell import HIDDEN
from sapper.constraints import around, is_clue
from sapper.runtime.arrays import Floats, Grid
from sapper.runtime.jit import kernel, subkernel

# The rows of a survey. First what each cell is:
UNSURE, RISK, FRONTIER, SAFE = 0, 1, 2, 3
BLIND = 4  # the chance that it never shows a number
# Then the sums of the first four over each cell's neighbours:
UNSURE_NEAR, RISK_NEAR, FRONTIER_NEAR, SAFE_NEAR = 5, 6, 7, 8
QUIET = 9  # roughly the chance that no unsure neighbour is a mine
ROWS = 10

_ROUNDING = 1e-9


@kernel
def take_survey(grid: Grid, stride: int, chances: Floats, survey: Floats) -> None:
    """Fill in a survey, which must have started as zeros."""
    for cell in range(len(grid)):
        hidden, chance = grid[cell] == HIDDEN, chances[cell]
        unsure = hidden & (chance > 0) & (chance < 1)
        survey[UNSURE, cell] = unsure
        survey[RISK, cell] = chance if unsure else 0.0
    for cell in range(len(grid)):
        hidden, clue = grid[cell] == HIDDEN, is_clue(grid[cell])
        survey[SAFE, cell] = hidden & (chances[cell] == 0)
        survey[BLIND, cell] = chances[cell] if hidden else 1.0 - clue
    for cell in range(stride + 1, len(grid) - stride - 1):
        touches = False
        for step in around(stride):
            touches |= is_clue(grid[np.uint64(cell + step)])
        survey[FRONTIER, np.uint64(cell)] = survey[UNSURE, np.uint64(cell)] * touches
    for row in range(BLIND):
        source, sums = survey[row], survey[UNSURE_NEAR + row]
        for cell in range(stride + 1, len(grid) - stride - 1):
            total = 0.0
            for step in around(stride):
                total += source[np.uint64(cell + step)]
            sums[np.uint64(cell)] = total
    risk, quiet = survey[RISK], survey[QUIET]
    for cell in range(stride + 1, len(grid) - stride - 1):
        product = 1.0
        for step in around(stride):
            product *= 1 - risk[np.uint64(cell + step)]
        quiet[np.uint64(cell)] = product


@subkernel
def is_whole(mines: float) -> bool:
    """Whether an expected number of mines is whole, which nearly always means that it is fixed."""
    return bool(abs(mines - np.rint(mines)) < _ROUNDING)


@subkernel
def looks_dead(survey: Floats, cell: int) -> bool:
    """Whether the cell seems to show the same number whenever it is safe, and so to teach nothing."""
    near = survey[RISK_NEAR, cell]
    if survey[FRONTIER_NEAR, cell] < survey[UNSURE_NEAR, cell]:
        return False
    return is_whole(near) or is_whole(near + survey[RISK, cell])


def survey_of(grid: Grid, stride: int, chances: Floats) -> Floats:
    survey = np.zeros((ROWS, len(grid)))
    take_survey(grid, stride, chances, survey)
    return survey
