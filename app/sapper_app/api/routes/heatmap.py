"""An analysis as a picture."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from sapper.analysis import run
from sapper.board import read_position
from sapper.runtime.deadline import Deadline
from sapper_app.api.bodies import read_json
from sapper_app.api.requests import AnalyzeRequest
from sapper_app.api.spec import PROBLEMS, json_body
from sapper_app.api.work import run_queued
from sapper_app.heatmap import Format, draw

router = APIRouter(tags=["analysis"], responses=PROBLEMS)

_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}
_CONTENT = {kind: {"schema": {"type": "string", "format": "binary"}} for kind in _MEDIA_TYPES.values()}
_DRAWING_SECONDS_PER_CELL = 1e-5


@router.post(
    "/heatmap",
    summary="Draw a position's heat map",
    response_class=Response,
    responses={200: {"description": "The picture.", "content": _CONTENT}},
    openapi_extra=json_body(AnalyzeRequest),
)
async def heatmap(
    request: Request, format: Annotated[Format, Query(description="The kind of picture.")] = "png"
) -> Response:
    """Takes the request of `/analyze`. Cells run from white (never a mine) to red (always one)."""
    asked = await read_json(request, AnalyzeRequest)

    def work(deadline: Deadline) -> Response:
        board, options = read_position(asked.board, asked)
        drawing = board.width * board.height * _DRAWING_SECONDS_PER_CELL
        result = run(board, options, Deadline(max(deadline.left - drawing, deadline.left / 2)))
        return Response(draw(result, format), media_type=_MEDIA_TYPES[format])

    return await run_queued(request, work, asked.time_limit)
