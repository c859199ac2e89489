"""Reviewing a whole game."""

from fastapi import APIRouter, Request, Response
from pydantic import ConfigDict, Field

from sapper.game.game import GameAction
from sapper.options import TopologyName, validated
from sapper.replay import MAX_REPLAY_BYTES
from sapper.replay.request import GameRecord, ReviewOptions
from sapper.replay.result import Loss, Outcome
from sapper.replay.review import review_file, review_record
from sapper.result import MoveVerdict
from sapper.runtime.deadline import Deadline
from sapper_app.api.bodies import Limit, json_response, read_body, read_json
from sapper_app.api.schemas import Cell, Notice, Schema
from sapper_app.api.spec import PROBLEMS, json_body, raw_body
from sapper_app.api.work import queue_of, run_queued
from sapper_app.wire_review import review_json

router = APIRouter(tags=["review"], responses=PROBLEMS)

_REPLAY = Limit(MAX_REPLAY_BYTES >> 20, "a replay")
_OPTIONS = [
    {"name": name, "in": "query", "description": schema.pop("description"), "schema": schema}
    for name, schema in ReviewOptions.model_json_schema()["properties"].items()
]


class ReviewRequest(GameRecord):
    """A game: its layout, and the moves that were made."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "layout": ["1*10", "1110", "0000"],
                    "moves": [
                        {"action": "open", "row": 2, "col": 3, "time": 0},
                        {"action": "open", "row": 0, "col": 0, "time": 1.5},
                    ],
                }
            ]
        }
    )


class BestMove(Cell):
    """The cell that Sapper would have opened."""

    safety: float


class ReviewedMove(Cell):
    """A move that changed the board. The judgements are null for a flag, and where time ran out."""

    action: GameAction
    time: float | None = Field(description="Seconds from the first click.")
    opened: list[Cell] = Field(
        description="The cells that it uncovered, by a flood too, and any mine it hit."
    )
    verdict: MoveVerdict | None
    safety: float | None = Field(description="The chance that all the cells it opens directly were safe.")
    best_move: BestMove | None = Field(description="For a safe move, one of the cells that it opened.")
    cost: float | None = Field(description="The chance of a win that was given up against the best move.")
    win_chance: float | None = Field(description="The chance of a win before the move, with best play.")
    exact: bool = Field(description="Whether `cost` and `win_chance` are exact, not estimates.")
    mistake: bool = Field(description="Whether the cost is large enough to count.")


class Review(Schema):
    """A whole game, with each move judged."""

    width: int
    height: int
    mines: int
    topology: TopologyName
    layout: list[str] = Field(description="Rows of `*` and `0` to `8`.")
    player: str | None = Field(description="As the replay file gives it.")
    program: str | None = Field(description="The game that wrote the replay file.")
    result: Outcome
    seconds: float | None = Field(description="The game's own time.")
    bbbv: int = Field(description="The 3BV: the fewest clicks that clear the board.")
    bbbv_solved: int = Field(description="The part of the 3BV that was cleared.")
    bbbv_per_second: float | None = Field(description="Solved 3BV per second.")
    clicks: int = Field(description="Left, right and double clicks together, wasted ones included.")
    ioe: float | None = Field(description="The efficiency: solved 3BV per click.")
    luck: float | None = Field(description="The chance of surviving the guesses that were survived.")
    loss: Loss | None = Field(description="Why a lost game was lost.")
    summary: str = Field(description="How the game was won or lost, for people. It counts moves from 1.")
    moves: list[ReviewedMove]
    warnings: list[Notice]


@router.post(
    "/review", summary="Review a game", response_model=Review, openapi_extra=json_body(ReviewRequest)
)
async def review(request: Request) -> Response:
    """Plays the moves on the layout, and judges each one by what the player could see."""
    asked = await read_json(request, ReviewRequest)

    def work(deadline: Deadline) -> Response:
        return json_response(review_json(review_record(asked, asked, deadline)))

    return await run_queued(request, work, asked.time_limit)


@router.post(
    "/review/file",
    summary="Review a replay file",
    response_model=Review,
    openapi_extra=raw_body(f"An AVF, RMV, EVF or RAW replay of up to {_REPLAY.mebibytes} MiB.")
    | {"parameters": _OPTIONS},
)
async def review_replay(request: Request) -> Response:
    """Like `/review`, but the body is a replay file, of any content type, and options go in the query."""
    body = await read_body(request, _REPLAY)
    options = queue_of(request).allowed(validated(ReviewOptions, dict(request.query_params)))

    def work(deadline: Deadline) -> Response:
        return json_response(review_json(review_file(body, options, deadline)))

    return await run_queued(request, work, options.time_limit)
