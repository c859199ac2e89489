"""`sapper simulate`: measure a strategy by self-play."""

import json
import sys
from contextlib import closing, redirect_stdout, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import TypeAdapter

from sapper.errors import InvalidRequestError, SapperError
from sapper.options import FirstClick, Strategy, TopologyName, validated
from sapper.selfplay.bot import Bot
from sapper.selfplay.errors import StrategyError, WorkerError
from sapper.selfplay.play import Series, replay
from sapper.selfplay.players import import_player
from sapper.selfplay.results import BUILT_IN, Plan, Simulation, Tally
from sapper.selfplay.simulation import progress
from sapper_app import wire
from sapper_app.cli.output import JsonFlag, printable

_MAX_SAVED_BYTES = 2**16  # a saved run takes under a thousand


def _option(field: str, text: str) -> Any:
    return typer.Option(help=text, show_default=str(Plan.model_fields[field].default))


def simulate(
    context: typer.Context,
    width: Annotated[int | None, _option("width", "Columns.")] = None,
    height: Annotated[int | None, _option("height", "Rows.")] = None,
    mines: Annotated[int | None, _option("mines", "Mines.")] = None,
    first_click: Annotated[FirstClick | None, _option("first_click", "Safe, or an opening (a 0).")] = None,
    topology: Annotated[TopologyName | None, _option("topology", "Which cells touch.")] = None,
    strategy: Annotated[
        str | None, _option("strategy", f"{', '.join(BUILT_IN)}, or your own as module:function.")
    ] = None,
    against: Annotated[str | None, typer.Option(help="A second strategy for the same games.")] = None,
    play_proven: Annotated[
        bool | None,
        typer.Option(
            "--play-proven", help="Play the proven cells for your own strategy, which only guesses."
        ),
    ] = None,
    games: Annotated[int | None, _option("games", "How many to play.")] = None,
    seed: Annotated[int | None, _option("seed", "Game N of a seed is always the same.")] = None,
    first_game: Annotated[int | None, _option("first_game", "The number of the first game.")] = None,
    resume: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Add more games to the run whose --json is in this file."),
    ] = None,
    show: Annotated[int | None, typer.Option(metavar="N", min=0, help="Show game N move by move.")] = None,
    workers: Annotated[
        int | None, typer.Option(help="Local processes. One for each core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play seeded games, and report the win rate. Ctrl-C reports what has been played so far."""
    fields = {name: context.params[name] for name in Plan.model_fields if context.params[name] is not None}
    fields |= {name: _importable(fields[name]) for name in fields.keys() & {"strategy", "against"}}
    earlier = _read(resume) if resume else None
    plan = validated(Plan, _continued(earlier, fields) if earlier else fields)
    if show is not None:
        if plan.strategy in BUILT_IN:
            _show(plan.series, show, plan.strategy, as_json)
        else:
            _show_bot(plan, show, as_json)
        return
    with redirect_stdout(sys.stderr):  # what a caller's strategy prints must not mix with the result
        result, failure = _play(plan, workers, scheduler)
    finished = result is not None and result.plan == plan
    result = earlier + result if earlier and result else earlier or result
    if result:
        typer.echo(wire.encode(_as_json(result)) if as_json else "\n".join(_as_text(result)))
    if not finished:
        typer.echo(
            f"Stopped. Go on with --first-game {result.next_game if result else plan.first_game}.", err=True
        )
    if isinstance(failure, StrategyError):
        _print_fault(failure)
    if failure:
        raise failure


def _importable(strategy: str) -> str:
    """Lets `bot:play` be found in the current folder, and turns `folder/bot.py:play` into it."""
    module, colon, function = strategy.rpartition(":")
    if not colon:
        return strategy
    file = Path(module if module.endswith(".py") else f"{module}.py")
    sys.path.insert(0, str(file.absolute().parent))
    return f"{file.stem}:{function}"


def _continued(earlier: Simulation, given: dict[str, Any]) -> dict[str, Any]:
    """The fields of the plan that goes on from a saved run."""
    saved = earlier.plan.model_dump() | {"first_game": earlier.next_game}
    if changed := [name for name in given if name != "games" and given[name] != saved[name]]:
        raise InvalidRequestError(
            f"--resume takes the board, strategy and seed from its file, whose {changed[0]} is "
            f"{saved[changed[0]]}."
        )
    for name in ("strategy", "against"):
        if saved[name] not in (*BUILT_IN, None, given.get(name)):
            raise InvalidRequestError(
                f"--resume runs no code on a file's word alone: give --{name} {saved[name]} as well."
            )
    return saved | given


def _print_fault(failure: StrategyError) -> None:
    for line in (*failure.trace.splitlines(), "The strategy was shown:", *failure.view.board):
        typer.echo(printable(line), err=True)


def _read(path: Path) -> Simulation:
    with path.open("rb") as file:
        saved = file.read(_MAX_SAVED_BYTES)
    try:
        # PowerShell saves redirected output as UTF-16, which json reads from bytes.
        return TypeAdapter(Simulation).validate_python(json.loads(saved))
    except InvalidRequestError as error:
        raise InvalidRequestError(f"--resume: {path} is damaged. {error}") from None
    except (ValueError, RecursionError):
        raise InvalidRequestError(f"--resume: {path} is not the output of sapper simulate --json.") from None


def _play(
    plan: Plan, workers: int | None, scheduler: str | None
) -> tuple[Simulation | None, SapperError | None]:
    """The games that were played, and the failure that ended the run, if one did."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    result, console = None, Console(stderr=True)
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    try:
        with suppress(KeyboardInterrupt), bar, closing(progress(plan, workers, scheduler)) as results:
            task = bar.add_task("Playing", total=plan.games)
            for result in results:
                bar.update(task, completed=result.tally.games, description=f"{result.tally.win_rate:.2%} won")
    except (StrategyError, WorkerError) as failure:
        return result, failure
    return result, None


def _as_json(result: Simulation) -> wire.Json:
    def figures(tally: Tally) -> wire.Json:
        return vars(tally) | {"win_rate": tally.win_rate, "interval": tally.interval}

    against = result.against and figures(result.against)
    return {
        "plan": result.plan,
        "tally": figures(result.tally),
        "against": against,
        "next_game": result.next_game,
    }


def _as_text(result: Simulation) -> list[str]:
    plan = result.plan
    shape = "" if plan.topology == "square" else f" {plan.topology}"
    lines = [
        f"{plan.width}x{plan.height}{shape}, {plan.mines} mines, first click {plan.first_click}, "
        f"seed {plan.seed}, games {plan.first_game} to {result.next_game - 1}"
    ]
    for name, tally in ((plan.strategy, result.tally), (plan.against, result.against)):
        if tally:
            low, high = tally.interval
            counted = "guesses" if name in BUILT_IN or plan.play_proven else "moves"
            lines.append(
                f"{name}: won {tally.wins:,} of {tally.games:,}, {tally.win_rate:.2%} "
                f"(95% interval {low:.2%} to {high:.2%}); {tally.guesses / tally.games:.2f} {counted} "
                f"and {1000 * tally.seconds / tally.games:.2f} ms a game"
            )
    if result.against:
        lead, half = result.tally.lead_over(result.against)
        lines.append(f"{plan.strategy} minus {plan.against}: {100 * lead:+.2f} ± {100 * half:.2f} points")
    return lines


def _show(series: Series, game: int, strategy: Strategy, as_json: bool) -> None:
    from sapper_app.cli.report import print_analysis

    for number, (analysis, survives) in enumerate(replay(series, game, strategy), 1):
        if as_json:
            typer.echo(wire.encode(wire.analysis(analysis) | {"survives": survives}))
            continue
        typer.echo(f"\nGame {game}, move {number}")
        print_analysis(analysis)
        if not survives:
            typer.echo("That was a mine: the game is lost.")


def _show_bot(plan: Plan, game: int, as_json: bool) -> None:
    survives, output = True, sys.stdout
    try:
        with redirect_stdout(sys.stderr):
            turns = Bot(plan.strategy, import_player(plan.strategy), plan.play_proven).turns(
                plan.series, game
            )
            for number, (view, (action, row, col, _), survives) in enumerate(turns, 1):
                move = {"action": action, "row": row, "col": col}
                shown = {"board": view.board, "actions": [move], "survives": survives}
                lines = ["", f"Game {game}, move {number}: {action} ({row}, {col})", *view.board]
                typer.echo(wire.encode(shown) if as_json else "\n".join(lines), output)
    except StrategyError as failure:
        _print_fault(failure)
        raise
    if not as_json:
        typer.echo("The game is won." if survives else "That was a mine: the game is lost.")
