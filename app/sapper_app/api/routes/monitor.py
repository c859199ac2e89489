"""Routes for whoever runs the service."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from sapper_app.api.bodies import json_response
from sapper_app.api.observe import metrics_text
from sapper_app.api.schemas import Health

router = APIRouter(tags=["monitoring"])


@router.get("/health", response_model=Health, summary="Check readiness")
async def health(request: Request) -> Response:
    """Answers once every kernel is compiled and loaded. It never waits in the queue."""
    return json_response({"status": "ok", "version": request.app.version})


@router.get("/metrics", response_class=PlainTextResponse, summary="Read Prometheus metrics")
def metrics() -> Response:
    """Request counts and durations by route, summed over all workers."""
    return Response(metrics_text(), media_type=CONTENT_TYPE_LATEST)
