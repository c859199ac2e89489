"""Deals boards, and boards that need no guess."""

import secrets
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sapper.cell import Cell
from sapper.game.layouts import Layout
from sapper.game.logic import RULES
from sapper.noguess.dealer import Dealer, Found
from sapper.noguess.difficulty import difficulty_of
from sapper.noguess.refusal import impossible, out_of_time
from sapper.noguess.request import DealMethod, GenerateOptions
from sapper.options import TopologyName, given, known_keywords, validated
from sapper.result import Rule
from sapper.runtime.deadline import Deadline
from sapper.runtime.interrupts import on_interrupt, raise_outside_kernels

# Most requests are met within this much, and so do not pay for asking whether they can be.
_FIRST_WORK = 2_000_000  # in cells dealt
_FIRST_ATTEMPTS = 20  # at constructing


@dataclass(frozen=True)
class Deal:
    """`hardest_rule` is None if the layout needs a guess, and `uniform` False if repaired or constructed."""

    layout: list[str]
    start: Cell
    seed: int
    hardest_rule: Rule | None
    bbbv: int
    uniform: bool
    topology: TopologyName = "square"

    @cached_property
    def difficulty(self) -> float | None:
        """How hard the whole solution is; None if it takes a guess. It is measured when it is first read."""
        if self.hardest_rule is None:
            return None
        layout = Layout.of(np.array([list(row) for row in self.layout]) == "*", self.topology)
        return difficulty_of(layout, layout.topology.index(self.start), Deadline())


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
    min_difficulty: float | None = None,
    max_difficulty: float | None = None,
    method: DealMethod = "random",
    topology: TopologyName = "square",
    time_limit: float = 2,
) -> Deal:
    """Deal a board that logic alone wins from `start`, or any board if `no_guess` is false."""
    asked = validated(
        GenerateOptions, {"width": width, "height": height, "mines": mines} | given(generate, locals())
    )
    return run(asked, seed_of(asked), Deadline(asked.time_limit))


def seed_of(asked: GenerateOptions) -> int:
    return secrets.randbits(32) if asked.seed is None else asked.seed


def run(asked: GenerateOptions, seed: int, deadline: Deadline, measure_by: Deadline | None = None) -> Deal:
    """With `measure_by`, the difficulty is measured now, and is None if that deadline comes first."""
    dealer = Dealer(asked, seed, deadline)
    layout, grade, uniform, difficulty = (
        _find(asked, dealer, deadline) if asked.no_guess else dealer.any_board()
    )
    rule, start = None if grade is None else RULES[grade], layout.topology.cell(dealer.start)
    deal = Deal(layout.rows(), start, seed, rule, layout.bbbv, uniform, asked.topology)
    # A cached property takes its value from here.
    if difficulty is not None:
        vars(deal)["difficulty"] = difficulty
    elif measure_by:
        vars(deal)["difficulty"] = difficulty_of(layout, dealer.start, measure_by) if rule else None
    return deal


def _find(asked: GenerateOptions, dealer: Dealer, deadline: Deadline) -> Found:
    # Without an opening there is nothing to build on, and only a tiny or all but full board has a solution.
    constructing = asked.method == "construct" and dealer.opening
    if found := dealer.by_construction(_FIRST_ATTEMPTS) if constructing else dealer.by_rejection(_FIRST_WORK):
        return found
    with on_interrupt(raise_outside_kernels):
        if (exists := dealer.has_board()) is False:
            raise impossible(asked, dealer, deadline)
        constructing &= not exists  # the few boards of a tiny size may all need more than the local rules
        if found := dealer.by_construction() if constructing else dealer.by_rejection() or dealer.by_repair():
            return found
    raise out_of_time(asked, dealer)
