"""Judging each move of a game by what the player could see."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from sapper.advise.effort import LOOKAHEAD, Effort
from sapper.advise.judgement import Judgement, judge_move
from sapper.cell import HIDDEN, MINE
from sapper.count import TooWideError
from sapper.errors import FalseProofError
from sapper.game.layouts import Layout
from sapper.replay.result import BestMove, ReviewedMove
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position

_MISTAKE = 0.02
"""The share of the chance of a win that a guess must give up to be a mistake, if its cost is an estimate."""

_CHART_CELLS = 100_000
"""Safe moves get a chance of a win too, evenly spread, until their number times the board's size is this."""

_MOVE_SHARE = 0.25  # of the time that is left, so that one hard position spoils no other


class Judge:
    """Judges the moves that open cells: all the verdicts first, so that time runs out on lesser things."""

    def __init__(self, layout: Layout, moves: Sequence[ReviewedMove], deadline: Deadline) -> None:
        self.moves = list(moves)
        self._layout, self._mines, self._deadline = layout, layout.mines, deadline
        self._opening = [index for index, move in enumerate(moves) if move.opened]
        self._opened_by = np.full(len(layout.grid), len(moves))
        width = layout.topology.width
        for index in self._opening:
            self._opened_by[[row * width + col for row, col in moves[index].opened]] = index

    def give_verdicts(self) -> None:
        safe = np.zeros(len(self._layout.grid), np.bool_)  # a cell that is proven safe stays so
        for index in self._opening:
            move, cells = self.moves[index], self._cells(index)
            if safe[cells].all():
                move = replace(move, verdict="safe", safety=1.0)
            elif judgement := self._judge(index, None):
                if (self._layout.grid[judgement.safe] == MINE).any():
                    raise FalseProofError("A proof called a mine safe.")
                safe |= judgement.safe
                move = replace(move, verdict=judgement.verdict, safety=judgement.safety)
            if move.verdict in ("first_click", "safe"):
                move = replace(move, best_move=self._best(cells[0], 1.0), cost=0.0)
            self.moves[index] = replace(move, mistake=True) if move.verdict == "blunder" else move

    def give_costs(self) -> None:
        risky = [index for index in self._opening if self.moves[index].is_risky]
        safe = [index for index in self._opening if self.moves[index].safety == 1]
        stride = -(-len(safe) * len(self._layout.grid) // _CHART_CELLS) or 1
        # The last guess comes first, since it says how a game was lost.
        for index in risky[::-1] + safe[::stride]:
            if judgement := self._judge(index, LOOKAHEAD):
                self.moves[index] = self._weighed(self.moves[index], judgement)

    def _weighed(self, move: ReviewedMove, judgement: Judgement) -> ReviewedMove:
        move = replace(move, win_chance=judgement.win_chance, exact=judgement.exact)
        if not move.is_risky or judgement.best_cell is None or judgement.best_safety is None:
            return move
        noise = 1e-9 if judgement.exact else _MISTAKE * (judgement.win_chance or 0.25)
        return replace(
            move,
            best_move=self._best(judgement.best_cell, judgement.best_safety),
            cost=judgement.cost,
            mistake=move.mistake or (judgement.cost or 0) > noise,
        )

    def _best(self, cell: int, safety: float) -> BestMove:
        return BestMove(*self._layout.topology.cell(cell), safety)

    def _cells(self, index: int) -> list[int]:
        """The cells that a move opens directly, not by a flood."""
        move, topology = self.moves[index], self._layout.topology
        cell = topology.index((move.row, move.col))
        if move.action == "open":
            return [cell]
        return [other for other in topology.around(cell) if self._opened_by[other] == index]

    def _judge(self, index: int, effort: Effort | None) -> Judgement | None:
        """None if the position cannot be counted in time."""
        if self._deadline.expired:
            return None
        shape = self._layout.topology
        seen = np.where(self._opened_by < index, self._layout.grid, np.int8(HIDDEN))
        position = Position.from_grid(seen.reshape(shape.height, shape.width), self._mines, shape.name)
        with suppress(TooWideError):
            return judge_move(position, self._cells(index), effort, self._deadline.share(_MOVE_SHARE))
        return None
