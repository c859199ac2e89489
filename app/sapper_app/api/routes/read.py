"""Reading a board without reasoning about it."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from sapper.board import read_board
from sapper.runtime.deadline import Deadline
from sapper_app import wire
from sapper_app.api.bodies import TEXT, json_response, read_body
from sapper_app.api.query import option_parameters, read_options
from sapper_app.api.schemas import Notice, Schema
from sapper_app.api.spec import PROBLEMS, raw_body
from sapper_app.api.work import run_queued

router = APIRouter(tags=["analysis"], responses=PROBLEMS)

_LEGEND = [parameter for parameter in option_parameters()["parameters"] if parameter["name"] == "legend"]


class Reading(Schema):
    """A text as it was understood."""

    board: list[str] = Field(description="Rows of canonical symbols.")
    mines: int | None = Field(description="The total, if the file's header gives one.")
    warnings: list[Notice]


@router.post(
    "/read",
    summary="Read a board from text",
    response_model=Reading,
    openapi_extra=raw_body("A text file of up to 2 MiB.") | {"parameters": _LEGEND},
)
async def read(request: Request) -> Response:
    """Gives the board in canonical symbols even if its numbers conflict, so that an editor can show it."""
    body = await read_body(request, TEXT)
    options = read_options(request)

    def work(deadline: Deadline) -> Response:
        board = read_board(body, options.legend)
        warnings = wire.notices(board.warnings)
        return json_response({"board": board.rows, "mines": board.mines, "warnings": warnings})

    return await run_queued(request, work, options.time_limit)
