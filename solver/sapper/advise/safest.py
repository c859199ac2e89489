"""Picks the safest cell, with no search."""

import numpy as np

from sapper.advise.survey import looks_dead, survey_of
from sapper.cell import HIDDEN
from sapper.runtime.arrays import Floats, Mask
from sapper.runtime.jit import kernel
from sapper.system.system import System

_TIED = 1e-12


@kernel
def safest_cell(system: System, chances: Floats, allowed: Mask) -> int:
    """Of equals: not dead, then adding least to the frontier, then the likeliest to show no new mine."""
    least = np.inf
    for cell in range(len(chances)):
        if allowed[cell] and system.value[cell] == HIDDEN:
            least = min(least, chances[cell])
    survey, best, lowest = survey_of(system, chances), 0, np.inf
    for cell in range(len(chances)):
        if allowed[cell] and system.value[cell] == HIDDEN and chances[cell] <= least + _TIED:
            added = survey.unsure_near[cell] - survey.frontier_near[cell]
            rank = np.rint((10 * looks_dead(survey, cell) + added - survey.opening[cell]) * 1e9)
            if rank < lowest:
                best, lowest = cell, rank
    return best
