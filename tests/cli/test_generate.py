"""`sapper generate`."""

import json

import pytest
from typer.testing import CliRunner

import sapper
from sapper_app.cli import app

BEGINNER = ["--width", "9", "--height", "9", "--mines", "10", "--seed", "1"]


def generate(*arguments, **options):
    return CliRunner().invoke(app, ["generate", *map(str, arguments)], **options)


def test_the_layout_alone_goes_to_standard_output():
    ended = generate(*BEGINNER, "--start", "0,8", "--hardest-rule", "subset")
    deal = sapper.generate(9, 9, 10, seed=1, start=(0, 8), hardest_rule="subset")
    assert ended.stdout.split() == deal.layout
    assert ended.stderr == f"Start at 0,8; seed 1; hardest rule subset; 3BV {deal.bbbv}.\n"


def test_the_default_is_expert():
    deal = json.loads(generate("--json", "--allow-guess").stdout)
    assert (len(deal["layout"]), "".join(deal["layout"]).count("*")) == (16, 99)
    assert deal["start"] == {"row": 8, "col": 15}


@pytest.mark.parametrize("name", ["board.txt", "board.mbf", "BOARD.MBF"])
def test_a_written_board_is_judged_as_it_was_dealt(name, tmp_path):
    deal = json.loads(generate(*BEGINNER, "-o", tmp_path / name, "--json").stdout)
    assert (tmp_path / name).stat().st_size == (90 if name.endswith("txt") else 24)
    verdict = json.loads(generate("--judge", tmp_path / name, "--start", "4,4", "--json").stdout)
    grade = {field: deal[field] for field in ("hardest_rule", "bbbv")}
    assert verdict == {"solvable": True, "board": deal["layout"], **grade}


def test_judging_standard_input_and_converting_it(tmp_path):
    ended = generate("--judge", "-", "--start", "0,0", "-o", tmp_path / "a.mbf", input="..*\n...\n")
    assert (ended.exit_code, ended.stdout, ended.stderr) == (0, "01.\n01.\n", "Needs a guess here; 3BV 2.\n")
    assert (tmp_path / "a.mbf").read_bytes() == bytes([3, 2, 0, 1, 2, 0])


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--width", "9"], 2, "all of"),
        (["--start", "middle"], 2, "4,4"),
        (["--judge", "-"], 2, "--start"),
        (["--judge", "-", "--start", "0,0", "--seed", "1"], 2, "only with"),
        (["--judge", "-", "--start", "0,0"], 1, "shows 2"),
        (["--judge", "missing.txt", "--start", "0,0"], 2, "missing.txt"),
    ],
)
def test_errors(arguments, status, words):
    ended = generate(*arguments, input="02*")
    assert ended.exit_code == status
    assert words in ended.stderr
