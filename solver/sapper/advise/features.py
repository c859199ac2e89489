"""Turns each region of a position into the numbers from which its chance of being won is judged.

The fitted weights depend on every line here and in `tallies.py` and `progress.py`: after a change, run
scripts/value/train.py again.
"""

import numpy as np

from sapper.advise.fifty_fifty import find_fifty_fifties
from sapper.advise.progress import estimate_progress
from sapper.advise.regions import label_regions
from sapper.advise.survey import Survey, is_whole
from sapper.advise.tallies import (
    ANY_PROGRESS,
    FRONTIER,
    FRONTIER_BY_DEPTH,
    FRONTIER_DOUBT,
    FRONTIER_MINES,
    GUESSES,
    LIVE,
    LOSSES,
    OFF,
    SAFE_BY_NEIGHBOURS,
    TALLIES,
    tally_cells,
    tally_clues,
)
from sapper.runtime.arrays import Floats, Ints
from sapper.runtime.jit import inner_loop, kernel
from sapper.system.system import System

# The groups that follow the tallies.
NEXT_GUESS = TALLIES  # the two best safeties on the board if it needs a guess, shared among the regions
_BOARD = NEXT_GUESS + 2
LOG_LOG_LAYOUTS = _BOARD + 3
_REGION = _BOARD + 11
_NEEDED_GUESSES = _REGION + 16  # the region's guesses, by the chance that it needs one soon
FEATURES = _NEEDED_GUESSES + LOSSES - GUESSES

_LEAST_SAFETY = 0.4


@kernel
def describe(system: System, pairs: Ints, survey: Survey, log_layouts: float) -> Floats:
    """A row of features for each region of a subgame that has an unsure cell."""
    labels, regions = label_regions(system, survey)
    out = np.zeros((regions + 1, FEATURES), np.float64)
    found, progress = find_fifty_fifties(system, pairs, survey)[0], estimate_progress(system, survey)
    off_risk = tally_cells(survey, found, progress, labels, out)
    tally_clues(system, survey, labels, out)
    kept = 0
    for region in range(regions):
        if out[region, FRONTIER] + out[region, OFF]:
            for i in range(TALLIES if kept < region else 0):
                out[kept, i] = out[region, i]
            kept += 1
    _describe_board(out[:kept], off_risk, log_layouts)
    for region in range(kept):
        _describe_region(out[region], off_risk)
    return out[:kept]


@inner_loop
def _describe_board(out: Floats, off_risk: float, log_layouts: float) -> None:
    """What each region must know of the others, with which it shares the total."""
    cells = off = live = 0.0
    first = second = _LEAST_SAFETY
    for region in out:
        cells, off, live = cells + region[FRONTIER] + region[OFF], off + region[OFF], live + region[LIVE]
        second = max(second, min(first, region[GUESSES]), region[GUESSES + 1])
        first = max(first, region[GUESSES])
    guesses = (0.0, 0.0) if live else (np.log(first), np.log(second))
    board = (
        1.0 if live else 0.0,
        off_risk,
        np.log1p(cells),
        np.log1p(log_layouts),
        1 / (1 + log_layouts),
        1 / (1 + off * off_risk),
        1 / (1 + off * (1 - off_risk)),
        1 / max(len(out), 1),
    )
    for region in out:
        region[NEXT_GUESS], region[NEXT_GUESS + 1] = guesses[0] / len(out), guesses[1] / len(out)
        for i in range(8):
            region[_BOARD + i] = board[i]
        region[_BOARD + 8] = np.log1p(cells - region[FRONTIER] - region[OFF])
        region[_BOARD + 9] = np.log1p(off - region[OFF])
        region[_BOARD + 10] = live > region[LIVE]


@inner_loop
def _describe_region(region: Floats, off_risk: float) -> None:
    frontier, off, live = region[FRONTIER], region[OFF], region[LIVE]
    cells, mines = frontier + off, region[FRONTIER_MINES] + off * off_risk
    sizes = (
        np.log1p(cells),
        np.log1p(off),
        np.log1p(frontier),
        np.log1p(region[FRONTIER_DOUBT] + off * off_risk * (1 - off_risk)),
        1 / (1 + cells),
        mines / cells,
        off * off_risk,
        off * off_risk**3,
        off * off_risk**5,
        0.0 if off else abs(mines - np.rint(mines)),
        1.0 if not off and is_whole(mines) else 0.0,  # then the total cannot settle it
        0.0 if off else 1.0,
    )
    for i in range(12):
        region[_REGION + i] = sizes[i]
    for count in range(4):
        region[_REGION + 12 + count] = live == count
    region[LIVE] = np.log1p(live)
    for i in range(SAFE_BY_NEIGHBOURS - 1, FRONTIER_BY_DEPTH):  # each further safe cell adds less
        region[i] /= 1 + region[i] / 2
    for i in range(GUESSES, LOSSES):
        region[i] = np.log(max(region[i], _LEAST_SAFETY))
        region[_NEEDED_GUESSES + i - GUESSES] = region[i] * (0.7 * (1 - region[ANY_PROGRESS]) if live else 1)
