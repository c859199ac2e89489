"""Finds regions: hidden cells that can teach each other something. Only the total links two regions.

Unlike a component, a region takes in the clues that its cells have yet to show.
"""

import numpy as np

from sapper.advise.survey import Survey
from sapper.runtime.arrays import Ints
from sapper.runtime.jit import inner_loop, kernel
from sapper.runtime.table import row
from sapper.system.system import System

NO_REGION = -1


@kernel
def label_regions(system: System, survey: Survey) -> tuple[Ints, int]:
    """Each unsure or safe cell's region in a subgame, and the number of regions."""
    parent = np.empty(len(system.value), np.int32)
    return parent, _label(system, survey, parent)


@inner_loop
def _label(system: System, survey: Survey, parent: Ints) -> int:
    """By union-find, in which a cell's parent always comes before it."""
    for cell in range(len(parent)):
        parent[cell] = cell if survey.unsure[cell] + survey.safe[cell] else NO_REGION
    for cell in range(len(parent)):
        if parent[cell] == NO_REGION:
            continue
        for other in row(system.scopes, cell):
            if other > cell:
                break
            if parent[other] != NO_REGION and parent[other] != parent[cell]:
                _join(parent, cell, other)
    for clue in range(len(system.free)):
        if system.free[clue]:
            last = NO_REGION
            for other in row(system.scopes, clue):
                if survey.unsure[other]:
                    if last != NO_REGION:
                        _join(parent, last, other)
                    last = other
    regions = 0
    for cell in range(len(parent)):
        if parent[cell] == cell:
            parent[cell] = regions
            regions += 1
        elif parent[cell] != NO_REGION:
            parent[cell] = parent[parent[cell]]
    return regions


@inner_loop
def _join(parent: Ints, a: int, b: int) -> None:
    root_a, root_b = parent[a], parent[b]
    while parent[root_a] != root_a:
        root_a = parent[root_a]
    while parent[root_b] != root_b:
        root_b = parent[root_b]
    parent[root_a] = parent[root_b] = parent[a] = parent[b] = min(root_a, root_b)
