"""Reading a board without reasoning about it."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from sapper.board import read_position
from sapper.options import FirstClick, Flags, Method, Side, TopologyName
from sapper.runtime.deadline import Deadline
from sapper_app import files, wire
from sapper_app.api.bodies import PICTURE, TEXT, json_response, read_body
from sapper_app.api.query import option_parameters, read_options
from sapper_app.api.schemas import Cell, Notice, Schema
from sapper_app.api.spec import PROBLEMS, raw_body
from sapper_app.api.work import run_queued

router = APIRouter(tags=["analysis"], responses=PROBLEMS)

_PARAMETERS = [each for each in option_parameters()["parameters"] if each["name"] in ("legend", "topology")]
_AS_SAVED = ("mines_left", "density", "topology", "flags", "first_click", "method", "samples")


class Reading(Schema):
    """A text as it was understood. What it does not say has the default of `/analyze`."""

    board: list[str] = Field(description="Rows of canonical symbols.")
    mines: int | None = Field(description="The total, if a header or a saved position gives one.")
    mines_left: int | None
    density: float | None
    open_edges: list[Side]
    uncertain_cells: list[Cell]
    topology: TopologyName
    flags: Flags
    first_click: FirstClick
    method: Method
    samples: int
    warnings: list[Notice]


@router.post(
    "/read",
    summary="Read a board from text",
    response_model=Reading,
    openapi_extra=raw_body("A text file or a saved position, of up to 2 MiB.") | {"parameters": _PARAMETERS},
)
async def read(request: Request) -> Response:
    """Gives the board in canonical symbols even if its numbers conflict, so that an editor can show it."""
    body = await read_body(request, PICTURE)  # enough to name a large file of another kind
    files.refuse_unread_kind(body)
    TEXT.check(len(body))
    options = read_options(request)

    def work(deadline: Deadline) -> Response:
        board, saved = read_position(body, options)
        has_own_total = saved.mines_left is not None or saved.density or saved.open_edges
        return json_response(
            {
                "board": board.rows,
                "mines": board.mines if saved.mines is None and not has_own_total else saved.mines,
                "open_edges": saved.open_edges or [],
                "uncertain_cells": wire.cells(saved.uncertain_cells or []),
                "warnings": wire.notices(board.warnings),
            }
            | {name: getattr(saved, name) for name in _AS_SAVED}
        )

    return await run_queued(request, work, options.time_limit)
