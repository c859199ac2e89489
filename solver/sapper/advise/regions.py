"""Regions: hidden cells that can teach each other something. Only the total links two regions."""

import numpy as np

from sapper.advise.survey import SAFE, UNSURE, UNSURE_NEAR
from sapper.constraints import around, is_clue
from sapper.runtime.arrays import Floats, Grid, Ints
from sapper.runtime.jit import kernel, subkernel

NO_REGION = -1


@kernel
def label_regions(grid: Grid, stride: int, survey: Floats) -> tuple[Ints, int]:
    """Each unsure or safe cell's region, and the number of regions."""
    parent = np.empty(len(grid), np.int32)
    for cell in range(len(grid)):
        parent[cell] = cell if survey[UNSURE, cell] + survey[SAFE, cell] else NO_REGION
    for cell in range(stride + 1, len(grid) - stride - 1):
        if parent[cell] == NO_REGION:
            continue
        if parent[cell - stride] != NO_REGION:
            # The cell above already touches the other earlier neighbours.
            parent[cell] = parent[cell - stride]
            continue
        for step in (-stride - 1, -stride + 1, -1):
            if parent[cell + step] != NO_REGION:
                _join(parent, cell, cell + step)
    for clue in range(len(grid)):
        if is_clue(grid[clue]) and survey[UNSURE_NEAR, clue]:
            last = NO_REGION
            for step in around(stride):
                if survey[UNSURE, clue + step]:
                    if last != NO_REGION:
                        _join(parent, last, clue + step)
                    last = clue + step
    regions = 0
    for cell in range(len(grid)):
        # A parent always comes earlier, so it already holds its label.
        if parent[cell] == cell:
            parent[cell] = regions
            regions += 1
        elif parent[cell] != NO_REGION:
            parent[cell] = parent[parent[cell]]
    return parent, regions


@subkernel
def _join(parent: Ints, a: int, b: int) -> None:
    while parent[a] != a:
        a = parent[a]
    while parent[b] != b:
        b = parent[b]
    parent[max(a, b)] = min(a, b)
