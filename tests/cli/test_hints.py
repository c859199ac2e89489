"""`--hint` and `--proof` give away one move, and no more."""

import json

from tests.cli.test_analyze import analyze

BOARD = "1.1.S.1.1SF."  # two mines, two safe cells, and two unknown ones


def shown(result):
    return result.stdout.splitlines()[3].split()[1:]


def test_a_hint_shows_one_move_on_the_board_and_in_the_text():
    result = analyze(BOARD, "-m", 3, "--hint")
    assert shown(result) == ["1", "**", "1", "@ok", "S", ".", "1", ".", "1", "S", "F?", "."]
    assert result.stdout.splitlines()[-3:] == [
        "",
        "Step 1 (single): The 1 at (0, 2) already has its mine, at (0, 1), so (0, 3) is safe.",
        "Move: open row 0, column 3. This cell is proven safe.",
    ]


def test_a_hint_confirms_only_the_flags_that_it_counts_on():
    assert shown(analyze("1F1.S1F", "--hint")) == ["1", "F", "1", "@ok", "S", "1", "F?"]


def test_a_hint_that_is_a_guess_shows_that_cells_chance_alone():
    assert sorted(shown(analyze(".1.", "-m", 1, "--hint"))) == [".", "1", "@50%"]


def test_the_proof_of_a_cell_is_printed_and_drawn(tmp_path):
    result = analyze(BOARD, "--proof", "0,5", "--heatmap", tmp_path / "why.svg")
    assert shown(result)[:9] == ["1", ".", "1", ".", "S", "@ok", "1", "**", "1"]
    assert "Why C is safe" in (tmp_path / "why.svg").read_text()
    assert analyze(BOARD, "-m", 3, "--proof", "0,7").stdout.endswith("so (0, 7) is a mine.\n")


def test_an_unproven_cell_has_no_proof():
    problem = json.loads(analyze(BOARD, "--proof", "0,11", "--json").stdout)
    assert "row 0, column 11 is not proven" in problem["detail"]
