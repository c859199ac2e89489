"""The web page: `/` is web/index.html, and `/static/NAME` is web/NAME."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

_WEB = Path(__file__).parents[2] / "web"


def serve_page(app: FastAPI) -> None:
    # The Windows registry can call .js text/plain, and a browser refuses a module of that type.
    mimetypes.add_type("text/javascript", ".js")
    files = StaticFiles(directory=_WEB, check_dir=False)

    async def index(request: Request) -> Response:
        return await files.get_response("index.html", request.scope)

    app.add_route("/", index, include_in_schema=False)
    app.mount("/static", files)
