"""`sapper generate`: deal boards, or judge a layout."""

import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, Any

import typer

from sapper.board.read import MAX_TEXT_BYTES
from sapper.cell import Cell
from sapper.errors import InvalidRequestError
from sapper.game import layouts
from sapper.noguess.bulk import BulkOptions, deal_many
from sapper.noguess.generator import Deal, run, seed_of
from sapper.noguess.judge import Verdict, solvable
from sapper.noguess.request import DealMethod, GenerateOptions
from sapper.options import TopologyName, validated
from sapper.result import Rule
from sapper.runtime.deadline import Deadline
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
    min_difficulty: Annotated[float | None, typer.Option(help="At least this hard.")] = None,
    max_difficulty: Annotated[float | None, typer.Option(help="At most this hard.")] = None,
    method: Annotated[
        DealMethod, typer.Option(help="Deal at random, or construct a very dense board.")
    ] = "random",
    topology: Annotated[TopologyName, typer.Option(help="Which cells touch.")] = "square",
    count: Annotated[
        int | None, typer.Option(help="Deal this many, for seeds in a row, and print them as JSON lines.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="For --count: local processes. One for each core by default.")
    ] = None,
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
    time_limit: Annotated[float, typer.Option(help="Seconds for each board.")] = 30,
    as_json: JsonFlag = False,
) -> None:
    """Deal boards that need no guess, or judge a layout.

    A single board goes to standard output, and its start and grade to standard error.
    """
    size = {"width": width, "height": height, "mines": mines}
    first = None if start is None else parse_cell(start, "--start")
    if judge:
        dealing = *size.values(), seed, hardest_rule, min_difficulty, max_difficulty, count, workers
        if not no_guess or method != "random" or any(value is not None for value in dealing):
            raise InvalidRequestError(
                "--judge goes only with --start, --topology, --legend, --output, --time-limit and --json."
            )
        _judge(judge, first, topology, parse_legend(legend), output, time_limit, as_json)
        return
    if 0 < list(size.values()).count(None) < len(size):
        raise InvalidRequestError("Give all of --width, --height and --mines, or none for an Expert board.")
    if legend is not None:
        raise InvalidRequestError("--legend goes only with --judge.")
    if workers is not None and count is None:
        raise InvalidRequestError("--workers goes only with --count.")
    fields = (EXPERT if width is None else size) | {
        "start": first,
        "seed": seed,
        "no_guess": no_guess,
        "hardest_rule": hardest_rule,
        "min_difficulty": min_difficulty,
        "max_difficulty": max_difficulty,
        "method": method,
        "topology": topology,
        "time_limit": time_limit,
    }
    if count is None:
        _deal_one(validated(GenerateOptions, fields), output, as_json)
    else:
        _deal_many(validated(BulkOptions, fields | {"count": count, "workers": workers}), output)


def _deal_one(asked: GenerateOptions, output: Path | None, as_json: bool) -> None:
    deal = run(asked, seed_of(asked), Deadline(asked.time_limit), measure_by=Deadline())
    if output:
        _write(output, deal.layout)
    grade = f"hardest rule {deal.hardest_rule}" if deal.hardest_rule else "needs a guess"
    summary = f"Start at {deal.start.row},{deal.start.col}; seed {deal.seed}; {grade}; {_figures(deal)}."
    _show(wire.deal(deal) if as_json else None, [] if output else deal.layout, summary)


def _deal_many(asked: BulkOptions, output: Path | None) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    if output and _is_mbf(output):
        raise InvalidRequestError("An .mbf file holds one board. With --count, --output gets JSON lines.")
    console = Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal
        or (not output and sys.stdout.isatty()),  # it would cut into the lines
    )
    with bar, closing(deal_many(asked)) as deals, ExitStack() as files:
        file = None
        for deal in bar.track(deals, asked.count, description="Dealing"):
            if output and not file:  # only now, so that a refused request leaves an earlier file whole
                file = files.enter_context(output.open("wb"))
            typer.echo(wire.encode(wire.deal(deal)), file)


def _figures(result: Deal | Verdict) -> str:
    return f"3BV {result.bbbv}" + (
        "" if result.difficulty is None else f"; difficulty {result.difficulty:.1f}"
    )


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
    _show(verdict if as_json else None, verdict.board, f"{outcome}; {_figures(verdict)}.")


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
