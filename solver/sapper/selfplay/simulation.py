"""Many seeded games, on local processes or a Dask cluster, added up into win rates."""

import itertools
import math
import time
from collections import deque
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sapper.advise.effort import EFFORTS, Effort
from sapper.board.board import check_size
from sapper.errors import InvalidRequestError
from sapper.options import MAX_CELLS, FirstClick, Seed, Strategy, validated
from sapper.selfplay.play import Series, turns, warm_up_play
from sapper.selfplay.workers import workers_for

_Z = 1.959964  # for 95%
_CELLS_PER_BATCH = {"safest": 480_000, "auto": 48_000, "lookahead": 48_000, "deep": 12_000}


class Plan(BaseModel):
    """The games to play. Game N of a seed is the same wherever and whenever it is played."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    width: int = Field(30, ge=1)
    height: int = Field(16, ge=1)
    mines: int = Field(99, ge=0)
    first_click: FirstClick = "safe"
    strategy: Strategy = "auto"
    against: Strategy | None = None
    seed: Seed = 0
    first_game: int = Field(0, ge=0, lt=2**63)
    games: int = Field(1000, ge=1, lt=2**63)

    @model_validator(mode="after")
    def _mines_fit(self) -> Self:
        kept = 1 if self.first_click == "safe" else min(self.width, 3) * min(self.height, 3)
        if self.mines > self.width * self.height - kept:
            raise ValueError(
                f"mines: with that first click there is room for {self.width * self.height - kept}"
            )
        return self

    @property
    def series(self) -> Series:
        check_size(self.height, self.width)
        return Series(self.width, self.height, self.mines, self.first_click, self.seed)


@dataclass(frozen=True)
class Tally:
    """How one strategy did. `guesses` leaves out the first click, and `seconds` is CPU time."""

    games: int = 0
    wins: int = 0
    sole_wins: int = 0  # games that the other strategy lost
    guesses: int = 0
    seconds: float = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds for rare wins too."""
        room = self.games + _Z**2
        centre = (self.wins + _Z**2 / 2) / room
        half = _Z * math.sqrt(self.wins * (1 - self.win_rate) + _Z**2 / 4) / room
        return max(0.0, centre - half), min(1.0, centre + half)

    def lead_over(self, other: "Tally") -> tuple[float, float]:
        """The difference in win rate on the same games, and half the width of its 95% interval."""
        lead = (self.sole_wins - other.sole_wins) / self.games
        return lead, _Z * math.sqrt(((self.sole_wins + other.sole_wins) / self.games - lead**2) / self.games)


@dataclass(frozen=True)
class Simulation:
    """`plan` describes the games that were played. `against` is the second strategy's tally, if any."""

    plan: Plan
    tally: Tally
    against: Tally | None

    def __post_init__(self) -> None:
        """Refuses tallies that no run could give, as in a file that was edited or damaged."""
        if (self.against is None) != (self.plan.against is None):
            raise InvalidRequestError("There must be one tally for each of the plan's strategies.")
        other = self.against or replace(self.tally, sole_wins=0)
        for tally in (self.tally, other):
            if tally.games != self.plan.games:
                raise InvalidRequestError(f"A tally has {tally.games} games, and the plan {self.plan.games}.")
            if not 0 <= tally.wins <= tally.games:
                raise InvalidRequestError(f"A tally has {tally.wins} wins in {tally.games} games.")
            if not (0 <= tally.guesses <= tally.games * MAX_CELLS and 0 <= tally.seconds < math.inf):
                raise InvalidRequestError("A tally's guesses or seconds are out of range.")
        both_won = self.tally.wins - self.tally.sole_wins
        outcomes = both_won, self.tally.sole_wins, other.sole_wins
        if both_won != other.wins - other.sole_wins or min(outcomes) < 0 or sum(outcomes) > self.plan.games:
            raise InvalidRequestError("The wins and sole wins do not add up.")

    @property
    def next_game(self) -> int:
        return self.plan.first_game + self.plan.games

    def __add__(self, later: "Simulation") -> "Simulation":
        if later.plan != self.plan.model_copy(
            update={"first_game": self.next_game, "games": later.plan.games}
        ):
            raise InvalidRequestError(
                f"A part can be added only if it goes on from game {self.next_game} of the same run."
            )
        plan = self.plan.model_copy(update={"games": self.plan.games + later.plan.games})
        return Simulation(
            plan, self.tally + later.tally, self.against and later.against and self.against + later.against
        )


def simulate(*, workers: int | None = None, scheduler: str | None = None, **plan: Any) -> Simulation:
    """Play seeded games, and count the wins.

    The plan's fields are `width`, `height`, `mines`, `first_click`, `strategy`, `against` (a second strategy
    for the same games), `seed`, `first_game` and `games`. They run on `workers` local processes (one for
    each core by default), or on the Dask cluster whose `scheduler` has the given address.
    """
    return deque(progress(validated(Plan, plan), workers, scheduler), maxlen=1)[0]


def progress(plan: Plan, workers: int | None, scheduler: str | None) -> Generator[Simulation, None, None]:
    """The result so far, again and again. It never has a gap, so a run can go on from any of them."""
    strategies = [plan.strategy, *([plan.against] if plan.against else [])]
    size = max(1, min(_CELLS_PER_BATCH[name] for name in strategies) // max(plan.width * plan.height, 480))
    end, efforts = plan.first_game + plan.games, [EFFORTS[name] for name in strategies]
    batches = (
        (plan.series, efforts, range(n, min(n + size, end))) for n in range(plan.first_game, end, size)
    )
    totals = [Tally() for _ in strategies]
    with workers_for(1 if plan.games <= size and not workers else workers, scheduler) as run:
        for tallies in run(play_games, batches):
            totals = [total + tally for total, tally in zip(totals, tallies, strict=True)]
            played = plan.model_copy(update={"games": totals[0].games})
            yield Simulation(played, totals[0], totals[1] if plan.against else None)


def play_games(series: Series, efforts: Sequence[Effort | None], games: range) -> list[Tally]:
    """A tally for each effort, all on the same games."""
    warm_up_play()
    tallies, winners = [], []
    for effort in efforts:
        began, guesses, won = time.thread_time(), 0, set(games)
        for game in games:
            for turn in turns(series, *series.start(game), effort):
                guesses += 1
                if not turn.safe:
                    won.remove(game)
        tallies.append(Tally(len(games), len(won), 0, guesses, time.thread_time() - began))
        winners.append(won)
    if len(efforts) == 2:
        pairs = zip(tallies, itertools.permutations(winners), strict=True)
        return [replace(tally, sole_wins=len(own - other)) for tally, (own, other) in pairs]
    return tallies
