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
