"""Example layouts, against the list of all layouts."""

from collections import Counter

import numpy as np
import pytest

import sapper
from tests import brute
from tests.integration.boards import lattice

# Two components, a box of several cells, a known mine, and cells off the frontier.
ROWS = [".1.1.S.2.S..", "SSSSSS*.SSS."]


def drawn(rows, count, **options):
    results = (
        sapper.analyze(rows, examples=100, seed=seed, strategy="safest", time_limit=60, **options)
        for seed in range(count // 100)
    )
    hidden = brute.cells_with(rows, ".")
    return Counter(
        tuple(int(each[r][c] == "*") for r, c in hidden) for result in results for each in result.examples
    )


@pytest.mark.parametrize("options", [{"mines": 5}, {}, {"density": 0.4}])
def test_every_layout_comes_as_often_as_it_should(options):
    _, table = brute.layouts(ROWS, options.get("mines"))
    density = options.get("density", 0.5)
    weights = (density / (1 - density)) ** table.sum(axis=1)
    seen, expected = drawn(ROWS, 4000, **options), 4000 * weights / weights.sum()
    assert set(seen) == set(map(tuple, table.tolist()))
    chi_squared = sum(
        (seen[tuple(row)] - mean) ** 2 / mean for row, mean in zip(table.tolist(), expected, strict=True)
    )
    assert chi_squared < len(table) + 4 * np.sqrt(2 * len(table))


@pytest.mark.parametrize("topology", brute.TOPOLOGIES)
def test_an_example_is_a_whole_layout_that_fits(topology):
    for rows, mines in brute.seeded(15, topology, hidden=25, size=(6, 7)):
        for layout in sapper.analyze(
            rows, mines=mines, topology=topology, examples=3, time_limit=60
        ).examples:
            assert "".join(layout).count("*") == mines
            for row, col in brute.cells_with(layout, "012345678"):
                assert int(layout[row][col]) == sum(
                    layout[r][c] == "*" for r, c in brute.around(rows, row, col, topology)
                )
                assert rows[row][col] in (".", "S", layout[row][col])


def test_marking_a_cell_shows_why_it_is_not_safe():
    assert sapper.analyze(["*1.1..."], mines=2, examples=1).examples == [["*101*10"]]


def test_a_board_that_cannot_be_counted_has_no_examples_and_says_so():
    result = sapper.analyze(**lattice(41), examples=2, samples=8, time_limit=4)
    assert result.examples == []
    assert "fewer_examples" in [warning.code for warning in result.warnings]
