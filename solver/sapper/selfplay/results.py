"""What a simulation plays, and how it came out."""

import math
from dataclasses import dataclass, replace
from typing import Self, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from sapper.advise.guess import first_click
from sapper.board.board import check_size
from sapper.errors import InvalidRequestError
from sapper.options import Count, FirstClick, Seed, Strategy, TopologyName
from sapper.selfplay.play import Series

BUILT_IN: tuple[Strategy, ...] = get_args(Strategy)

_Z = 1.959964  # for 95%


class Plan(BaseModel):
    """The games to play. Game N of a seed is the same wherever and whenever it is played.

    A strategy is one of Sapper's by name, or a caller's own as `module:function`.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    width: Count = Field(30, ge=1)
    height: Count = Field(16, ge=1)
    mines: Count = Field(99, ge=0)
    topology: TopologyName = "square"
    first_click: FirstClick = "safe"
    strategy: str = "auto"
    against: str | None = None
    play_proven: bool = False
    seed: Seed = 0
    first_game: int = Field(0, ge=0, lt=2**63)
    games: int = Field(1000, ge=1, lt=2**63)

    @field_validator("strategy", "against", mode="before")
    @classmethod
    def _is_strategy(cls, name: object) -> object:
        if name is None or (isinstance(name, str) and (name in BUILT_IN or ":" in name)):
            return name
        raise ValueError(f"give one of {', '.join(BUILT_IN)}, or your own as module:function")

    @model_validator(mode="after")
    def _mines_fit(self) -> Self:
        shape = self.series.shape
        room = shape.size - 1
        if self.first_click == "opening":
            room -= len(shape.around(first_click(shape, 0, "opening")))
        if self.mines > room:
            raise ValueError(f"mines: with that first click there is room for {room}")
        return self

    @property
    def series(self) -> Series:
        check_size(self.height, self.width)
        return Series(self.width, self.height, self.mines, self.first_click, self.seed, self.topology)

    @property
    def strategies(self) -> list[str]:
        return [self.strategy, self.against] if self.against else [self.strategy]


@dataclass(frozen=True)
class Tally:
    """How one strategy did. `seconds` is CPU time.

    `guesses` leaves out the first click. For a caller's own strategy it counts every move that it made.
    """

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
            if not (0 <= tally.guesses <= 2**127 and 0 <= tally.seconds < math.inf):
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
