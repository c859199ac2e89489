"""Bare constraints, against every assignment and against closed forms."""

import itertools
import math
import random

import numpy as np
import pytest

import sapper
from tests.analysis.test_pipeline import ENGINES


def exactly(mines, cells):
    return {"cells": [str(cell) for cell in cells], "mines": mines}


def fitting(constraints, cells):
    table = (np.arange(2**cells)[:, None] >> np.arange(cells)) & 1
    for each in constraints:
        table = table[table[:, list(map(int, each["cells"]))].sum(axis=1) == each["mines"]]
    return table


def random_system(seed, typo=0):
    rng = random.Random(seed)
    layout = [rng.random() < 0.5 for _ in range(12)]
    scopes = [rng.sample(range(10), rng.randint(0, 10)) for _ in range(rng.randint(1, 6))]
    constraints = [exactly(sum(layout[cell] for cell in scope), scope) for scope in scopes]
    constraints[-1]["mines"] += typo
    return constraints, sum(layout)


@pytest.mark.parametrize("engine", ENGINES)
def test_random_systems_give_what_brute_force_gives(engine):
    for seed in range(60):
        constraints, mines = random_system(seed)
        names = list(dict.fromkeys(name for each in constraints for name in each["cells"]))
        result = sapper.analyze_constraints(
            constraints, other_cells=12 - len(names), mines=mines, engine=engine, exact_count=True
        )
        table = fitting(constraints, 12)
        odds = table[table.sum(axis=1) == mines].mean(axis=0)
        assert result.layouts == np.count_nonzero(table.sum(axis=1) == mines)
        assert result.probabilities == pytest.approx({name: odds[int(name)] for name in names})
        assert result.other_probability == pytest.approx(odds[-1])
        assert result.safe_cells == [name for name in names if odds[int(name)] == 0]
        assert result.mine_cells == [name for name in names if odds[int(name)] == 1]


def test_a_conflict_names_a_minimal_set_of_constraints():
    sizes = set()
    for seed in range(150):
        constraints, _ = random_system(seed, typo=2)
        if len(fitting(constraints, 10)):
            continue
        with pytest.raises(sapper.InconsistentBoardError) as caught:
            sapper.analyze_constraints(constraints)
        blamed = caught.value.constraints
        assert not len(fitting([constraints[i] for i in blamed], 10))
        assert all(len(fitting([constraints[i] for i in blamed if i != spared], 10)) for spared in blamed)
        assert str(blamed[0]) in str(caught.value)
        sizes.add(len(blamed))
    assert sizes >= {1, 2, 3}


def test_large_scopes_and_needs():
    a, b, shared = 700, 900, 400
    constraints = [exactly(300, range(a + shared)), exactly(650, range(a, a + shared + b))]
    ways = {k: math.comb(shared, k) * math.comb(a, 300 - k) * math.comb(b, 650 - k) for k in range(301)}
    result = sapper.analyze_constraints(constraints, density=0.5, exact_count=True, time_limit=30)
    assert result.layouts == sum(ways.values())
    mean = sum(k * count for k, count in ways.items()) / result.layouts
    assert result.probabilities[str(a)] == pytest.approx(mean / shared, abs=1e-9)


def test_a_state_of_several_words():
    """All 70 constraints share one cell, so all are half-decided at once."""
    constraints = [exactly(1 + i % 7, ["hub", *(f"{i}.{j}" for j in range(9))]) for i in range(70)]
    with_hub, without = (
        math.prod(math.comb(9, each["mines"] - hub) for each in constraints) for hub in (1, 0)
    )
    result = sapper.analyze_constraints(constraints, density=0.5, engine="count", exact_count=True)
    assert result.layouts == with_hub + without
    assert result.probabilities["hub"] == pytest.approx(with_hub / result.layouts, rel=1e-9)


def test_row_and_column_totals_count_the_permutations():
    lines = [[(i, j)[::turn] for j in range(8)] for i, turn in itertools.product(range(8), (1, -1))]
    result = sapper.analyze_constraints([exactly(1, line) for line in lines], exact_count=True)
    assert (result.layouts, result.mine_range, result.probabilities) == (math.factorial(8), (8, 8), None)


def test_a_system_too_wide_to_count_is_estimated():
    lines = [[(i, j)[::turn] for j in range(30)] for i, turn in itertools.product(range(30), (1, -1))]
    result = sapper.analyze_constraints([exactly(1, line) for line in lines], density=0.1, time_limit=3)
    assert (result.method, result.safe_cells, result.mine_cells) == ("sample", [], [])
    assert sum(result.probabilities.values()) == pytest.approx(30, abs=0.1)


@pytest.mark.parametrize(
    ("constraints", "options", "error", "words"),
    [
        (
            [exactly(1, "ab"), exactly(1, "cdc")],
            {},
            sapper.InvalidRequestError,
            "constraints.1: .*'c'.* twice",
        ),
        ([exactly(1, "ab"), exactly(-1, "c")], {}, sapper.InvalidRequestError, "constraints.1.mines"),
        ([{"cells": ["a"]}], {}, sapper.InvalidRequestError, "constraints.0.mines"),
        ([exactly(1, "ab"), exactly(3, "cd")], {}, sapper.InconsistentBoardError, "constraint 1 cannot"),
        ([exactly(1, "ab")], {"mines": 2}, sapper.InconsistentBoardError, "only total that fits is 1"),
        ([exactly(1, "ab")], {"other_cells": 65_535}, sapper.TooLargeError, "65,536 cells"),
        ([exactly(0, "")] * 65_537, {}, sapper.TooLargeError, "65,536 constraints"),
        ([], {"mines": 1, "density": 0.1}, sapper.InvalidRequestError, "only one"),
        ([], {"mine": 1}, sapper.InvalidRequestError, "no such field"),
    ],
)
def test_a_bad_system_gets_an_error_that_names_the_fault(constraints, options, error, words):
    with pytest.raises(error, match=words):
        sapper.analyze_constraints(constraints, **options)


def test_sat_is_not_given_a_constraint_that_it_could_not_finish_in_time():
    result = sapper.analyze_constraints(
        [exactly(30_000, range(60_000))], mines=30_000, engine="sat", time_limit=5
    )
    assert [warning.code for warning in result.warnings] == ["engine_unfinished"]
    assert result.probabilities["0"] == pytest.approx(0.5)
