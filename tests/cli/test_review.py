import json
import re

import pytest
from typer.testing import CliRunner

from sapper_app.cli import app
from tests.replay.writers import avf, mouse, raw

LOST = avf(["*...."], mouse(("left", 0, 1), ("left", 0, 0)), b"[bold]Ada\x1b")
WON = raw(["*...."], mouse(("left", 0, 1), ("left", 0, 4)))


def review(*arguments, **more):
    return CliRunner().invoke(app, ["review", *map(str, arguments)], **more)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "old").mkdir()
    files = {"a.AVF": LOST, "old/b.txt": WON, "notes.txt": b"Practise more.", "._a.avf": b"\0\5"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_a_game_gets_its_summary_and_the_moves_that_matter():
    text = review("-", input=LOST).stdout
    assert text.startswith("5x1, 1 mine, lost, by [bold]Ada\n")
    assert "Lost to a needless guess: move 2" in text
    assert re.search(r"\n2 .* needless guess +50.0% +\(0, 3\) 100% +50.0% +mistake", text)
    assert "first click" not in text and "first click" in review("-", "--all", input=LOST).stdout


def test_the_board_is_shown_as_it_was_before_a_move():
    assert "Safe: (0, 3) (0, 4)" in review("-", "--move", 2, input=LOST).stdout


def test_a_folder_gets_a_line_for_each_game_and_totals(folder):
    ended = review(folder)
    assert ended.exit_code == 0
    assert re.search(r"a.AVF .* lost: needless guess.*\nb.txt .* won", ended.stdout)
    assert "2 games: lost 1, won 1\nLost to: needless guess 1\n" in ended.stdout


def test_a_damaged_file_spoils_no_other(folder):
    (folder / "cut.avf").write_bytes(LOST[:90])
    ended = review(folder, "--json")
    assert [json.loads(line)["result"] for line in ended.stdout.splitlines()] == ["lost", "won"]
    assert ended.exit_code == 1 and "cut.avf: The replay is cut short" in ended.stderr


@pytest.mark.parametrize(
    ("arguments", "content", "status", "message"),
    [
        (["-", "--move", 3], LOST, 2, "has 2 moves"),
        (["-", "-", "--all"], LOST, 2, "single file"),
        (["no such file.avf"], b"", 2, "no such file.avf"),
        (["-"], b"01.\n01.\n", 1, "no replay"),
    ],
    ids=range(4),
)
def test_a_fault_is_one_line_and_an_exit_status(arguments, content, status, message):
    ended = review(*arguments, input=content)
    assert ended.exit_code == status and message in ended.stderr
