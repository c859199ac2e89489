"""Analysing a file as it is."""

from fastapi import APIRouter, Request, Response

from sapper.runtime.deadline import Deadline
from sapper_app import files, wire
from sapper_app.api.bodies import PICTURE, TEXT, json_response, read_body
from sapper_app.api.query import option_parameters, read_options
from sapper_app.api.schemas import Analysis
from sapper_app.api.spec import PROBLEMS, raw_body
from sapper_app.api.work import run_queued

router = APIRouter(tags=["analysis"], responses=PROBLEMS)


@router.post(
    "/analyze/file",
    summary="Analyze a file",
    response_model=Analysis,
    openapi_extra=raw_body("A text file of up to 2 MiB, or a screenshot of up to 20 MiB.")
    | option_parameters(),
)
async def analyze_file(request: Request) -> Response:
    """Like `/analyze`, but the body is the file, whatever its content type, and options go in the query."""
    body = await read_body(request, PICTURE)
    if not files.is_picture(body):
        files.refuse_unread_kind(body)
        TEXT.check(len(body))
    options = read_options(request)

    def work(deadline: Deadline) -> Response:
        return json_response(wire.analysis(*files.analyze_file(body, options, deadline)))

    return await run_queued(request, work, options.time_limit)
