"""Reading request bodies within their size limits, and writing JSON ones."""

import asyncio
import codecs
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from fastapi import Request, Response
from pydantic import ValidationError

from sapper.errors import TooLargeError
from sapper.options import Model, invalid_request
from sapper_app import wire
from sapper_app.api.work import queue_of


class Limit(NamedTuple):
    mebibytes: int
    of: str

    def check(self, size: int) -> None:
        if size > self.mebibytes << 20:
            raise TooLargeError(f"The body is over the limit of {self.mebibytes} MiB for {self.of}.")


TEXT = Limit(2, "text")
PICTURE = Limit(20, "a picture")

_MAX_FIELDS = 2000


async def read_body(request: Request, limit: Limit) -> bytes:
    """The raw body. It is refused as soon as it is known to be too large, chunked or not."""
    body, chunks = bytearray(), request.stream()
    try:
        limit.check(int(request.headers.get("content-length", 0)))
        async for chunk in chunks:
            body += chunk
            limit.check(len(body))
    except TooLargeError:
        if request.headers.get("connection", "").lower() == "close":
            await _discard(chunks)
        raise
    request.state.body_size = len(body)
    return bytes(body)


async def _discard(chunks: AsyncIterator[bytes]) -> None:
    """Closing on a client that is still sending resets the connection, and it never sees why."""
    with suppress(TimeoutError):
        async with asyncio.timeout(1):
            async for _ in chunks:
                pass


async def read_json(request: Request, model: type[Model]) -> Model:
    """The body as a model, with strict types. The content type is ignored, so `curl -d` works."""
    body = (await read_body(request, TEXT)).removeprefix(codecs.BOM_UTF8)
    if body.count(b":") > _MAX_FIELDS:
        with suppress(ValueError, RecursionError):  # the model's own parser words these
            json.loads(body, object_pairs_hook=_check_fields)
    try:
        asked = model.model_validate_json(body, strict=True)
    except ValidationError as error:
        raise invalid_request(error) from None
    return queue_of(request).allowed(asked)


def _check_fields(fields: list[tuple[str, object]]) -> None:
    """Validation would build an error for each unknown field, and cannot be told to stop at the first."""
    if len(fields) > _MAX_FIELDS:
        raise TooLargeError(f"A JSON object has {len(fields)} fields; the limit is {_MAX_FIELDS}.")


def json_response(value: object) -> Response:
    """Sent as it is: FastAPI's own encoding and checking would cost more than solving a board."""
    return Response(wire.encode(value), media_type="application/json")
