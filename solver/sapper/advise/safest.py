"""The safest cell, with no search."""

import numpy as np

from sapper.advise.survey import FRONTIER_NEAR, QUIET, UNSURE_NEAR, looks_dead, survey_of
from sapper.cell import HIDDEN
from sapper.position import Position
from sapper.runtime.arrays import Floats, Longs
from sapper.runtime.jit import kernel

_TIED = 1e-12


def safest_cell(position: Position, chances: Floats) -> int:
    risks = np.full(len(chances), np.inf)
    position.crop(risks)[:] = position.crop(np.where(position.grid == HIDDEN, chances, np.inf))
    tied = np.flatnonzero(risks <= risks.min() + _TIED)
    return _most_telling(survey_of(position.grid, position.stride, chances), tied)


@kernel
def _most_telling(survey: Floats, cells: Longs) -> int:
    """Not dead, then adding the fewest cells to the frontier, then the likeliest to show no new mine."""
    best, lowest = 0, np.inf
    for cell in cells:
        added = survey[UNSURE_NEAR, cell] - survey[FRONTIER_NEAR, cell]
        rank = np.rint((10 * looks_dead(survey, cell) + added - survey[QUIET, cell]) * 1e9)
        if rank < lowest:
            best, lowest = cell, rank
    return best
