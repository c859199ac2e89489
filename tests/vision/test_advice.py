import itertools

import pytest

from sapper import Cell, InconsistentBoardError
from sapper.options import Options
from sapper.runtime.deadline import Deadline
from sapper_app.screen import Recognition
from sapper_app.vision.advice import analyze_recognition
from sapper_app.vision.lattice import Lattice
from tests.vision.painter import position


def advice(board, uncertain=(), open_edges=(), **options):
    grid = Lattice(0, 0, 16, 16, len(board), len(board[0]))
    seen = Recognition(board, None, [Cell(*cell) for cell in uncertain], grid, list(open_edges), [])
    return analyze_recognition(seen, Options(strategy="safest", **options), Deadline(10))


def test_an_uncertain_number_proves_nothing():
    assert advice([".1.0"]).mine_cells == [(0, 0)]
    result = advice([".1.0"], uncertain=[(0, 3)])
    assert (result.board, result.mine_cells, result.safe_cells) == ([".1.."], [], [])


@pytest.mark.parametrize("seed", range(12))
def test_an_uncertain_cell_is_never_advised(seed):
    board = position(6, 6, 7, seed, clicks=2)
    first = advice(board, mines=7).best_move
    uncertain = {(first.row, first.col), *itertools.product([seed % 6], range(3))}
    result = advice(board, uncertain, mines=7, explain="next")
    move = result.best_move
    named = [action[1:] for action in result.actions] + result.safe_cells + [(move.row, move.col)]
    named += [cell for step in result.explanations for cell in step.safe_cells]
    assert uncertain.isdisjoint(named)
    assert ("open", move.row, move.col) in result.actions
    assert (result.status == "safe_move") == bool(result.safe_cells)
    assert all(
        result.board[row][col] == "." and result.probabilities[row][col] is None for row, col in uncertain
    )


def test_a_game_with_an_uncertain_cell_is_not_called_won():
    assert advice(["01.", "011"], mines=1).status == "won"
    assert advice(["01.", "011"], uncertain=[(1, 0)], mines=1).status == "undecided"


def test_mines_left_is_dropped_when_an_uncertain_cell_may_be_a_flag():
    result = advice(["F1.", "..."], uncertain=[(0, 0)], mines_left=0)
    assert (result.mines, result.warnings[0].code) == (None, "counter_unused")


def test_a_board_that_looks_cut_off_proves_nothing_from_that_edge():
    board = ["...", ".1.", ".1."]
    assert advice(board).safe_cells == [(0, 0), (0, 1), (0, 2)]
    assert advice(board, open_edges=["bottom"]).safe_cells == []
    assert advice(board, open_edges=["bottom"], mines=1).safe_cells == [(0, 0), (0, 1), (0, 2)]


def test_a_total_that_contradicts_a_crop_points_to_open_edges():
    with pytest.raises(InconsistentBoardError, match="open_edges"):
        advice([".3"], open_edges=["right"], mines=1)
