"""Deals boards, and boards that need no guess."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from sapper.board.topology import Topology
from sapper.cell import Cell
from sapper.count import TooWideError
from sapper.errors import TooHardError
from sapper.game.layouts import Layout, check_mines
from sapper.game.local import OVERLAP, play_local
from sapper.game.logic import MINE_COUNT, NEEDS_GUESS, RULES, play_by_rules, play_quickly
from sapper.noguess.judge import first_view
from sapper.noguess.repair import repair, work_of
from sapper.noguess.sieve import deal_without_fifty_fifty
from sapper.options import (
    MAX_SIDE,
    TOPOLOGY,
    Count,
    Place,
    Seconds,
    Seed,
    TopologyName,
    given,
    known_keywords,
    validated,
)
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

    width: Count = Field(ge=1, description=f"Columns, at most {MAX_SIDE}.")
    height: Count = Field(ge=1, description=f"Rows, at most {MAX_SIDE}.")
    mines: Count = Field(ge=0)
    start: Place | None = Field(
        None,
        description="The first cell that is opened; by default the centre. "
        "It is a 0 unless the mines leave no room for that.",
    )
    seed: Seed | None = Field(None, description="The same request gives the same board. Random by default.")
    no_guess: bool = Field(True, description="Whether logic alone must win the board from `start`.")
    hardest_rule: Rule | None = Field(None, description="A board that needs this rule, and none harder.")
    topology: TopologyName = Field("square", description=TOPOLOGY)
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


@known_keywords
def generate(
    width: int,
    height: int,
    mines: int,
    *,
    start: tuple[int, int] | None = None,
    seed: int | None = None,
    no_guess: bool = True,
    hardest_rule: Rule | None = None,
    topology: TopologyName = "square",
    time_limit: float = 2,
) -> Deal:
    """Deal a board that logic alone wins from `start`, or any board if `no_guess` is false."""
    asked = validated(
        GenerateOptions, {"width": width, "height": height, "mines": mines} | given(generate, locals())
    )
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
        self._topology = topology = Topology(asked.topology, asked.height, asked.width)
        check_mines(topology, asked.mines)
        self._mines, self._deadline = asked.mines, deadline
        self._grade = None if asked.hardest_rule is None else RULES.index(asked.hardest_rule)
        self._start = topology.index(asked.start or (asked.height // 2, asked.width // 2), "start")
        self._opening = topology.has_room(asked.mines, self._start)
        self._reserved = np.zeros(topology.size, np.bool_)
        self._reserved[topology.around(self._start)], self._reserved[self._start] = self._opening, True
        self._seed = secrets.randbits(32) if asked.seed is None else asked.seed
        self._random = stream(self._seed)

    def any_board(self) -> Deal:
        layout, _ = self._deal(1)
        view = first_view(layout, self._start)
        try:
            needed = play_by_rules(layout, view, MINE_COUNT, self._deadline)
        except TooWideError:
            raise TooHardError("The board could not be graded in time. Raise time_limit.") from None
        return self._result(layout, needed if layout.is_won(view) else None, uniform=True)

    def by_rejection(self) -> Deal | None:
        cells, work = work_of(self._topology), 0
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

    def _deal(self, tries: int) -> tuple[Layout, int]:
        topology = self._topology
        grid, dealt = deal_without_fifty_fifty(
            topology.neighbours, topology.pairs, self._mines, self._start, self._opening, self._random, tries
        )
        return Layout(topology, grid), dealt

    def _grade_of(self, layout: Layout) -> int | None:
        """None if the rules that are allowed do not win."""
        hardest, neighbours = MINE_COUNT if self._grade is None else self._grade, self._topology.neighbours
        view = first_view(layout, self._start)
        needed = play_local(layout.grid, view, neighbours, min(hardest, OVERLAP))
        if hardest > OVERLAP:
            # Most layouts need a guess, and the quick player finds that out sooner than grading does.
            if (
                play_quickly(layout.grid, view.copy(), neighbours, self._mines, np.empty(len(view)))
                == NEEDS_GUESS
            ):
                return None
            needed = max(needed, play_by_rules(layout, view, hardest, self._deadline))
        return needed if layout.is_won(view) else None

    def _suits(self, needed: int | None) -> bool:
        return needed is not None and self._grade in (None, needed)

    def _result(self, layout: Layout, needed: int | None, uniform: bool) -> Deal:
        grade = None if needed is None else RULES[needed]
        return Deal(layout.rows(), self._topology.cell(self._start), self._seed, grade, layout.bbbv, uniform)
