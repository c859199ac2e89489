"""What the subcommands share: printing, and turning errors into messages and exit statuses."""

import functools
import io
import sys
from collections.abc import Callable
from typing import Annotated, ParamSpec

import typer

from sapper.errors import InvalidRequestError, SapperError

BAD_BOARD = 1
BAD_USAGE = 2

JsonFlag = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
"""Declare it as `as_json: JsonFlag = False`."""

Arguments = ParamSpec("Arguments")


def use_utf8() -> None:
    """Windows gives a redirected stream a legacy code page, which has no room for a user's emoji."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def printable(text: str) -> str:
    """Text that may quote a user's, with nothing left in it that a terminal would act on."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def reporting_errors(command: Callable[Arguments, None]) -> Callable[Arguments, None]:
    """The command, ending in one line and an exit status where it would raise."""

    @functools.wraps(command)
    def reported(*args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        try:
            command(*args, **kwargs)
        except SapperError as error:
            typer.echo(f"Error: {printable(str(error))}", err=True)
            raise typer.Exit(BAD_USAGE if isinstance(error, InvalidRequestError) else BAD_BOARD) from None
        except BrokenPipeError:
            raise  # Typer ends quietly when the reader of a pipe has seen enough
        except OSError as error:
            typer.echo(f"Error: {printable(str(error))}", err=True)
            raise typer.Exit(BAD_USAGE) from None

    return reported
