import numpy as np
import pytest

import sapper
from tests.integration.boards import lattice

WIRE = [[-1, 1, -1, 1, -1, -1, -1]]


@pytest.mark.parametrize(
    "grid", [np.array(WIRE, np.int8), WIRE, np.array(WIRE), np.array(WIRE * 2, np.int8).T.copy().T[:1]]
)
def test_any_array_of_integers_is_read(grid):
    expected = np.array([[1, np.nan, 2, np.nan, 1, 1, 1]]) / 3
    np.testing.assert_allclose(sapper.probabilities(grid, mines=2), expected)
    np.testing.assert_allclose(sapper.probabilities(grid, mines=np.int64(2)), expected)


@pytest.mark.parametrize(
    ("grid", "mines", "error"),
    [
        (np.array([[-1, 9]], np.int8), 1, sapper.InvalidBoardError),
        (np.array([[-2, 1]], np.int8), 1, sapper.InvalidBoardError),
        (np.array([[255, 1]]), 1, sapper.InvalidBoardError),
        (np.zeros((0, 3), np.int8), 0, sapper.InvalidBoardError),
        ([[1, -1], [1]], 1, sapper.InvalidBoardError),
        (np.zeros((1, 257), np.int8), 0, sapper.TooLargeError),
        (WIRE, -1, sapper.InvalidRequestError),
        (WIRE, None, sapper.InvalidRequestError),
        (WIRE, 5, sapper.InconsistentBoardError),
        ([[-1, 3]], 1, sapper.InconsistentBoardError),
    ],
)
def test_bad_input_raises(grid, mines, error):
    with pytest.raises(error):
        sapper.probabilities(grid, mines)


def test_it_raises_where_it_would_have_to_sample():
    request = lattice(61, 0)
    grid = [[-1 if symbol == "." else int(symbol) for symbol in row] for row in request["board"]]
    with pytest.raises(sapper.TooHardError):
        sapper.probabilities(grid, request["mines"], time_limit=1)


def test_a_stack_is_the_same_on_any_number_of_threads():
    grids = np.tile(np.array(WIRE, np.int8), (80_000, 1, 1))
    grids[1::2, 0, 3] = 2
    one, three = (sapper.probabilities(grids, 2, threads=threads) for threads in (1, 3))
    np.testing.assert_array_equal(one, three)
    np.testing.assert_array_equal(one[-2:], [sapper.probabilities(grid, 2) for grid in grids[:2]])


def test_a_stack_hands_a_wide_grid_to_the_full_count():
    request = lattice(17, 0)
    grid = [[-1 if symbol == "." else int(symbol) for symbol in row] for row in request["board"]]
    odds = sapper.probabilities([grid, np.transpose(grid)], request["mines"])
    np.testing.assert_allclose(odds[0], odds[1].T)
    assert np.nansum(odds[0]) == pytest.approx(request["mines"])


@pytest.mark.parametrize(
    ("grids", "mines", "words"),
    [
        ([WIRE, WIRE], [2, 5], "Grid 1: .* total of 5"),
        ([WIRE, [[-1, 9, 0, 0, 0, 0, 0]]], 2, "Grid 1, row 0, column 1"),
        ([WIRE, WIRE], [2], "one for each grid"),
    ],
)
def test_a_fault_in_a_stack_names_its_grid(grids, mines, words):
    with pytest.raises(sapper.SapperError, match=words):
        sapper.probabilities(grids, mines)
