"""Finds the chance of a win after each move in a position: exactly in an endgame, and else by search."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.endgame import Endgame
from sapper.advise.fifty_fifty import in_fifty_fifty
from sapper.advise.guess import Basis, Guess, search_in
from sapper.advise.subgame import subgame_of
from sapper.advise.value import fitted_network
from sapper.count import FITS, quick_count
from sapper.runtime.arrays import Mask
from sapper.system.position import Position


class Prospects:
    """For a position with a total and its proven mines marked. `guess` is the advised one, if one is needed.

    Cells go by their numbers on the board. A chance is None where the count does not fit or time runs out.
    """

    def __init__(self, position: Position, guess: Guess | None, effort: Effort, stop: Mask) -> None:
        self._game = game = subgame_of(position)
        self._guess, self._search = guess, search_in(position, game, effort, stop)
        self._risks = np.empty(len(game.cells))
        outcome, self._log_layouts = quick_count(game.system, self._risks)
        self._counted = outcome == FITS
        # An endgame that was too much work when the guess was chosen is so still.
        tried = guess is not None and guess.basis is not Basis.ENDGAME
        endgame = (
            Endgame.of(game.system, self._log_layouts, effort, stop) if self._counted and not tried else None
        )
        self._play = endgame and endgame.best_play()
        self._endgame = endgame if self._play else None
        self.fitted = effort.fitted and fitted_network(position.topology, position.mines or 0) is not None
        """Whether estimates are chances of a win. By the rule of thumb they only compare moves."""

    @property
    def exact(self) -> bool:
        return self._endgame is not None

    @cached_property
    def best(self) -> float | None:
        """The chance of a win with the best move."""
        if self._endgame and self._play:
            return self._play.wins / self._endgame.layouts
        if self._counted and self._log_layouts < 0.1:
            return 1.0
        return max((win for win in self._tried.values() if not math.isnan(win)), default=None)

    def promising(self) -> list[int]:
        """The cells that may be among the best: all of them in an endgame."""
        cells: list[int] = self._game.cells[slice(None) if self.exact else list(self._tried)].tolist()
        return cells

    def after(self, cells: Sequence[int]) -> tuple[float | None, bool]:
        """The chance of a win by opening these cells at once, and whether it is exact.

        For several unproven cells, an estimate is that of the worst, before the risk of the others.
        """
        own = [cell for cell in self._game.cells.searchsorted(cells).tolist() if self._risks[cell] > 0]
        if self.best is None or not own:
            return self.best, self.exact
        if self._endgame and (wins := self._endgame.wins_after(own)) is not None:
            return wins / self._endgame.layouts, True
        wins_by_cell = [self._estimate(cell, self.best) for cell in own]
        return None if any(map(math.isnan, wins_by_cell)) else min(wins_by_cell), False

    def _estimate(self, cell: int, best: float) -> float:
        # The risk of an unavoidable 50/50 is owed anyway, so taking it at any time costs nothing.
        if self._fifty_fifty[cell] or (self._guess and self._game.cells[cell] == self._guess.cell):
            return best
        win = (
            self._tried[cell] if cell in self._tried else float(self._search.one_click([cell]).win_chances[0])
        )
        return min(win, best)

    @cached_property
    def _tried(self) -> dict[int, float]:
        if self._guess and self._guess.win_chances:
            return dict(self._guess.win_chances)
        clicks = self._search.one_click()
        return dict(zip(clicks.cells.tolist(), clicks.win_chances.tolist(), strict=True))

    @cached_property
    def _fifty_fifty(self) -> Mask:
        return in_fifty_fifty(self._game.system, self._game.pairs, self._risks) > 0
