"""Looks ahead: at every candidate by one click, and at those that are close by more."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.expand import NO_CLICK, Expansion, Shortlist, expand
from sapper.advise.subgame import Subgame
from sapper.advise.tree import search_deeper
from sapper.advise.value import Network
from sapper.runtime.arrays import Mask

_NO_PATH = np.empty(0, np.int32)
_FIXED_CELLS = 60  # a count costs about as much as this many more hidden cells would
_MANY_CELLS = 2000  # with more left than this, fewer candidates are tried, and by one click alone
_USUAL_DENSITY = 0.22


class Pick(NamedTuple):
    cell: int
    fifty_fifty: bool  # whether it is an unavoidable one
    win_chances: dict[int, float]  # of each cell that was tried; none is above the pick's


class Search:
    def __init__(self, game: Subgame, effort: Effort, network: Network, stop: Mask) -> None:
        self._game, self._effort, self._network, self._stop = game, _scaled(effort, game), network, stop

    def one_click(self, cells: Sequence[int] = ()) -> Expansion:
        """Try these cells, or without any the shortlist."""
        (system, pairs, _), given = self._game, np.array(cells, np.int32)
        return expand(system, pairs, _NO_PATH, self._effort.shortlist, given, self._network, self._stop)

    def pick(self) -> Pick | None:
        """None if every candidate is dead or could not be counted."""
        (system, pairs, _), effort, first = self._game, self._effort, self.one_click()
        if first.best == NO_CLICK:
            return None
        scores, best = search_deeper(
            system,
            pairs,
            first,
            effort.later_shortlist,
            effort.search_work,
            effort.doubt,
            self._network,
            self._stop,
        )
        wins = np.minimum(np.where(first.scores > 0, scores, first.win_chances), scores[best])
        by_cell = dict(zip(first.cells.tolist(), wins.tolist(), strict=True))
        return Pick(int(first.cells[best]), first.fifty_fifty, by_cell)


def _scaled(effort: Effort, game: Subgame) -> Effort:
    """Counts cost more on a larger board. On a denser one, a cell's promise says less about its worth."""
    cells = max(len(game.cells), 1)
    slack = max(1.0, game.system.mines / cells / _USUAL_DENSITY) ** 2.5

    def scaled(shortlist: Shortlist) -> Shortlist:
        width = min(shortlist.width, max(4, shortlist.width * _MANY_CELLS // cells))
        return shortlist._replace(width=width, least_promise=round(shortlist.least_promise**slack, 3))

    return replace(
        effort,
        shortlist=scaled(effort.shortlist),
        later_shortlist=scaled(effort.later_shortlist),
        search_work=effort.search_work * _FIXED_CELLS // (_FIXED_CELLS + cells)
        if cells <= _MANY_CELLS
        else 0,
    )
