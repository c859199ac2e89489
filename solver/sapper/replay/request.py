"""What a caller gives to a review: one definition for Python, HTTP and the command line."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from sapper.game.game import GameAction
from sapper.options import MAX_SIDE, TOPOLOGY, Seconds, TopologyName

MAX_MOVES = 200_000


class ReviewOptions(BaseModel):
    """Everything in a request to review but the game."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    costs: bool = Field(
        default=True,
        description="Also find the best move, the cost and the chance of a win. Without them it is faster.",
    )
    time_limit: Seconds = Field(default=10, description="Seconds for the whole game.")


class MoveRequest(BaseModel):
    """A move. One that changes nothing counts as a click."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    action: GameAction
    row: int = Field(ge=0, lt=MAX_SIDE)
    col: int = Field(ge=0, lt=MAX_SIDE)
    time: float | None = Field(default=None, ge=-1e12, le=1e12, description="In seconds, from any start.")


class GameRecord(ReviewOptions):
    """A game as its layout and its moves."""

    layout: Annotated[list[str], Field(fail_fast=True)] | str = Field(
        description="Rows of `*` for mines, and either numbers or `.` for the rest."
    )
    moves: list[MoveRequest] = Field(max_length=MAX_MOVES, fail_fast=True)
    topology: TopologyName = Field(default="square", description=TOPOLOGY)
    legend: dict[str, str] | None = Field(default=None, description="The layout's symbols as canonical ones.")
