"""Analysing one position, sent as JSON."""

from fastapi import APIRouter, Request, Response

from sapper.analysis import run
from sapper.board import read_board
from sapper.result import Analysis
from sapper.runtime.deadline import Deadline
from sapper_app import wire
from sapper_app.api import schemas
from sapper_app.api.bodies import json_response, read_json
from sapper_app.api.requests import AnalyzeRequest
from sapper_app.api.spec import PROBLEMS, json_body
from sapper_app.api.work import run_queued

router = APIRouter(tags=["analysis"], responses=PROBLEMS)


def analysis_of(asked: AnalyzeRequest, deadline: Deadline) -> Analysis:
    return run(read_board(asked.board, asked.legend), asked, deadline)


@router.post(
    "/analyze",
    summary="Analyze a position",
    response_model=schemas.Analysis,
    openapi_extra=json_body(AnalyzeRequest),
)
async def analyze(request: Request) -> Response:
    """Proves which cells are safe or mined, gives each cell's chance of being a mine, and advises a move."""
    asked = await read_json(request, AnalyzeRequest)

    def work(deadline: Deadline) -> Response:
        return json_response(wire.analysis(analysis_of(asked, deadline)))

    return await run_queued(request, work, asked.time_limit)
