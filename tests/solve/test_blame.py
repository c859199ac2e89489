import pytest
from hypothesis import assume, given, settings

import sapper
from sapper.board import read_board
from sapper.prove.totals import solved_mine_range
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position
from sapper.system.propagate import reduced
from tests import brute


def blamed(rows, **options):
    with pytest.raises(sapper.InconsistentBoardError) as caught:
        sapper.analyze(rows, **options)
    return caught.value


def fits_with_only(rows, kept):
    """With every other number left out, and every other flag taken as a hidden cell."""
    unsure = {"F": "."} | dict.fromkeys("012345678", "S")
    rest = [
        "".join(x if (r, c) in kept else unsure.get(x, x) for c, x in enumerate(row))
        for r, row in enumerate(rows)
    ]
    return len(brute.layouts(rest, known="*F")[1]) > 0


@settings(max_examples=300)
@given(brute.positions(typos=1))
def test_the_blamed_cells_conflict_and_none_can_be_spared(position):
    rows, mines = position
    assume(not len(brute.layouts(rows, known="*F")[1]))
    cells = set(blamed(rows, mines=mines, flags="trust").cells)
    assert not fits_with_only(rows, cells)
    assert all(fits_with_only(rows, cells - {cell}) for cell in cells)


def test_a_conflict_that_no_single_clue_shows():
    assert blamed([".1.", ".3."]).cells == [(0, 1), (1, 1)]


def test_a_typo_on_the_largest_board_is_found():
    rows = ["0" * 256] * 200 + ["0" * 100 + ".1" + "0" * 154] + ["0" * 256] * 55
    error = blamed(rows)
    assert len(error.cells) == 2
    assert (200, 101) in error.cells


def test_a_total_in_a_hole_names_the_totals_that_fit():
    error = blamed([".SSS.", "S1S1S", "SS.SS", "SS1SS", "SS.SS"], mines=2)
    assert (error.cells, error.mine_range) == ([], (1, 3))
    assert "1 and 3" in str(error)


@settings(max_examples=30)
@given(brute.positions())
def test_cpsat_finds_the_range_of_mines(position):
    rows = [row.replace("F", ".") for row in position[0]]
    totals = brute.layouts(rows)[1].sum(axis=1) + "".join(rows).count("*")
    board = Position.from_grid(read_board(rows).grid)
    assert solved_mine_range(reduced(board.system), Deadline(10)) == (totals.min(), totals.max())
