"""`sapper review`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

from sapper.analysis import analyze
from sapper.errors import InvalidRequestError, SapperError
from sapper.options import validated
from sapper.replay import MAX_REPLAY_BYTES, replay_format, words
from sapper.replay.request import ReviewOptions
from sapper.replay.result import Review
from sapper.replay.review import review_file
from sapper.runtime.deadline import Deadline
from sapper_app import wire
from sapper_app.cli.output import BAD_BOARD, JsonFlag, printable
from sapper_app.wire_review import review_json

_SUFFIXES = {".avf", ".rmv", ".evf", ".rawvf", ".mvf"}
_GAME_COLUMNS = ("File", "Board", "Result", "Time", "3BV/s", "Efficiency", "Luck", "Mistakes")


def review(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE...", help="Replays, or folders of them; - for standard input."),
    ],
    move: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Show the board as it was before this move.")
    ] = None,
    every_move: Annotated[
        bool, typer.Option("--all", help="List every move, not just the risky ones.")
    ] = False,
    costs: Annotated[
        bool, typer.Option("--costs/--no-costs", help="Weigh each guess against the best move.")
    ] = True,
    time_limit: Annotated[float, typer.Option(help="Seconds for each game.")] = 30,
    as_json: JsonFlag = False,
) -> None:
    """Judge each move of a recorded game, and say how it was won or lost.

    Reads .avf, .rmv, .evf and RAW replays, and a /review request in JSON.
    """
    options = validated(ReviewOptions, {"costs": costs, "time_limit": time_limit})
    if len(files) > 1 or files[0].is_dir():
        if move or every_move:
            raise InvalidRequestError("--move and --all go with a single file.")
        _review_several(list(_replays(files)), options, as_json)
        return
    if move and as_json:
        raise InvalidRequestError(
            "--move does not go with --json, which has the cells that each move opened."
        )
    try:
        result = _review(files[0], options)
    except SapperError as error:
        if as_json:
            typer.echo(wire.encode(wire.problem(error)))
        raise
    if as_json:
        typer.echo(wire.encode(review_json(result)))
    elif move:
        _print_move(result, move)
    else:
        _print_game(result, every_move)


def _review(path: Path, options: ReviewOptions) -> Review:
    with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
        content = file.read(MAX_REPLAY_BYTES + 1)
    return review_file(content, options, Deadline(options.time_limit))


def _replays(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
        elif found := sorted(filter(_is_replay, path.rglob("*"))):
            yield from found
        else:
            raise InvalidRequestError(f"{path} holds no replay file.")


def _is_replay(path: Path) -> bool:
    """By its name, so that a damaged one is reported. RAW text is often saved as .txt."""
    if path.name.startswith("._") or not path.is_file():  # macOS leaves such files beside the real ones
        return False
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in _SUFFIXES
    with path.open("rb") as file:
        return replay_format(file.read(1024)) is not None


def _print_game(result: Review, every_move: bool) -> None:
    typer.secho(printable(words.caption(result)), bold=True)
    typer.echo("   ".join(f"{name} {text}" for name, text in words.figures(result).items()))
    typer.echo(f"\n{result.summary}")
    numbered = enumerate(result.moves, 1)
    if rows := [words.move_row(number, move) for number, move in numbered if every_move or move.is_risky]:
        _print_table(words.MOVE_COLUMNS, rows)
        typer.echo(f"{words.MOVE_KEY}\nSee the board at a move with --move N.")
    for warning in result.warnings:
        typer.echo(f"Warning: {printable(warning.text)}")


def _print_move(result: Review, number: int) -> None:
    from sapper_app.cli.report import print_analysis

    if number > len(result.moves):
        raise InvalidRequestError(f"--move: the game has {words.counted(len(result.moves), 'move')}.")
    print_analysis(analyze(result.board_before(number - 1), mines=result.mines, topology=result.topology))
    _print_table(words.MOVE_COLUMNS, [words.move_row(number, result.moves[number - 1])])


def _review_several(paths: Sequence[Path], options: ReviewOptions, as_json: bool) -> None:
    from rich.console import Console
    from rich.progress import track

    console, games, failed = Console(stderr=True), [], []
    for path in track(paths, "Reviewing", console=console, transient=True, disable=not console.is_terminal):
        try:
            games.append((path, _review(path, options)))
        except (SapperError, OSError) as error:
            failed.append(f"{path}: {error}")
    if as_json:
        for path, game in games:
            typer.echo(wire.encode({"file": printable(str(path))} | review_json(game)))
    elif games:
        _print_table(_GAME_COLUMNS, [_game_row(path, game) for path, game in games])
        typer.echo("\n".join(_totals([game for _, game in games])))
    for failure in failed:
        typer.echo(f"Error: {printable(failure)}", err=True)
    if failed:
        raise typer.Exit(BAD_BOARD)


def _game_row(path: Path, game: Review) -> list[str]:
    figures = words.figures(game)
    return [
        printable(path.name),
        f"{game.width}x{game.height}/{game.mines}",
        game.result + (f": {game.loss.replace('_', ' ')}" if game.loss else ""),
        *(figures.get(name, "") for name in _GAME_COLUMNS[3:-1]),
        str(sum(move.mistake for move in game.moves)),
    ]


def _totals(games: Sequence[Review]) -> Iterator[str]:
    def listed(names: Iterable[str]) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {count}" for name, count in Counter(names).most_common())

    yield f"{words.counted(len(games), 'game')}: {listed(game.result for game in games)}"
    if losses := listed(game.loss for game in games if game.loss):
        yield f"Lost to: {losses}"
    moves = [move for game in games for move in game.moves]
    if verdicts := listed(move.verdict or "not judged" for move in moves if move.opened):
        yield f"Moves that opened cells: {verdicts}"
    yield f"Mistakes: {sum(move.mistake for move in moves)}"
    if speeds := [game.bbbv_per_second for game in games if game.bbbv_per_second is not None]:
        yield f"Mean 3BV/s: {fmean(speeds):.2f}"
    if clicks := sum(game.clicks for game in games):
        yield f"Efficiency: {sum(game.bbbv_solved for game in games) / clicks:.0%}"
    if warned := sum(bool(game.warnings) for game in games):
        yield f"Games with a warning, which a review of each alone shows: {warned}"


def _print_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """Never narrowed to the terminal, which would cut a figure short."""
    from rich.console import Console
    from rich.table import Table

    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False, width=1000).print("", table, "")
