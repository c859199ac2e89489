"""A hint, or the proof of a chosen cell, is the few steps that a person needs."""

import pytest

import sapper
from sapper.board import Board
from sapper.explain import explain_cell
from sapper.options import Options
from sapper.runtime.deadline import Deadline
from tests.explain.checker import Puzzle, check_steps, claims_of
from tests.explain.positions import scattered


def hint(rows, **options):
    return sapper.analyze(rows, explain="next", strategy="safest", time_limit=60, **options)


def proof(rows, cell, deadline=None, **options):
    result = sapper.analyze(rows, strategy="safest", time_limit=60, **options)
    board, deadline = Board(tuple(rows)), deadline or Deadline()
    return explain_cell(board, Options(**options), result, sapper.Cell(*cell), deadline)


def check_chain(puzzle, steps):
    check_steps(puzzle, steps, easiest_first=False, minimal=False)
    assert {index for step in steps for index in step.after} == set(range(len(steps) - 1)), "an idle step"


def flagged_mines(result):
    return {(row, col): 1 for row, col in result.mine_cells if result.board[row][col] == "F"}


def test_a_hint_ends_at_a_new_move_and_has_no_idle_step():
    lengths = set()
    for seed in range(400):
        rows, total = scattered(seed)
        result, puzzle = hint(rows, mines=total), Puzzle(rows, total)
        puzzle.facts |= (given := flagged_mines(result))
        check_chain(puzzle, steps := result.explanations)
        lengths.add(len(steps))
        if not result.safe_cells:
            assert len(steps) == (len(result.mine_cells) > len(given))
            continue
        assert [bool(step.safe_cells) for step in steps] == [False] * (len(steps) - 1) + [True]
        assert any(step.uses_total for step in steps) or all(step.rule != "single" for step in steps[:-1])
    assert lengths >= {0, 1, 2}


def test_a_plain_mine_is_cited_and_listed_but_not_argued():
    (step,) = hint(["1.1."]).explanations
    assert (step.clues, step.mine_cells, step.safe_cells) == ([(0, 0), (0, 2)], [(0, 1)], [(0, 3)])
    assert step.text == "The 1 at (0, 2) already has its mine, at (0, 1), so (0, 3) is safe."


def test_a_hint_takes_proven_flags_as_given_and_no_others():
    assert [step.mine_cells for step in hint(["1F1."]).explanations] == [[]]
    assert [step.mine_cells for step in hint(["1.1F"]).explanations] == [[(0, 1)]]
    assert hint(["F1."]).explanations == []


def test_a_hint_prefers_the_step_that_counts_on_fewer_mines():
    (step,) = hint(["1.S.1SSSSS", "SS2SSS1.1.", "SS.SSSSSSS"]).explanations
    assert step.clues == [(1, 6), (1, 8)]


def test_the_mines_that_a_total_counts_on_are_one_step():
    first, second = hint(["1.S" * 40 + "."], mines=40).explanations
    assert (first.text, len(first.clues)) == ("One number at a time shows 40 mines.", 40)
    assert (second.text, second.after) == ("All 40 mines are found, so (0, 120) is safe.", [0])


@pytest.mark.parametrize("edges", [None, ["top", "left"]])
def test_every_proven_cell_has_a_proof_of_its_own(edges):
    rules = set()
    for seed in range(120):
        rows, total = scattered(seed)
        rows, total = ([row[1:] for row in rows[1:]], None) if edges else (rows, total)
        whole = hint(rows, mines=total, open_edges=edges)
        for cell in whole.safe_cells + whole.mine_cells:
            result, puzzle = (
                proof(rows, cell, mines=total, open_edges=edges),
                Puzzle(rows, total, edges or ()),
            )
            puzzle.facts |= {other: 1 for other in flagged_mines(whole) if other != cell}
            check_chain(puzzle, result.explanations)
            assert claims_of(result.explanations[-1])[cell] == (cell in whole.mine_cells)
            move = result.best_move
            assert (move and (move.row, move.col)) == (cell if cell in whole.safe_cells else None)
            rules.add(result.explanations[-1].rule)
    assert rules >= {"single", "subset", "overlap"}


@pytest.mark.parametrize(
    ("cell", "fault"),
    [((0, 0), "is open"), ((0, 3), "not proven"), ((0, 4), "not proven"), ((1, 0), "off the")],
)
def test_only_a_proven_cell_has_a_proof(cell, fault):
    with pytest.raises(sapper.InvalidRequestError, match=fault):
        proof(["0.S..0"], cell, uncertain_cells=[(0, 4)])


def test_a_proof_that_runs_out_of_time_is_refused():
    with pytest.raises(sapper.TooHardError):
        proof(["1.1."], (0, 3), Deadline(0))
