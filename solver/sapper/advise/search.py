"""Looks ahead: at every candidate by one click, and at the few that are close by several."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.expand import NO_CLICK, Expansion, Shortlist, expand
from sapper.advise.subgame import Subgame
from sapper.advise.value import Network
from sapper.runtime.arrays import Floats, Mask

_DIGITS = 9  # scores that agree this far are tied, whatever a machine's last bits are


class Pick(NamedTuple):
    cell: int
    fifty_fifty: bool  # whether it is an unavoidable one
    win_chances: dict[int, float]  # of each cell that was tried; none is above the pick's


class Search:
    def __init__(self, game: Subgame, effort: Effort, network: Network, stop: Mask) -> None:
        self._game, self._effort, self._network, self._stop = game, effort, network, stop
        self._later = effort.shortlist._replace(width=min(effort.later_width, effort.shortlist.width))
        self._seen: dict[tuple[int, ...], Expansion] = {}
        self._work = 0

    def one_click(self, cells: Sequence[int] = ()) -> Expansion:
        """Try these cells, or without any the shortlist."""
        return self._expand((), self._effort.shortlist, cells)

    def pick(self) -> Pick | None:
        """None if every candidate is dead or could not be counted."""
        effort, first = self._effort, self.one_click()
        if first.best == NO_CLICK:
            return None
        scores, top = _relative(first.scores), first.scores.max()
        wins = np.minimum(first.win_chances, top)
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
            wins[finalists] = top * scores
            finalists = [
                finalists[i] for i in np.argsort(-scores, kind="stable") if scores[i] > 1 - effort.margin / 2
            ]
        best = finalists[0] if finalists else first.best
        return Pick(
            int(first.cells[best]),
            first.fifty_fifty,
            dict(zip(first.cells.tolist(), wins.tolist(), strict=True)),
        )

    def _score(
        self, clicks: Expansion, click: int, reach: float, least: float, path: tuple[int, ...]
    ) -> float:
        """A click's chance of a win, with each outcome searched in turn that has a chance of `least`."""
        cell, score = int(clicks.cells[click]), float(clicks.scores[click])
        outcomes = zip(clicks.chances[click].tolist(), clicks.values[click].tolist(), strict=True)
        for number, (chance, value) in enumerate(outcomes):
            if reach * chance < least or value == 1:
                continue
            further = (*path, cell, number)
            if further not in self._seen and self._work <= self._effort.search_work:
                self._seen[further] = self._expand(further, self._later)
                self._work += self._seen[further].work
            if (onward := self._seen.get(further)) and onward.best != NO_CLICK:
                score += chance * (self._score(onward, onward.best, reach * chance, least, further) - value)
        return score

    def _expand(self, path: Sequence[int], shortlist: Shortlist, cells: Sequence[int] = ()) -> Expansion:
        return expand(
            self._game.system,
            self._game.pairs,
            np.array(path, np.int32),
            shortlist,
            np.array(cells, np.int32),
            self._network,
            self._stop,
        )


def _relative(scores: Floats) -> Floats:
    return np.round(scores / float(scores.max()), _DIGITS)
