import itertools

import pytest

from sapper.board.topology import FIRST, NO_CELL, SECOND, TOUCH_BOTH, TOUCH_ONE, Topology
from tests import brute

SIZES = [*itertools.product(range(1, 5), repeat=2), (6, 7)]


@pytest.mark.parametrize("name", brute.TOPOLOGIES)
def test_neighbours_are_the_cells_at_the_right_distance(name):
    for height, width in SIZES:
        topology, rows = Topology(name, height, width), ["." * width] * height
        for index in range(topology.size):
            found = sorted(map(topology.cell, topology.around(index)))
            assert found == brute.around(rows, *topology.cell(index), name)


@pytest.mark.parametrize(("name", "count"), [("square", 71), ("torus", 84), ("hex", 101), ("knight", 0)])
def test_a_pair_lists_the_cells_that_touch_one_of_it_and_both(name, count):
    assert len(Topology(name, 6, 7).pairs) == count
    for size in SIZES:
        topology = Topology(name, *size)
        for pair in topology.pairs.tolist():
            a, b = (set(topology.around(pair[end])) for end in (FIRST, SECOND))
            assert set(pair[TOUCH_ONE:TOUCH_BOTH]) - {NO_CELL} == (a ^ b) - {pair[FIRST], pair[SECOND]}
            assert set(pair[TOUCH_BOTH:]) - {NO_CELL} == set(sorted(a & b)[-4:])  # only tiny tori have more
