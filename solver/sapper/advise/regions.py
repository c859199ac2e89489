"""Finds regions: hidden cells that can teach each other something. Only the total links two regions.

Unlike a component, a region takes in the clues that its cells have yet to show.
"""

import numpy as np

from sapper.advise.survey import Survey, is_whole, survey_of
from sapper.runtime.arrays import Floats, Ints, Mask
from sapper.runtime.jit import inner_loop, kernel, subkernel
from sapper.runtime.table import row
from sapper.system.system import System

NO_REGION = -1


@subkernel
def label_regions(system: System, survey: Survey) -> tuple[Ints, int]:
    """Each unsure or safe cell's region in a subgame, and the number of regions."""
    parent = np.empty(len(system.value), np.int32)
    return parent, _label(system, survey, parent)


@kernel
def sealed_regions(system: System, chances: Floats, most_cells: int) -> tuple[Ints, Mask]:
    """Each cell's region, and which are small, all on the frontier, and seem to have a fixed total."""
    survey = survey_of(system, chances)
    labels, regions = label_regions(system, survey)
    frontier, mines, sealed = (
        np.zeros(regions, np.float64),
        np.zeros(regions, np.float64),
        np.zeros(regions, np.bool_),
    )
    for cell in range(len(labels)):
        if labels[cell] != NO_REGION:
            frontier[labels[cell]] += 1 if survey.frontier[cell] else np.inf
            mines[labels[cell]] += survey.risk[cell]
    for region in range(regions):
        sealed[region] = frontier[region] <= most_cells and is_whole(mines[region])
    return labels, sealed


@inner_loop
def _label(system: System, survey: Survey, parent: Ints) -> int:
    """By union-find, in which a cell's parent always comes before it."""
    for cell in range(len(parent)):
        root = parent[cell] = cell if survey.unsure[cell] + survey.safe[cell] else NO_REGION
        if root != NO_REGION:
            for other in row(system.scopes, cell):
                if other > cell:
                    break
                if parent[other] != root and parent[other] != NO_REGION:
                    root = parent[other] = _join(parent, root, parent[other])
    for clue in range(len(system.free)):
        if system.free[clue]:
            root = NO_REGION
            for other in row(system.scopes, clue):
                if survey.unsure[other] and parent[other] != root:
                    root = _join(parent, other if root == NO_REGION else root, other)
    regions = 0
    for cell in range(len(parent)):
        if parent[cell] == cell:
            parent[cell] = regions
            regions += 1
        elif parent[cell] != NO_REGION:
            parent[cell] = parent[np.uint64(parent[cell])]
    return regions


@inner_loop
def _join(parent: Ints, a: int, b: int) -> int:
    """Returns the root of both."""
    while parent[np.uint64(a)] != a:
        a = parent[np.uint64(a)]
    while parent[np.uint64(b)] != b:
        b = parent[np.uint64(b)]
    parent[np.uint64(max(a, b))] = min(a, b)
    return min(a, b)
