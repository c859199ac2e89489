"""`sapper generate`: deal a board, or judge a layout."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from sapper.board.read import MAX_TEXT_BYTES
from sapper.cell import Cell
from sapper.errors import InvalidRequestError
from sapper.game import layouts
from sapper.noguess import generator
from sapper.noguess.judge import solvable
from sapper.options import TopologyName
from sapper.result import Rule
from sapper_app import wire
from sapper_app.cli.output import JsonFlag
from sapper_app.cli.values import parse_cell, parse_legend

EXPERT = {"width": 30, "height": 16, "mines": 99}


def generate(
    width: Annotated[int | None, typer.Option(help="Columns. Without a size, the board is Expert.")] = None,
    height: Annotated[int | None, typer.Option(help="Rows.")] = None,
    mines: Annotated[int | None, typer.Option(help="Mines.")] = None,
    start: Annotated[
        str | None,
        typer.Option(metavar="ROW,COL", help="The first click, counted from 0. The centre by default."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Gives the same board again. Random by default.")] = None,
    no_guess: Annotated[
        bool, typer.Option("--no-guess/--allow-guess", help="Whether logic alone must win the board.")
    ] = True,
    hardest_rule: Annotated[Rule | None, typer.Option(help="Needs this rule, and none harder.")] = None,
    topology: Annotated[TopologyName, typer.Option(help="Which cells touch.")] = "square",
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the layout here: as text, or to a .mbf file.")
    ] = None,
    judge: Annotated[
        Path | None,
        typer.Option(metavar="FILE|-", help="Deal nothing, and judge this text or .mbf layout from --start."),
    ] = None,
    legend: Annotated[
        str | None, typer.Option(metavar="JSON", help="For --judge: your symbols as canonical ones.")
    ] = None,
    time_limit: Annotated[float, typer.Option(help="Seconds.")] = 30,
    as_json: JsonFlag = False,
) -> None:
    """Deal a board that needs no guess, or judge a layout.

    The board goes to standard output, and its start and grade to standard error.
    """
    size = {"width": width, "height": height, "mines": mines}
    first = None if start is None else parse_cell(start, "--start")
    if judge:
        if not no_guess or any(value is not None for value in (*size.values(), seed, hardest_rule)):
            raise InvalidRequestError(
                "--judge goes only with --start, --topology, --legend, --output, --time-limit and --json."
            )
        _judge(judge, first, topology, parse_legend(legend), output, time_limit, as_json)
        return
    if 0 < list(size.values()).count(None) < len(size):
        raise InvalidRequestError("Give all of --width, --height and --mines, or none for an Expert board.")
    options = {
        "start": first,
        "seed": seed,
        "no_guess": no_guess,
        "hardest_rule": hardest_rule,
        "topology": topology,
    }
    deal = generator.generate(**(EXPERT if width is None else size), **options, time_limit=time_limit)  # type: ignore[arg-type]
    if output:
        _write(output, deal.layout)
    grade = f"hardest rule {deal.hardest_rule}" if deal.hardest_rule else "needs a guess"
    summary = f"Start at {deal.start.row},{deal.start.col}; seed {deal.seed}; {grade}; 3BV {deal.bbbv}."
    _show(wire.deal(deal) if as_json else None, [] if output else deal.layout, summary)


def _judge(
    path: Path,
    start: Cell | None,
    topology: TopologyName,
    legend: Any,
    output: Path | None,
    time_limit: float,
    as_json: bool,
) -> None:
    if start is None:
        raise InvalidRequestError("--judge needs --start ROW,COL: a layout does not record its first click.")
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    rows = (
        layouts.read_mbf(data, topology)
        if _is_mbf(path)
        else layouts.read_layout(data, topology, legend).rows()
    )
    verdict = solvable(rows, start, topology=topology, time_limit=time_limit)
    if output:
        _write(output, rows)
    outcome = f"Logic wins; hardest rule {verdict.hardest_rule}" if verdict.solvable else "Needs a guess here"
    _show(verdict if as_json else None, verdict.board, f"{outcome}; 3BV {verdict.bbbv}.")


def _is_mbf(path: Path) -> bool:
    return path.suffix.lower() == ".mbf"


def _write(path: Path, rows: list[str]) -> None:
    path.write_bytes(
        layouts.write_mbf(rows) if _is_mbf(path) else "".join(f"{row}\n" for row in rows).encode()
    )


def _show(json: object, rows: list[str], summary: str) -> None:
    if json:
        typer.echo(wire.encode(json))
        return
    for row in rows:
        typer.echo(row)
    typer.echo(summary, err=True)
