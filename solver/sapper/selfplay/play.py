"""One seeded game, played from the visible board alone by the code behind `/analyze`."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sapper.advise.effort import LOOKAHEAD, Effort
from sapper.advise.guess import Guess, choose_guess, first_click
from sapper.analysis import run
from sapper.board import Board
from sapper.cell import BLANK, HIDDEN, MINE, Cell
from sapper.game.logic import LOST, UNCOUNTED, WON, play_logic
from sapper.game.rules import deal, open_cell, untouched
from sapper.options import FirstClick, Options, Strategy
from sapper.position import Position
from sapper.result import Analysis
from sapper.runtime.arrays import Floats, Grid
from sapper.runtime.deadline import Deadline
from sapper.runtime.randomness import stream
from sapper.solve import solve

_EARLY = 30  # open cells; positions with so few come up again and again
_REMEMBERED_CELLS = 1000
_REMEMBERED_GUESSES = 60_000
_remembered: dict[tuple[bytes, int, int | None, Effort | None], Guess] = {}


@dataclass(frozen=True)
class Series:
    """The kind of game, and the seed from which game N is dealt."""

    width: int
    height: int
    mines: int
    first_click: FirstClick
    seed: int

    @property
    def stride(self) -> int:
        return self.width + 2

    def start(self, game: int) -> tuple[Grid, Grid]:
        """The layout, and the view after the first click."""
        view = untouched(self.width, self.height)
        row, col = first_click(self.width, self.height, self.mines, self.first_click)
        cell = Position(view, self.stride).index(Cell(row, col))
        layout = deal(
            view, self.stride, self.mines, cell, self.first_click == "opening", stream(self.seed, game)
        )
        open_cell(layout, view, self.stride, cell)
        return layout, view


class Turn(NamedTuple):
    """A position in which logic has ended, and the guess made there. Its arrays change with the next turn."""

    position: Position
    chances: Floats
    guess: Guess
    safe: bool


class FalseProofError(RuntimeError):
    """A cell that was called safe was a mine. This must never happen."""


def turns(series: Series, layout: Grid, view: Grid, effort: Effort | None) -> Iterator[Turn]:
    """Play a game out in `view`. It is won unless the last turn is not `safe`."""
    position, chances = Position(view, series.stride, mines=series.mines), np.empty(len(view))
    while (exact := _play_proofs(layout, position, chances)) is not None:
        if not exact:
            guess = choose_guess(position, chances, None, Deadline())
        elif len(view) <= _REMEMBERED_CELLS and np.count_nonzero(position.crop(view) != HIDDEN) <= _EARLY:
            guess = _early_guess(position, chances, effort)
        else:
            guess = choose_guess(position, chances, effort, Deadline())
        yield Turn(position, chances, guess, bool(layout[guess.cell] != MINE))
        if not open_cell(layout, view, series.stride, guess.cell):
            return


def _play_proofs(layout: Grid, position: Position, chances: Floats) -> bool | None:
    """Open all that is proven safe. Returns whether `chances` is exact then, or None if the game is won."""
    view, stride = position.grid, position.stride
    while (outcome := play_logic(layout, view, stride, position.mines or 0, chances)) == UNCOUNTED:
        solution = solve(position, Options(), Deadline())
        view[solution.proven == MINE] = MINE
        safe = np.flatnonzero((view == HIDDEN) & (solution.proven == BLANK))
        if not len(safe) and (view == HIDDEN).any():
            chances[:] = solution.chances
            return solution.method == "exact"
        if (layout[safe] == MINE).any():
            outcome = LOST
            break
        for cell in safe.tolist():
            open_cell(layout, view, stride, cell)
    if outcome == LOST:
        raise FalseProofError("A cell that was proven safe was a mine. This is a bug in Sapper.")
    return None if outcome == WON else True


def _early_guess(position: Position, chances: Floats, effort: Effort | None) -> Guess:
    key = position.grid.tobytes(), position.stride, position.mines, effort
    if (guess := _remembered.get(key)) is None:
        if len(_remembered) >= _REMEMBERED_GUESSES:
            _remembered.clear()
        guess = _remembered[key] = choose_guess(position, chances, effort, Deadline())
    return guess


def replay(series: Series, game: int, strategy: Strategy) -> Iterator[tuple[Analysis, bool]]:
    """The same game as `turns` plays, but one analysis at a time, each with whether its actions survive."""
    layout, view = series.start(game)
    position = Position(view, series.stride)
    options = Options(mines=series.mines, strategy=strategy, time_limit=30)
    while True:
        analysis = run(Board.from_grid(position.crop(view)), options, Deadline(options.time_limit))
        cells = [position.index(Cell(row, col)) for action, row, col in analysis.actions if action == "open"]
        survives = all(open_cell(layout, view, series.stride, cell) for cell in cells)
        yield analysis, survives
        if not survives or not cells:
            return


@functools.cache
def warm_up_play() -> None:
    """Load or compile the kernels of self-play. These few games have both searches and endgames."""
    for series in (Series(9, 9, 32, "opening", 0), Series(3, 3, 3, "safe", 0)):
        for _ in turns(series, *series.start(0), LOOKAHEAD):
            pass
