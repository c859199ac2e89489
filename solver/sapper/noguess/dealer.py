"""The ways to find a layout that meets a request: rejection, repair, construction, and trying them all."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

from sapper.board.topology import Topology
from sapper.count import TooWideError
from sapper.errors import TooHardError
from sapper.game.layouts import Layout, check_mines
from sapper.game.local import OVERLAP, play_local
from sapper.game.logic import MINE_COUNT, NEEDS_GUESS, RULES, play_by_rules, play_quickly
from sapper.noguess.construct import construct
from sapper.noguess.difficulty import difficulty_of
from sapper.noguess.judge import first_view
from sapper.noguess.repair import repair, work_of
from sapper.noguess.request import GenerateOptions
from sapper.noguess.sieve import deal_without_fifty_fifty
from sapper.runtime.arrays import Mask
from sapper.runtime.deadline import Deadline
from sapper.runtime.randomness import stream

# Work is counted in cells dealt, so that the board never depends on the clock.
_REJECTION_WORK = 20_000_000  # before repair takes over: about a third of a second
_LISTING_WORK = 1_000_000  # the most for which all layouts are tried
_PLAYING_COST = 12  # in deals
_LEAST_CELLS = 128  # a smaller board costs as much
_CELLS_BETWEEN_CHECKS = 200_000


class Found(NamedTuple):
    layout: Layout
    grade: int | None  # None if it needs a guess
    uniform: bool
    difficulty: float | None = None  # if the request made it needed


class Dealer:
    """Each way returns None if it finds nothing. They share one stream, so their order decides the board."""

    def __init__(self, asked: GenerateOptions, seed: int, deadline: Deadline) -> None:
        self.topology = topology = Topology(asked.topology, asked.height, asked.width)
        check_mines(topology, asked.mines)
        self.start = topology.index(asked.start or (asked.height // 2, asked.width // 2), "start")
        self.opening = topology.has_room(asked.mines, self.start)
        self.missed: tuple[float, float] | None = None  # the span of the difficulties that did not suit
        self._mines, self._difficulties, self._deadline = asked.mines, asked.difficulties, deadline
        self._grade = None if asked.hardest_rule is None else RULES.index(asked.hardest_rule)
        self._seed, self._random = seed, stream(seed)
        self._work, self._repair_at = 0, _REJECTION_WORK

    def any_board(self) -> Found:
        layout, _ = self._deal(1)
        view = first_view(layout, self.start)
        try:
            needed = play_by_rules(layout, view, MINE_COUNT, self._deadline)
        except TooWideError:
            raise TooHardError("The board could not be graded in time. Raise time_limit.") from None
        return Found(layout, needed if layout.is_won(view) else None, uniform=True)

    def by_rejection(self, pause_at: float = math.inf) -> Found | None:
        """A later call goes on from the work at which this one pauses."""
        cells = work_of(self.topology)
        while self._work < min(pause_at, self._repair_at) and not self._deadline.expired:
            layout, dealt = self._deal(1 + _CELLS_BETWEEN_CHECKS // cells)
            self._work += (dealt + _PLAYING_COST) * max(cells, _LEAST_CELLS)
            if found := self._accept(layout, self._grade_of(layout), uniform=True):
                return found
        return None

    def by_repair(self) -> Found | None:
        # The local rules are far quicker to replay, so they are used unless the grade calls for more.
        hardest, random = OVERLAP if self._grade is None else self._grade, Random(self._seed)
        while not self._deadline.expired:
            layout, _ = self._deal(1)
            with suppress(TooWideError):
                needed = repair(layout, self.start, self._reserved(), hardest, random, self._deadline)
                if found := self._accept(layout, needed, uniform=False):
                    return found
        return None

    def by_construction(self, attempts: float = math.inf) -> Found | None:
        """The start must have room for an opening. Each layout is played afresh before it is accepted."""
        hardest = OVERLAP if self._grade is None else min(self._grade, OVERLAP)
        while attempts > 0 and not self._deadline.expired:
            attempts -= 1
            if layout := construct(self.topology, self._mines, self.start, hardest, self._random):
                view = first_view(layout, self.start)
                needed = play_by_rules(layout, view, hardest, self._deadline)
                if layout.is_won(view) and (found := self._accept(layout, needed, uniform=False)):
                    return found
        return None

    def has_board(self) -> bool | None:
        """Whether any layout suits, or None if that cannot be seen quickly. It leaves the stream alone."""
        touching, safe = len(self.topology.around(self.start)), self.topology.size - self._mines
        # The start's number proves a cell safe only if it is 0, or accounts for every mine.
        if not self.opening and safe > 1 and self._mines > touching:
            return False
        free = np.flatnonzero(~self._reserved()).tolist()
        most = _LISTING_WORK // max(self.topology.size, _LEAST_CELLS)
        fewer = min(self._mines, len(free) - self._mines)
        if (
            fewer > math.log2(most) or math.comb(len(free), fewer) > most
        ):  # the first test spares a huge number
            return None
        for layout in self._all_layouts(free):
            found = self._accept(layout, self._grade_of(layout), uniform=False)
            if found or self._deadline.expired:
                return True if found else None
        return False

    def _all_layouts(self, free: list[int]) -> Iterator[Layout]:
        for cells in combinations(free, self._mines):
            mined = np.zeros(self.topology.size, np.bool_)
            mined[list(cells)] = True
            yield Layout.of(mined.reshape(-1, self.topology.width), self.topology.name)

    def _reserved(self) -> Mask:
        """The cells that get no mine."""
        reserved = np.zeros(self.topology.size, np.bool_)
        reserved[self.topology.around(self.start)], reserved[self.start] = self.opening, True
        return reserved

    def _deal(self, tries: int) -> tuple[Layout, int]:
        topology = self.topology
        grid, dealt = deal_without_fifty_fifty(
            topology.neighbours, topology.pairs, self._mines, self.start, self.opening, self._random, tries
        )
        return Layout(topology, grid), dealt

    def _grade_of(self, layout: Layout) -> int | None:
        """None if the rules that are allowed do not win, or the layout cannot be counted."""
        hardest, neighbours = MINE_COUNT if self._grade is None else self._grade, self.topology.neighbours
        view = first_view(layout, self.start)
        needed = play_local(layout.grid, view, neighbours, min(hardest, OVERLAP))
        if hardest <= OVERLAP:
            return needed if layout.is_won(view) else None
        # Most layouts need a guess, and the quick player finds that out sooner than grading does.
        if (
            play_quickly(layout.grid, view.copy(), neighbours, self._mines, np.empty(len(view)))
            == NEEDS_GUESS
        ):
            return None
        if layout.is_won(view):
            return needed
        with suppress(TooWideError):
            needed = max(needed, play_by_rules(layout, view, hardest, self._deadline))
        return needed if layout.is_won(view) else None

    def _accept(self, layout: Layout, needed: int | None, uniform: bool) -> Found | None:
        """The layout, which takes the rule `needed` to win, if it meets the request."""
        if needed is None or self._grade not in (None, needed):
            return None
        if not self._difficulties:
            return Found(layout, needed, uniform)
        if (difficulty := difficulty_of(layout, self.start, self._deadline)) is None:
            return None
        if self._difficulties[0] <= difficulty <= self._difficulties[1]:
            return Found(layout, needed, uniform, difficulty)
        span = (difficulty, *(self.missed or ()))
        self.missed = min(span), max(span)
        self._repair_at = self._work + _REJECTION_WORK  # repair is only for where solvable layouts are rare
        return None
