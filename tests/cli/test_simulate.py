import json

import pytest
from typer.testing import CliRunner

from sapper.selfplay import simulation
from sapper_app.cli import app

SMALL = ["--width", "9", "--height", "9", "--mines", "12"]


def simulate(*arguments):
    return CliRunner().invoke(app, ["simulate", "--workers", "1", *arguments])


def played(*arguments):
    result = json.loads(simulate(*arguments, "--json").stdout)
    return result["plan"], result["tally"]["wins"], result["tally"]["guesses"], result["next_game"]


def test_two_strategies_are_compared():
    _, wins, _, _ = played(*SMALL, "--games", "40")
    output = simulate(*SMALL, "--games", "40", "--against", "safest").stdout
    assert f"auto: won {wins} of 40" in output
    assert "auto minus safest" in output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_run_goes_on(tmp_path, encoding):
    part = tmp_path / "part.json"
    part.write_text(simulate(*SMALL, "--games", "30", "--seed", "4", "--json").stdout, encoding)
    assert played("--resume", str(part), "--games", "20") == played(*SMALL, "--games", "50", "--seed", "4")
    assert simulate("--resume", str(part), "--seed", "5").exit_code == 2


def test_ctrl_c_reports_the_games_so_far(monkeypatch):
    play_games = simulation.play_games

    def interrupted(table, efforts, games):
        if games.start:
            raise KeyboardInterrupt
        return play_games(table, efforts, games)

    monkeypatch.setattr(simulation, "play_games", interrupted)
    result = simulate(*SMALL, "--games", "1000")
    assert "games 0 to 99" in result.stdout
    assert "--first-game 100" in result.stderr


def test_a_game_is_shown_as_it_was_counted():
    for game in range(6):
        _, wins, guesses, _ = played(*SMALL, "--games", "1", "--first-game", str(game))
        moves = [
            json.loads(line) for line in simulate(*SMALL, "--show", str(game), "--json").stdout.splitlines()
        ]
        assert (moves[-1]["status"] == "won") == bool(wins) == moves[-1]["survives"]
        assert sum(move["status"] == "guess" for move in moves) == guesses
    assert "Game 0, move 1" in simulate(*SMALL, "--show", "0").stdout


@pytest.mark.parametrize(
    ("part", "field", "value", "cause"),
    [
        ("tally", "wins", 31, "31 wins in 30 games"),
        ("against", "wins", -1, "-1 wins"),
        ("tally", "games", 0, "0 games"),
        ("plan", "games", 29, "the plan 29"),
        ("tally", "sole_wins", 30, "do not add up"),
        ("tally", "guesses", 10**400, "out of range"),
        ("tally", "seconds", float("nan"), "out of range"),
        ("plan", "against", None, "one tally for each"),
        ("plan", "width", "wide", "not the output"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_saved_run_that_cannot_be_true_is_refused(tmp_path, part, field, value, cause):
    saved = json.loads(simulate(*SMALL, "--games", "30", "--against", "safest", "--json").stdout)
    saved[part][field] = value
    (tmp_path / "run.json").write_text(json.dumps(saved))
    result = simulate("--resume", str(tmp_path / "run.json"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
