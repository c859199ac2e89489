"""Reading a board from a screenshot."""

from fastapi import APIRouter, Request, Response

from sapper.runtime.deadline import Deadline
from sapper_app import screen, wire
from sapper_app.api.bodies import PICTURE, json_response, read_body
from sapper_app.api.schemas import Recognition
from sapper_app.api.spec import PROBLEMS, raw_body
from sapper_app.api.work import queue_of, run_queued

router = APIRouter(tags=["analysis"], responses=PROBLEMS)

_TIME_LIMIT = 10


@router.post(
    "/recognize",
    summary="Read a screenshot",
    response_model=Recognition,
    openapi_extra=raw_body("A PNG, JPEG, WebP or BMP picture of up to 20 MiB and 40 megapixels."),
)
async def recognize(request: Request) -> Response:
    """Finds the board in a screenshot, reads its cells and counter, and lists the cells that are in doubt."""
    body = await read_body(request, PICTURE)

    def work(deadline: Deadline) -> Response:
        return json_response(wire.recognition(screen.recognize(body, time_limit=deadline.left)))

    return await run_queued(request, work, min(_TIME_LIMIT, queue_of(request).max_time_limit))
