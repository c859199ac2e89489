"""Choosing the cell to guess. `/analyze` and self-play both come through here."""

import enum
import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.endgame import best_play
from sapper.advise.layouts import list_layouts
from sapper.advise.regions import label_regions
from sapper.advise.safest import safest_cell
from sapper.advise.search import Search
from sapper.advise.survey import FRONTIER, RISK, UNSURE, survey_of
from sapper.advise.value import DENSE, network_for, rule_of_thumb
from sapper.cell import BLANK, COUNTED, HIDDEN
from sapper.constraints import neighbours, reduce_grid
from sapper.count import FITS, Sweep, quick_count
from sapper.options import FirstClick
from sapper.position import Position
from sapper.runtime.arrays import Floats, Grid, Mask
from sapper.runtime.deadline import Deadline

_SEARCH_CELLS = 2000  # on a grid larger than this, counts cost more and a search makes fewer
_SEALED_CELLS = 40


class Ground(enum.Enum):
    """What a guess rests on."""

    SAFEST = enum.auto()
    ENDGAME = enum.auto()
    SEALED = enum.auto()
    COIN = enum.auto()
    SEARCH = enum.auto()


class Guess(NamedTuple):
    cell: int
    ground: Ground
    wins: int = 0  # of `layouts`, in an endgame or a sealed region
    layouts: int = 0
    progress: float = 0  # in a search, the chance that the cell's number proves another safe


def first_click(width: int, height: int, mines: int | None, rule: FirstClick) -> tuple[int, int]:
    """A corner is likeliest to be a 0. A 0 that is promised opens most a little way in."""
    cells, mines = width * height, mines or 0
    if rule == "safe" or mines > cells - min(width, 3) * min(height, 3):
        return 0, 0
    inset = 3 if min(width, height) >= 12 or mines >= DENSE * cells else 2
    return min(inset, (height - 1) // 2), min(inset, (width - 1) // 2)


def choose_guess(position: Position, chances: Floats, effort: Effort | None, deadline: Deadline) -> Guess:
    """For a position with its proven mines marked and no safe cell. Without `effort`, the safest cell."""
    if effort and position.mines is not None and not deadline.expired:
        cropped = Cropped(position)
        with deadline.stop_flag() as stop:
            guess = _by_search(cropped, position, effort, stop)
        if guess:
            return guess._replace(cell=cropped.outer(guess.cell))
    return Guess(safest_cell(position, chances), Ground.SAFEST)


class Cropped:
    """A position's reduced grid, cut down to its hidden cells and their clues."""

    def __init__(self, position: Position) -> None:
        grid = position.grid.copy()
        self.mines = (position.mines or 0) - reduce_grid(grid, position.stride)
        grid[grid == COUNTED] = BLANK
        rows = grid.reshape(-1, position.stride)
        used = rows != BLANK
        down, across = np.flatnonzero(used.any(axis=1)), np.flatnonzero(used.any(axis=0))
        self.grid: Grid = rows[down[0] - 1 : down[-1] + 2, across[0] - 1 : across[-1] + 2].flatten()
        self.stride = int(across[-1] - across[0] + 3)
        self._origin, self._outer_stride = (down[0] - 1) * position.stride + across[0] - 1, position.stride

    def outer(self, cell: int) -> int:
        row, col = divmod(cell, self.stride)
        return int(self._origin + row * self._outer_stride + col)


def _by_search(cropped: Cropped, position: Position, effort: Effort, stop: Mask) -> Guess | None:
    grid, stride, mines = cropped.grid, cropped.stride, cropped.mines
    chances = np.empty(len(grid))
    outcome, log_layouts = quick_count(grid, stride, mines, chances)
    if outcome != FITS:
        return None
    if guess := play_exactly(grid, stride, mines, log_layouts, effort, stop):
        return guess
    if effort.sealed_regions and (guess := _in_sealed_region(grid, stride, chances, effort, stop)):
        return guess
    if len(grid) > _SEARCH_CELLS:
        width = max(4, effort.shortlist.width * _SEARCH_CELLS // len(grid))
        effort = replace(effort, shortlist=effort.shortlist._replace(width=width), finalists=1)
    cells = position.crop(position.grid).size
    network = network_for(cells, position.mines or 0) if effort.fitted else rule_of_thumb()
    pick = Search(grid, stride, mines, effort, network, stop).pick()
    return pick and Guess(pick.cell, Ground.COIN if pick.coin else Ground.SEARCH, progress=pick.progress)


def play_exactly(
    grid: Grid, stride: int, mines: int, log_layouts: float, effort: Effort, stop: Mask
) -> Guess | None:
    layouts = round(math.exp(min(log_layouts, 30)))
    if (
        layouts > effort.endgame_layouts
        or layouts * np.count_nonzero(grid == HIDDEN) > 200 * effort.endgame_layouts
    ):
        return None
    listed = list_layouts(grid, stride, mines, layouts)
    if listed and (play := best_play(listed[1], effort.endgame_work, stop)):
        return Guess(int(listed[0][play.column]), Ground.ENDGAME, play.wins, layouts)
    return None


def _in_sealed_region(grid: Grid, stride: int, chances: Floats, effort: Effort, stop: Mask) -> Guess | None:
    """A region whose clues fix its number of mines is a game of its own, which can be played exactly."""
    survey = survey_of(grid, stride, chances)
    labels, _ = label_regions(grid, stride, survey)
    sizes, frontier, mines = (np.bincount(labels + 1, survey[row])[1:] for row in (UNSURE, FRONTIER, RISK))
    for region in np.flatnonzero(
        (sizes == frontier) & (sizes <= _SEALED_CELLS) & (abs(mines - mines.round()) < 1e-9)
    ):
        cells = np.flatnonzero(labels == region)
        near, alone = neighbours(cells, stride), np.full(len(grid), BLANK, np.int8)
        alone[near], alone[cells] = grid[near], HIDDEN
        sweep = Sweep.quick(alone, stride)
        if sweep and len(sweep.totals.root) == 1:
            guess = play_exactly(alone, stride, sweep.totals.fewest, sweep.log_layouts, effort, stop)
            if guess:
                return guess._replace(ground=Ground.SEALED)
    return None
