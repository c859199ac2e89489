"""Dealing boards, and boards that need no guess."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from sapper.board.board import check_size
from sapper.cell import Cell
from sapper.count import TooWideError
from sapper.errors import InvalidRequestError, TooHardError
from sapper.game.layouts import rows_of, start_index
from sapper.game.local import OVERLAP, play_local
from sapper.game.logic import STUCK, play_logic
from sapper.game.rules import untouched
from sapper.noguess.judge import MINE_COUNT, RULES, bbbv, first_view, is_won, play
from sapper.noguess.repair import repair
from sapper.noguess.sieve import deal_hopeful
from sapper.options import MAX_SIDE, Seconds, Seed, validated
from sapper.position import Position
from sapper.result import Rule
from sapper.runtime.deadline import Deadline
from sapper.runtime.randomness import stream

# Rejection gives way to repair after a fixed amount of work, so that the board never depends on the clock.
_REJECTION_WORK = 20_000_000  # in cells dealt: about a third of a second
_PLAYING_COST = 12  # in deals
_CELLS_BETWEEN_CHECKS = 200_000


class GenerateOptions(BaseModel):
    """The board to deal."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    width: int = Field(ge=1, description=f"Columns, at most {MAX_SIDE}.")
    height: int = Field(ge=1, description=f"Rows, at most {MAX_SIDE}.")
    mines: int = Field(ge=0)
    start: Cell | None = None
    seed: Seed | None = Field(None, description="The same request gives the same board. Random by default.")
    no_guess: bool = Field(True, description="Whether logic alone must win the board from `start`.")
    hardest_rule: Rule | None = Field(None, description="A board that needs this rule, and none harder.")
    time_limit: Seconds = Field(2, description="Seconds for the whole request.")

    @model_validator(mode="after")
    def _graded_needs_no_guess(self) -> Self:
        if self.hardest_rule and not self.no_guess:
            raise ValueError("hardest_rule is for boards that need no guess: drop it, or turn no_guess on")
        return self


@dataclass(frozen=True)
class Deal:
    """`hardest_rule` is None if the layout needs a guess, and `uniform` False if it was repaired."""

    layout: list[str]
    start: Cell
    seed: int
    hardest_rule: Rule | None
    bbbv: int
    uniform: bool


def generate(width: int, height: int, mines: int, **options: Any) -> Deal:
    """Deal a board. The options are `start`, `seed`, `no_guess`, `hardest_rule` and `time_limit`."""
    asked = validated(GenerateOptions, {"width": width, "height": height, "mines": mines, **options})
    return run(asked, Deadline(asked.time_limit))


def run(asked: GenerateOptions, deadline: Deadline) -> Deal:
    dealer = _Dealer(asked, deadline)
    if not asked.no_guess:
        return dealer.any_board()
    if found := dealer.by_rejection() or dealer.by_repair():
        return found
    graded = f" and whose hardest rule is {asked.hardest_rule}" if asked.hardest_rule else ""
    raise TooHardError(
        f"No {asked.width}x{asked.height} board with {asked.mines} mines that needs no guess{graded} "
        f"was found in {asked.time_limit:g} s, and there may be none. Change the number of mines"
        f"{' or the rule' if graded else ''}, or raise time_limit."
    )


class _Dealer:
    def __init__(self, asked: GenerateOptions, deadline: Deadline) -> None:
        width, height = asked.width, asked.height
        check_size(height, width)
        if asked.mines >= width * height:
            raise InvalidRequestError(
                f"mines: with a safe start, a {width}x{height} board holds at most {width * height - 1}."
            )
        self._mines, self._deadline = asked.mines, deadline
        self._grade = None if asked.hardest_rule is None else RULES.index(asked.hardest_rule)
        self._board = Position(untouched(width, height), width + 2, mines=asked.mines)
        row, col = (asked.start.row, asked.start.col) if asked.start else (height // 2, width // 2)
        self._start = start_index(self._board, Cell(row, col))
        self._reserved = np.zeros(len(self._board.grid), np.bool_)
        self._board.crop(self._reserved)[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = True
        self._opening = asked.mines <= width * height - int(np.count_nonzero(self._reserved))
        self._reserved &= self._opening
        self._reserved[self._start] = True
        self._seed = secrets.randbits(32) if asked.seed is None else asked.seed
        self._random = stream(self._seed)

    def any_board(self) -> Deal:
        layout, _ = self._deal(1)
        view = first_view(layout, self._start)
        try:
            needed = play(layout, view, MINE_COUNT, self._deadline)
        except TooWideError:
            raise TooHardError("The board could not be graded in time. Raise time_limit.") from None
        return self._result(layout, needed if is_won(layout, view) else None, uniform=True)

    def by_rejection(self) -> Deal | None:
        cells, work = len(self._board.grid), 0
        while work < _REJECTION_WORK and not self._deadline.expired:
            layout, dealt = self._deal(1 + _CELLS_BETWEEN_CHECKS // cells)
            work += (dealt + _PLAYING_COST) * max(cells, 128)
            with suppress(TooWideError):
                if self._suits(needed := self._grade_of(layout)):
                    return self._result(layout, needed, uniform=True)
        return None

    def by_repair(self) -> Deal | None:
        # The local rules are far quicker to replay, so they are used unless the grade calls for more.
        hardest, random = OVERLAP if self._grade is None else self._grade, Random(self._seed)
        while not self._deadline.expired:
            layout, _ = self._deal(1)
            with suppress(TooWideError):
                needed = repair(layout, self._start, self._reserved, hardest, random, self._deadline)
                if self._suits(needed):
                    return self._result(layout, needed, uniform=False)
        return None

    def _deal(self, tries: int) -> tuple[Position, int]:
        grid, stride = self._board.grid, self._board.stride
        layout, dealt = deal_hopeful(
            grid, stride, self._mines, self._start, self._opening, self._random, tries
        )
        return Position(layout, stride, mines=self._mines), dealt

    def _grade_of(self, layout: Position) -> int | None:
        """None if the rules that are allowed do not win."""
        hardest = MINE_COUNT if self._grade is None else self._grade
        view = self._board.grid.copy()
        view[self._start] = layout.grid[self._start]
        needed = play_local(layout.grid, view, layout.stride, min(hardest, OVERLAP))
        if hardest > OVERLAP:
            # Most layouts need a guess, and the compiled player finds that out sooner than grading does.
            if play_logic(layout.grid, view.copy(), layout.stride, self._mines, np.empty(len(view))) == STUCK:
                return None
            needed = max(needed, play(layout, view, hardest, self._deadline))
        return needed if is_won(layout, view) else None

    def _suits(self, needed: int | None) -> bool:
        return needed is not None and self._grade in (None, needed)

    def _result(self, layout: Position, needed: int | None, uniform: bool) -> Deal:
        grade = None if needed is None else RULES[needed]
        return Deal(rows_of(layout), layout.cell(self._start), self._seed, grade, bbbv(layout), uniform)
