"""`sapper simulate`: measure a strategy by self-play."""

import json
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import TypeAdapter

from sapper.errors import InvalidRequestError
from sapper.options import FirstClick, Strategy, validated
from sapper.selfplay.errors import WorkerError
from sapper.selfplay.play import replay
from sapper.selfplay.simulation import Plan, Simulation, Tally, progress
from sapper_app import wire
from sapper_app.cli.output import JsonFlag

_MAX_SAVED_BYTES = 2**16  # a saved run takes under a thousand


def _option(field: str, text: str) -> Any:
    return typer.Option(help=text, show_default=str(Plan.model_fields[field].default))


def simulate(
    context: typer.Context,
    width: Annotated[int | None, _option("width", "Columns.")] = None,
    height: Annotated[int | None, _option("height", "Rows.")] = None,
    mines: Annotated[int | None, _option("mines", "Mines.")] = None,
    first_click: Annotated[FirstClick | None, _option("first_click", "Safe, or an opening (a 0).")] = None,
    strategy: Annotated[Strategy | None, _option("strategy", "How guesses are chosen.")] = None,
    against: Annotated[Strategy | None, typer.Option(help="A second strategy for the same games.")] = None,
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
    earlier = _read(resume) if resume else None
    if earlier:
        if fields.keys() - {"games"}:
            raise InvalidRequestError(
                "--resume takes the board, strategy and seed from its file: give only --games."
            )
        fields = earlier.plan.model_dump() | {"first_game": earlier.next_game} | fields
    plan = validated(Plan, fields)
    if show is not None:
        _show(plan, show, as_json)
        return
    result, failure = _play(plan, workers, scheduler)
    finished = result is not None and result.plan == plan
    result = earlier + result if earlier and result else earlier or result
    if result:
        typer.echo(wire.encode(_as_json(result)) if as_json else "\n".join(_as_text(result)))
    if not finished:
        typer.echo(
            f"Stopped. Go on with --first-game {result.next_game if result else plan.first_game}.", err=True
        )
    if failure:
        raise failure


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
) -> tuple[Simulation | None, WorkerError | None]:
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
    except WorkerError as failure:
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
    lines = [
        f"{plan.width}x{plan.height}, {plan.mines} mines, first click {plan.first_click}, "
        f"seed {plan.seed}, games {plan.first_game} to {result.next_game - 1}"
    ]
    for name, tally in ((plan.strategy, result.tally), (plan.against, result.against)):
        if tally:
            low, high = tally.interval
            lines.append(
                f"{name}: won {tally.wins:,} of {tally.games:,}, {tally.win_rate:.2%} "
                f"(95% interval {low:.2%} to {high:.2%}); {tally.guesses / tally.games:.2f} guesses "
                f"and {1000 * tally.seconds / tally.games:.2f} ms a game"
            )
    if result.against:
        lead, half = result.tally.lead_over(result.against)
        lines.append(f"{plan.strategy} minus {plan.against}: {100 * lead:+.2f} ± {100 * half:.2f} points")
    return lines


def _show(plan: Plan, game: int, as_json: bool) -> None:
    from sapper_app.cli.report import print_analysis

    for number, (analysis, survives) in enumerate(replay(plan.series, game, plan.strategy), 1):
        if as_json:
            typer.echo(wire.encode(wire.analysis(analysis) | {"survives": survives}))
            continue
        typer.echo(f"\nGame {game}, move {number}")
        print_analysis(analysis)
        if not survives:
            typer.echo("That was a mine: the game is lost.")
