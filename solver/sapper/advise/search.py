"""Looking ahead: every candidate by one click, and the few that are close by several."""

from typing import NamedTuple

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.expand import CHANCE, NO_CLICK, PROGRESS, VALUE, Expansion, expand
from sapper.advise.value import Network
from sapper.cell import HIDDEN
from sapper.runtime.arrays import Floats, Grid, Mask

_DIGITS = 9  # scores that agree this far are tied, whatever a machine's last bits are


class Pick(NamedTuple):
    cell: int
    coin: bool  # whether it is an unavoidable 50/50
    progress: float  # the chance, if the cell is safe, that its number proves a cell safe


class Search:
    """On a search position with `mines` in all, which it changes and puts back."""

    def __init__(
        self, grid: Grid, stride: int, mines: int, effort: Effort, network: Network, stop: Mask
    ) -> None:
        self._grid, self._stride, self._mines = grid, stride, mines
        self._effort, self._network, self._stop = effort, network, stop
        self._later = effort.shortlist._replace(width=min(effort.later_width, effort.shortlist.width))
        self._seen: dict[tuple[int, ...], Expansion] = {}
        self._work = 0

    def pick(self) -> Pick | None:
        """None if every candidate is dead or could not be counted."""
        effort = self._effort
        first = expand(self._grid, self._stride, self._mines, effort.shortlist, self._network, self._stop)
        if first.best == NO_CLICK:
            return None
        scores = _relative(first.scores)
        finalists = [
            i for i in np.argsort(-scores, kind="stable")[: effort.finalists] if scores[i] > 1 - effort.margin
        ]
        # Each round goes deeper for all finalists alike, and counts only if it is finished.
        reach = 0.5
        while len(finalists) > 1 and reach > effort.least_reach:
            reach = max(reach / 3, effort.least_reach)
            deeper = np.array([self._score(first, i, 1.0, reach, ()) for i in finalists])
            if self._work > effort.search_work or self._stop[0]:
                break
            scores = _relative(deeper)
            finalists = [
                finalists[i] for i in np.argsort(-scores, kind="stable") if scores[i] > 1 - effort.margin / 2
            ]
        best = finalists[0] if finalists else first.best
        table = first.tables[best]
        return Pick(
            int(first.cells[best]), first.coin, float(table[CHANCE] @ table[PROGRESS] / table[CHANCE].sum())
        )

    def _score(
        self, clicks: Expansion, click: int, reach: float, least: float, path: tuple[int, ...]
    ) -> float:
        """A click's chance of a win, with its likely outcomes searched in turn."""
        cell, score = int(clicks.cells[click]), float(clicks.scores[click])
        table = clicks.tables[click].tolist()
        for number, (chance, value) in enumerate(zip(table[CHANCE], table[VALUE], strict=True)):
            if reach * chance < least or value == 1:
                continue
            self._grid[cell] = number
            further = (*path, cell, number)
            if (onward := self._expand(further)) and onward.best != NO_CLICK:
                score += chance * (self._score(onward, onward.best, reach * chance, least, further) - value)
            self._grid[cell] = HIDDEN
        return score

    def _expand(self, path: tuple[int, ...]) -> Expansion | None:
        if path not in self._seen and self._work <= self._effort.search_work:
            self._seen[path] = expand(
                self._grid, self._stride, self._mines, self._later, self._network, self._stop
            )
            self._work += self._seen[path].work
        return self._seen.get(path)


def _relative(scores: Floats) -> Floats:
    return np.round(scores / float(scores.max()), _DIGITS)
