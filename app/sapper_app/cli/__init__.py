"""The `sapper` command: one module for each subcommand, registered here.

Every subcommand's module is imported at start-up, so each imports FastAPI, CP-SAT, Pillow and the like
inside its function. A SapperError needs no handling there: it becomes a message and an exit status.
"""

import atexit
import gc
import signal
from collections.abc import Callable
from typing import Annotated

import typer

from sapper import __version__
from sapper.runtime.interrupts import on_interrupt, raise_outside_kernels
from sapper_app.cli.analyze import analyze
from sapper_app.cli.generate import generate
from sapper_app.cli.output import reporting_errors, use_utf8
from sapper_app.cli.play import play
from sapper_app.cli.review import review
from sapper_app.cli.serve import serve
from sapper_app.cli.simulate import simulate

COMMANDS: list[Callable[..., None]] = [analyze, review, generate, simulate, serve, play]
"""Each function's name is its subcommand's, and its docstring the help."""

_TIDY_UP = {generate, simulate, serve, play}
"""The commands that have a report to give, or a terminal or mouse to restore, after Ctrl-C."""

app = typer.Typer(
    name="sapper",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    # Python sees Ctrl-C only between kernels, so a command with nothing to tidy up lets the system end it.
    handler = raise_outside_kernels if command in _TIDY_UP else signal.SIG_DFL
    app.command()(on_interrupt(handler)(reporting_errors(command)))


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"sapper {__version__}")
        raise typer.Exit


@app.callback()
def sapper(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Proofs, probabilities, explanations and guesses for Minesweeper."""


def main() -> None:
    # Numba's many objects live to the end, and searching them for garbage is a quarter of a short run.
    gc.freeze()
    atexit.register(gc.freeze)
    use_utf8()
    app()
