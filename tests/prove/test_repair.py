import itertools
import random

import numpy as np
import pytest

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.prove.repair import conflicts, likeliest
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position

SIDE = 3
CELLS = list(range(SIDE * SIDE))


def number(mines, cell):
    return sum(
        abs(mine // SIDE - cell // SIDE) <= 1 and abs(mine % SIDE - cell % SIDE) <= 1 for mine in mines
    )


def consistent(grid):
    hidden = [cell for cell in CELLS if grid[cell] == HIDDEN]
    known = {cell for cell in CELLS if grid[cell] == MINE}
    layouts = (known.union(some) for size in range(10) for some in itertools.combinations(hidden, size))
    clues = [cell for cell in CELLS if 0 <= grid[cell] < BLANK]
    return any(all(number(mines, cell) == grid[cell] for cell in clues) for mines in layouts)


def misread(seed):
    """A true position with one cell read as a number that it does not show, and that cell."""
    rng = random.Random(seed)
    mines = set(rng.sample(CELLS, 3))
    grid = np.full(SIDE * SIDE, HIDDEN, np.int8)
    for cell in rng.sample(sorted(set(CELLS) - mines), 5):
        grid[cell] = number(mines, cell)
    wrong = rng.choice(CELLS)
    grid[wrong] = rng.choice([value for value in range(5) if value != grid[wrong]])
    return grid, wrong


def test_the_misread_cell_is_in_the_conflict_and_the_rest_is_consistent():
    caught = 0
    for seed in range(200):
        grid, wrong = misread(seed)
        found = list(conflicts(Position.from_grid(grid.reshape(SIDE, SIDE)), Deadline()))
        assert bool(found) != consistent(grid)
        for cells in found:
            assert wrong in cells
            grid[cells] = HIDDEN
            caught += 1
        assert consistent(grid)
    assert caught > 100


@pytest.mark.parametrize("seed", range(15))
def test_the_repair_is_the_cheapest_consistent_reading(seed):
    (grid, wrong), rng = misread(seed), random.Random(seed)
    choices = {
        cell: {value: rng.randint(0, 9) for value in (HIDDEN, MINE, 0, 1, 2, 3)}
        for cell in (wrong, *rng.sample(CELLS, 2))
    }

    def cost(candidate):
        return sum(costs[candidate[cell]] for cell, costs in choices.items())

    candidates = np.tile(grid, (6 ** len(choices), 1))
    candidates[:, list(choices)] = list(itertools.product(*choices.values()))
    repaired = likeliest(Position.from_grid(grid.reshape(SIDE, SIDE)), choices, Deadline(10))
    assert consistent(repaired)
    assert cost(repaired) == min(map(cost, filter(consistent, candidates)))
    assert set(np.flatnonzero(repaired != grid)) <= set(choices)
