"""Dealing boards, and judging layouts."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from sapper.board.board import check_size
from sapper.board.topology import Topology
from sapper.errors import TooLargeError
from sapper.noguess.bulk import deal_in_time
from sapper.noguess.generator import run, seed_of
from sapper.noguess.judge import JudgeOptions, judge
from sapper.noguess.request import GenerateOptions
from sapper.options import TOPOLOGY, Count, TopologyName
from sapper.result import Rule
from sapper.runtime.deadline import Deadline
from sapper.runtime.table import lists_of
from sapper_app import wire
from sapper_app.api import schemas
from sapper_app.api.bodies import json_response, read_json
from sapper_app.api.requests import Matrix, Rows
from sapper_app.api.spec import PROBLEMS, json_body
from sapper_app.api.work import run_queued

router = APIRouter(tags=["boards"], responses=PROBLEMS)

_GRADE = (
    "The hardest rule that winning by logic takes; null if it takes a guess. Later versions may add values."
)
_BBBV = "The 3BV: the fewest clicks that clear the board."
_DIFFICULTY = (
    "How hard the whole solution is, from 0 up. Null if it takes a guess, or if time ran out while it "
    "was measured."
)

Booleans = Annotated[list[Annotated[list[bool], Field(fail_fast=True)]], Field(fail_fast=True)]

MAX_BATCH = 1000
MAX_BATCH_CELLS = 1_000_000


class GenerateRequest(GenerateOptions):
    """The board to deal."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"width": 9, "height": 9, "mines": 10, "start": {"row": 4, "col": 4}}]
        }
    )


class GenerateBatchRequest(GenerateOptions):
    """The boards to deal."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"width": 9, "height": 9, "mines": 10, "count": 3}]}
    )

    count: int = Field(
        ge=1, le=MAX_BATCH, description=f"How many boards, with at most {MAX_BATCH_CELLS:,} cells in all."
    )


class SolvableRequest(JudgeOptions):
    """A layout to play by logic alone."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"layout": ["01*", "011", "000"], "start": {"row": 2, "col": 0}}]}
    )

    layout: Rows | str | Matrix | Booleans = Field(
        description="Rows of `*` for mines, and numbers or `.` for the rest; or of 0 and 1, or booleans."
    )


class NeighboursRequest(BaseModel):
    """A board's shape."""

    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"width": 3, "height": 2, "topology": "hex"}]}
    )

    width: Count = Field(ge=1)
    height: Count = Field(ge=1)
    topology: TopologyName = Field("square", description=TOPOLOGY)


class Neighbours(schemas.Schema):
    """Which cells touch."""

    neighbours: list[list[int]] = Field(
        description="For each cell in row order, its neighbours as `row * width + col`."
    )


class Deal(schemas.Schema):
    """A dealt board."""

    layout: list[str] = Field(description="Rows of `*` and `0` to `8`.")
    start: schemas.Cell
    seed: int = Field(description="Send it with the same request to get this board again.")
    hardest_rule: Rule | None = Field(description=_GRADE)
    bbbv: int = Field(description=_BBBV)
    uniform: bool = Field(
        description="Whether all boards that meet the request were equally likely: false if the board was "
        "repaired or constructed."
    )
    topology: TopologyName
    difficulty: float | None = Field(description=_DIFFICULTY)


class Deals(schemas.Schema):
    """Dealt boards."""

    deals: list[Deal] = Field(description="The boards of `seed`, `seed + 1` and so on.")
    complete: bool = Field(description="False if time ran out before there were `count` of them.")


class Verdict(schemas.Schema):
    """How far logic gets."""

    solvable: bool = Field(description="Whether logic alone opens every safe cell.")
    hardest_rule: Rule | None = Field(description=_GRADE)
    bbbv: int = Field(description=_BBBV)
    board: list[str] = Field(description="The position where logic ends, with proven mines as `*`.")
    difficulty: float | None = Field(description=_DIFFICULTY)


@router.post(
    "/generate", summary="Deal a board", response_model=Deal, openapi_extra=json_body(GenerateRequest)
)
async def generate(request: Request) -> Response:
    """Deals a board that logic alone wins from `start`, or any board if `no_guess` is false."""
    asked = await read_json(request, GenerateRequest)

    def work(deadline: Deadline) -> Response:
        return json_response(wire.deal(run(asked, seed_of(asked), deadline, measure_by=deadline)))

    return await run_queued(request, work, asked.time_limit)


@router.post(
    "/generate/batch",
    summary="Deal many boards",
    response_model=Deals,
    openapi_extra=json_body(GenerateBatchRequest),
)
async def generate_batch(request: Request) -> Response:
    """Deals the boards that `/generate` does for `count` seeds in a row, or as many as time allows."""
    asked = await read_json(request, GenerateBatchRequest)
    check_size(asked.height, asked.width)
    if asked.count > (most := MAX_BATCH_CELLS // (asked.width * asked.height)):
        raise TooLargeError(f"count: a batch holds at most {most} boards of {asked.width}x{asked.height}.")

    def work(deadline: Deadline) -> Response:
        deals = deal_in_time(asked, asked.count, deadline)
        return json_response({"deals": list(map(wire.deal, deals)), "complete": len(deals) == asked.count})

    return await run_queued(request, work, asked.time_limit)


@router.post(
    "/solvable", summary="Judge a layout", response_model=Verdict, openapi_extra=json_body(SolvableRequest)
)
async def solvable(request: Request) -> Response:
    """Plays a layout from `start` without guessing, and grades it if that wins."""
    asked = await read_json(request, SolvableRequest)

    def work(deadline: Deadline) -> Response:
        return json_response(judge(asked.layout, asked, deadline))

    return await run_queued(request, work, asked.time_limit)


@router.post(
    "/neighbours",
    summary="List which cells touch",
    response_model=Neighbours,
    openapi_extra=json_body(NeighboursRequest),
)
async def neighbours(request: Request) -> Response:
    """For a front end that floods and chords by itself."""
    asked = await read_json(request, NeighboursRequest)
    check_size(asked.height, asked.width)

    def work(_: Deadline) -> Response:
        return json_response(
            {"neighbours": lists_of(Topology(asked.topology, asked.height, asked.width).neighbours)}
        )

    return await run_queued(request, work, 2)
