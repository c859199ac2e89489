"""`sapper analyze`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from sapper.analysis.formulas import FormulaFormat, formula_of
from sapper.board import Board, write_position
from sapper.cell import Cell
from sapper.errors import InconsistentBoardError, InvalidRequestError, SapperError
from sapper.explain import explain_cell
from sapper.options import Engine, FirstClick, Flags, Method, Options, Strategy, TopologyName, validated
from sapper.result import Analysis
from sapper.runtime.deadline import Deadline
from sapper_app import files, heatmap, wire
from sapper_app.cli.output import JsonFlag
from sapper_app.cli.values import parse_cell, parse_legend

_MAX_FILE_BYTES = 20 * 2**20
_PICTURES: dict[str, heatmap.Format] = {".png": "png", ".svg": "svg"}
_FORMULAS: dict[str, FormulaFormat] = {".cnf": "cnf", ".opb": "opb"}
_POSITION, _REASONING = "The position", "Reasoning"


def _option(field: str, panel: str, *names: str, **settings: Any) -> Any:
    """An option described as its field of `Options` is, which also checks it and holds its default."""
    about = Options.model_fields[field]
    settings.setdefault("help", str(about.description).replace("`", ""))
    default = str(about.default) if about.default else False
    return typer.Option(*names, rich_help_panel=panel, show_default=default, **settings)


def analyze(
    context: typer.Context,
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE", help="Text or a screenshot; - for standard input."),
    ],
    mines: Annotated[int | None, _option("mines", _POSITION, "--mines", "-m")] = None,
    mines_left: Annotated[int | None, _option("mines_left", _POSITION)] = None,
    density: Annotated[float | None, _option("density", _POSITION)] = None,
    open_edges: Annotated[str | None, _option("open_edges", _POSITION, metavar="top,left,...")] = None,
    uncertain_cells: Annotated[
        list[str] | None, _option("uncertain_cells", _POSITION, metavar="ROW,COL ...")
    ] = None,
    topology: Annotated[TopologyName | None, _option("topology", _POSITION)] = None,
    flags: Annotated[Flags | None, _option("flags", _POSITION)] = None,
    legend: Annotated[str | None, _option("legend", _POSITION, metavar="JSON")] = None,
    first_click: Annotated[FirstClick | None, _option("first_click", _POSITION)] = None,
    engine: Annotated[Engine | None, _option("engine", _REASONING)] = None,
    method: Annotated[Method | None, _option("method", _REASONING)] = None,
    samples: Annotated[int | None, _option("samples", _REASONING)] = None,
    seed: Annotated[int | None, _option("seed", _REASONING)] = None,
    exact_count: Annotated[bool, _option("exact_count", _REASONING, "--exact-count")] = False,
    strategy: Annotated[Strategy | None, _option("strategy", _REASONING)] = None,
    candidates: Annotated[int | None, _option("candidates", _REASONING)] = None,
    consider: Annotated[list[str] | None, _option("consider", _REASONING, metavar="ROW,COL ...")] = None,
    examples: Annotated[int | None, _option("examples", _REASONING)] = None,
    time_limit: Annotated[float | None, _option("time_limit", _REASONING)] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Explain every proven cell.")] = False,
    hint: Annotated[bool, typer.Option("--hint", help="Explain only the way to one new move.")] = False,
    proof: Annotated[
        str | None, typer.Option(metavar="ROW,COL", help="Explain only why this cell is safe, or a mine.")
    ] = None,
    picture: Annotated[
        Path | None,
        typer.Option(
            "--heatmap",
            metavar="FILE",
            help="Write the heat map, as .png or .svg; with --hint or --proof, a picture of that proof.",
        ),
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write the position as understood: whole as .json, or as .mine or text."
        ),
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the position as a formula: .cnf or .opb.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a position's safe cells, mines and chances, and advise a move."""
    if picture and picture.suffix.lower() not in _PICTURES:
        raise InvalidRequestError("--heatmap: the file's name must end in .png or .svg.")
    if export and export.suffix.lower() not in _FORMULAS:
        raise InvalidRequestError("--export: the file's name must end in .cnf or .opb.")
    goal = None if proof is None else parse_cell(proof, "--proof")
    fields = context.params | {
        "uncertain_cells": _cells(uncertain_cells, "--uncertain-cells"),
        "consider": _cells(consider, "--consider"),
        "exact_count": exact_count or None,
        "open_edges": None if open_edges is None else open_edges.replace(",", " ").split(),
        "legend": parse_legend(legend),
        "explain": "all" if explain else "next" if hint else None,
    }
    options = validated(
        Options, {name: fields[name] for name in Options.model_fields if fields[name] is not None}
    )
    try:
        result, board, options, recognition = _analyze_file(file.read(_MAX_FILE_BYTES + 1), options, as_json)
        understood = Board(board.rows, result.mines)
        if goal:
            result = explain_cell(understood, options, result, goal, Deadline(options.time_limit))
    except SapperError as error:
        if as_json:
            typer.echo(wire.encode(wire.problem(error)))
        raise
    one_move = goal or options.explain == "next"
    if picture:
        picture.write_bytes(heatmap.draw(result, _PICTURES[picture.suffix.lower()], one_move))
    if save:
        content, lost = write_position(understood, options, save.suffix)
        save.write_text(content, "utf-8")
        if lost:
            typer.echo(lost, err=True)
    if export:
        export.write_text(
            formula_of(understood, options, _FORMULAS[export.suffix.lower()], Deadline()), "ascii"
        )
    if as_json:
        typer.echo(wire.encode(wire.analysis(result, recognition)))
    else:
        from sapper_app.cli.report import print_analysis

        print_analysis(result, hint=bool(one_move))


def _cells(values: list[str] | None, option: str) -> list[Cell] | None:
    """The option can be repeated, and each value can hold several cells."""
    places = re.sub(r"\s*,\s*", ",", " ".join(values or ())).replace(";", " ").split()
    return [parse_cell(place, option) for place in places] or None


def _analyze_file(
    content: bytes, options: Options, as_json: bool
) -> tuple[Analysis, Board, Options, wire.Json | None]:
    """The analysis, the board and options that it was made from, and what was read from a screenshot."""
    deadline = Deadline(options.time_limit)
    board, options, recognition = files.read_file(content, options, deadline)
    try:
        return files.analyze_read(board, options, recognition, deadline), board, options, recognition
    except InconsistentBoardError as error:
        if error.cells and not as_json:
            from sapper_app.cli.report import print_conflict

            print_conflict(board, error.cells, options.topology)
        raise
