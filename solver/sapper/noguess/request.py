"""What a caller asks of a dealt board: one definition for Python, HTTP and the command line."""

import math
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from sapper.options import MAX_SIDE, TOPOLOGY, Count, Place, Seconds, Seed, TopologyName
from sapper.result import Rule

DealMethod = Literal["random", "construct"]
Difficulty = Annotated[float, Field(ge=0, allow_inf_nan=False)]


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
    min_difficulty: Difficulty | None = Field(None, description="The least `difficulty` that will do.")
    max_difficulty: Difficulty | None = Field(None, description="The most `difficulty` that will do.")
    method: DealMethod = Field(
        "random",
        description="`random` deals until a board suits, and at last repairs one. `construct` builds the "
        "board as it plays it, for very dense boards.",
    )
    topology: TopologyName = Field("square", description=TOPOLOGY)
    time_limit: Seconds = Field(2, description="Seconds for the whole request.")

    @property
    def difficulties(self) -> tuple[float, float] | None:
        """The least and the most, if either is asked for."""
        if self.min_difficulty is None and self.max_difficulty is None:
            return None
        return self.min_difficulty or 0, math.inf if self.max_difficulty is None else self.max_difficulty

    @property
    def can_construct(self) -> bool:
        return self.hardest_rule not in ("combination", "mine_count")

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if not self.no_guess:
            for name in ("hardest_rule", "min_difficulty", "max_difficulty", "method"):
                if getattr(self, name) not in (None, "random"):
                    raise ValueError(f"{name} is for boards that need no guess: drop it, or turn no_guess on")
        if self.max_difficulty is not None and self.max_difficulty < (self.min_difficulty or 0):
            raise ValueError("min_difficulty is more than max_difficulty")
        if self.method == "construct" and not self.can_construct:
            raise ValueError(
                "a constructed board needs no rule harder than overlap: drop hardest_rule or method"
            )
        return self
