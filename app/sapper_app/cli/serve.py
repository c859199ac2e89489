"""`sapper serve`."""

import os
from typing import Annotated

import typer
from pydantic import ValidationError

from sapper.errors import InvalidRequestError


def serve(
    host: Annotated[
        str | None, typer.Option(help="Address to listen on; 0.0.0.0 is all.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Port to listen on.", show_default="8000")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes to run; one for each core is best.", show_default="1")
    ] = None,
) -> None:
    """Run the HTTP service and its web page. SAPPER_* variables hold these settings and others."""
    from sapper_app.api import server
    from sapper_app.api.settings import Settings

    # Each worker reads its settings from the environment.
    options = {"SAPPER_HOST": host, "SAPPER_PORT": port, "SAPPER_WORKERS": workers}
    os.environ.update({name: str(value) for name, value in options.items() if value is not None})
    try:
        settings = Settings()
    except ValidationError as error:
        faults = [f"SAPPER_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors()]
        raise InvalidRequestError("; ".join(faults) + ".") from None
    server.serve(settings)
