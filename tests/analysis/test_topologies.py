import numpy as np
import pytest

import sapper
from tests import brute
from tests.analysis.test_pipeline import ENGINES, assert_matches

OTHERS = brute.TOPOLOGIES[1:]


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("topology", OTHERS)
def test_every_shape_gives_what_brute_force_gives(topology, engine):
    for size in [(1, 5), (2, 2), (2, 6), (3, 3), (4, 5)]:
        for rows, mines in brute.seeded(10, topology, size=size):
            hidden, table = brute.layouts(rows, mines, topology=topology)
            result = sapper.analyze(rows, mines=mines, topology=topology, engine=engine, exact_count=True)
            assert_matches(result, hidden, table, np.ones(len(table)))


@pytest.mark.parametrize("topology", brute.TOPOLOGIES)
def test_probabilities_of_an_array_and_of_a_stack(topology):
    grids, totals, expected = [], [], []
    for rows, mines in brute.seeded(40, topology, size=(3, 4), hidden=8):
        rows = [row.replace("*", ".").replace("S", ".") for row in rows]
        hidden, table = brute.layouts(rows, mines, topology=topology)
        grids.append([[-1 if symbol == "." else int(symbol) for symbol in row] for row in rows])
        totals.append(mines)
        expected.append(np.full((3, 4), np.nan))
        expected[-1][tuple(zip(*hidden, strict=True))] = table.mean(axis=0)
        np.testing.assert_allclose(sapper.probabilities(grids[-1], mines, topology=topology), expected[-1])
    np.testing.assert_allclose(sapper.probabilities(grids, totals, topology=topology), expected)


@pytest.mark.parametrize("topology", OTHERS)
def test_estimates_agree_with_the_count(topology):
    rows, mines = brute.dealt(np.random.default_rng(3), 7, 8, 0.2, 44, topology)
    options = {"mines": mines, "topology": topology, "strategy": "safest", "time_limit": 60}
    exact = np.array(sapper.analyze(rows, **options).probabilities, float)
    sampled = np.array(sapper.analyze(rows, method="sample", **options).probabilities, float)
    np.testing.assert_allclose(sampled, exact, atol=0.05)


def test_a_crop_must_be_square():
    with pytest.raises(sapper.InvalidRequestError, match="square"):
        sapper.analyze([".1."], topology="hex", open_edges=["top"])
