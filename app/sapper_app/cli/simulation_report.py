"""What `sapper simulate` prints: a result, one game move by move, or where a strategy failed."""

import sys
from contextlib import redirect_stdout

import typer

from sapper.options import Strategy
from sapper.selfplay.bot import Bot
from sapper.selfplay.errors import StrategyError
from sapper.selfplay.play import Series, replay
from sapper.selfplay.players import import_player
from sapper.selfplay.results import BUILT_IN, Plan, Simulation, Tally
from sapper_app import wire
from sapper_app.cli.output import printable


def print_result(result: Simulation, as_json: bool) -> None:
    typer.echo(wire.encode(_as_json(result)) if as_json else "\n".join(_as_text(result)))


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


def show_game(plan: Plan, game: int, as_json: bool) -> None:
    if plan.strategy in BUILT_IN:
        _show_analyses(plan.series, game, plan.strategy, as_json)
    else:
        _show_bot(plan, game, as_json)


def _show_analyses(series: Series, game: int, strategy: Strategy, as_json: bool) -> None:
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
        print_fault(failure)
        raise
    if not as_json:
        typer.echo("The game is won." if survives else "That was a mine: the game is lost.")


def print_fault(failure: StrategyError) -> None:
    for line in (*failure.trace.splitlines(), "The strategy was shown:", *failure.view.board):
        typer.echo(printable(line), err=True)
