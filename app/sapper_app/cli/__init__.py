"""The `sapper` command: one module for each subcommand, registered here.

Every subcommand's module is imported at start-up, so each imports FastAPI, CP-SAT, Pillow and the like
inside its function. A SapperError needs no handling there: it becomes a message and an exit status.
"""

import atexit
import gc
from collections.abc import Callable

import typer

from sapper_app.cli.analyze import analyze
from sapper_app.cli.generate import generate
from sapper_app.cli.output import reporting_errors, use_utf8
from sapper_app.cli.play import play
from sapper_app.cli.serve import serve
from sapper_app.cli.simulate import simulate

COMMANDS: list[Callable[..., None]] = [analyze, generate, simulate, serve, play]
"""Each function's name is its subcommand's, and its docstring the help."""

app = typer.Typer(
    name="sapper",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    app.command()(reporting_errors(command))


@app.callback()
def sapper() -> None:
    """Proofs, probabilities, explanations and guesses for Minesweeper."""


def main() -> None:
    # Numba's many objects live to the end, and searching them for garbage is a quarter of a short run.
    gc.freeze()
    atexit.register(gc.freeze)
    use_utf8()
    app()
