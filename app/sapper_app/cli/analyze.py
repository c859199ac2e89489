"""`sapper analyze`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from sapper.board import Board, read_board, write_mine, write_text
from sapper.errors import InconsistentBoardError, InvalidRequestError, SapperError
from sapper.options import Engine, FirstClick, Flags, Method, Options, Strategy, validated
from sapper.result import Analysis
from sapper.runtime.deadline import Deadline
from sapper_app import files, heatmap, wire
from sapper_app.cli.output import JsonFlag

_MAX_FILE_BYTES = 20 * 2**20
_PICTURES: dict[str, heatmap.Format] = {".png": "png", ".svg": "svg"}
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
    flags: Annotated[Flags | None, _option("flags", _POSITION)] = None,
    legend: Annotated[str | None, _option("legend", _POSITION, metavar="JSON")] = None,
    first_click: Annotated[FirstClick | None, _option("first_click", _POSITION)] = None,
    engine: Annotated[Engine | None, _option("engine", _REASONING)] = None,
    method: Annotated[Method | None, _option("method", _REASONING)] = None,
    samples: Annotated[int | None, _option("samples", _REASONING)] = None,
    seed: Annotated[int | None, _option("seed", _REASONING)] = None,
    exact_count: Annotated[bool, _option("exact_count", _REASONING, "--exact-count")] = False,
    strategy: Annotated[Strategy | None, _option("strategy", _REASONING)] = None,
    time_limit: Annotated[float | None, _option("time_limit", _REASONING)] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Explain every proven cell.")] = False,
    hint: Annotated[bool, typer.Option("--hint", help="Explain only the way to one new move.")] = False,
    picture: Annotated[
        Path | None, typer.Option("--heatmap", metavar="FILE", help="Write the heat map, as .png or .svg.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the board as understood: .mine, or else text.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show a position's safe cells, mines and chances, and advise a move."""
    if picture and picture.suffix.lower() not in _PICTURES:
        raise InvalidRequestError("--heatmap: the file's name must end in .png or .svg.")
    fields = context.params | {
        "open_edges": open_edges and open_edges.replace(",", " ").split(),
        "legend": legend and _parse_legend(legend),
        "explain": "all" if explain else "next" if hint else None,
    }
    options = validated(
        Options, {name: fields[name] for name in Options.model_fields if fields[name] is not None}
    )
    try:
        result, recognition = _analyze_file(file.read(_MAX_FILE_BYTES + 1), options, as_json)
    except SapperError as error:
        if as_json:
            typer.echo(wire.encode(wire.problem(error)))
        raise
    if picture:
        picture.write_bytes(heatmap.draw(result, _PICTURES[picture.suffix.lower()]))
    if save:
        write = write_mine if save.suffix.lower() == ".mine" else write_text
        save.write_text(write(Board(tuple(result.board), result.mines)), "utf-8")
    if as_json:
        typer.echo(wire.encode(wire.analysis(result, recognition)))
    else:
        from sapper_app.cli.report import print_analysis

        print_analysis(result)


def _parse_legend(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise InvalidRequestError(
            """--legend: give a JSON object, quoted for your shell: '{"x": "*"}', """
            r"""or in cmd.exe "{\"x\": \"*\"}"."""
        ) from None


def _analyze_file(content: bytes, options: Options, as_json: bool) -> tuple[Analysis, wire.Json | None]:
    try:
        return files.analyze_file(content, options, Deadline(options.time_limit))
    except InconsistentBoardError as error:
        if error.cells and not as_json and not files.is_picture(content):
            from sapper_app.cli.report import print_conflict

            print_conflict(read_board(content, options.legend), error.cells)
        raise
