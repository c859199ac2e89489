import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sapper
from sapper.prove.queries import NoModel
from sapper.prove.sat import SatEngine
from tests import brute

ENGINES = ["auto", "sat", "cpsat", "count"]


def assert_matches(result, hidden, table, weights=None):
    assert result.safe_cells == [
        cell for cell, column in zip(hidden, table.T, strict=True) if not column.any()
    ]
    assert result.mine_cells == [cell for cell, column in zip(hidden, table.T, strict=True) if column.all()]
    assert result.undecided_cells == []
    assert result.layouts == len(table)
    assert result.layouts_log10 == pytest.approx(math.log10(len(table)), abs=1e-9)
    if weights is not None:
        odds = [result.probabilities[row][col] for row, col in hidden]
        assert odds == pytest.approx(weights @ table / weights.sum(), abs=1e-12)
        proven = [cell for cell, chance in zip(hidden, odds, strict=True) if chance in (0, 1)]
        assert proven == sorted(result.safe_cells + result.mine_cells)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=150)
@given(position=brute.positions(), shift=st.sampled_from([0, 0, -1, 1, 2]), trust=st.booleans())
def test_a_total_gives_what_brute_force_gives(engine, position, shift, trust):
    rows, mines = position[0], max(0, position[1] + shift)
    options = {"mines": mines, "engine": engine, "flags": "trust" if trust else "verify", "exact_count": True}
    hidden, table = brute.layouts(rows, mines, "*F" if trust else "*")
    if len(table):
        assert_matches(sapper.analyze(rows, **options), hidden, table, np.ones(len(table)))
    else:
        with pytest.raises(sapper.InconsistentBoardError):
            sapper.analyze(rows, **options)


@pytest.mark.parametrize("engine", ENGINES)
@given(position=brute.positions(), density=st.sampled_from([None, 0.2, 0.9, 1e-6]))
def test_no_total_gives_what_brute_force_gives(engine, position, density):
    rows, _ = position
    hidden, table = brute.layouts(rows)
    totals = table.sum(axis=1)
    result = sapper.analyze(rows, density=density, engine=engine, exact_count=True)
    assert_matches(result, hidden, table, density and (density / (1 - density)) ** totals)
    assert result.mine_range == tuple("".join(rows).count("*") + n for n in (totals.min(), totals.max()))
    assert (result.probabilities is None) == (density is None)


@given(seed=st.integers(0, 2**32), side=st.sampled_from(["top", "bottom", "left", "right"]))
def test_a_crop_is_a_board_with_one_more_hidden_line(seed, side):
    rows, _ = brute.dealt(np.random.default_rng(seed), 4, 4, 0.3, 9)
    wider, (down, across) = {
        "top": (["....", *rows], (1, 0)),
        "bottom": ([*rows, "...."], (0, 0)),
        "left": ([f".{row}" for row in rows], (0, 1)),
        "right": ([f"{row}." for row in rows], (0, 0)),
    }[side]
    hidden, table = brute.layouts(wider)
    weights = 0.25 ** table.sum(axis=1)
    expected = dict(zip(hidden, weights @ table / weights.sum(), strict=True))
    result = sapper.analyze(rows, open_edges=[side], density=0.2)
    for row, col in brute.cells_with(rows, ".F"):
        assert result.probabilities[row][col] == pytest.approx(expected[row + down, col + across])
    assert result.mine_range is None


def test_a_corner_is_unseen_only_past_two_open_edges():
    assert sapper.analyze(["3"], open_edges=["top", "left"], exact_count=True).layouts == 1
    with pytest.raises(sapper.InconsistentBoardError):
        sapper.analyze(["3"], open_edges=["top", "bottom"])


@pytest.mark.parametrize(
    ("board", "options", "status", "actions"),
    [
        (["FF.", "121"], {"mines": 2}, "safe_move", [("unflag", 0, 1), ("open", 0, 1), ("flag", 0, 2)]),
        (["F1F"], {"mines_left": -1}, "guess", [("unflag", 0, 0), ("open", 0, 0)]),
        ([".1."], {}, "needs_total", []),
        (["1."], {}, "won", [("flag", 0, 1)]),
        (["1F"], {"mines": 1, "flags": "trust"}, "won", []),
    ],
)
def test_status_and_actions(board, options, status, actions):
    result = sapper.analyze(board, **options)
    assert (result.status, result.actions) == (status, actions)


@pytest.mark.parametrize(
    "options",
    [
        {"mine": 1},
        {"mines": -1},
        {"mines": 1, "density": 0.2},
        {"mines": 1, "open_edges": ["top"]},
        {"mines_left": -1},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(sapper.InvalidRequestError):
        sapper.analyze([".1."], **options)


def test_a_wrong_proof_is_caught_by_the_count(monkeypatch):
    honest = SatEngine.solve

    def lying(self, assume, deadline):
        return NoModel.IMPOSSIBLE if assume else honest(self, assume, deadline)

    monkeypatch.setattr(SatEngine, "solve", lying)
    with pytest.raises(RuntimeError, match="bug in Sapper"):
        sapper.analyze([".1."], mines=1, engine="sat")


def test_a_tiny_risk_is_not_a_proof():
    result = sapper.analyze([".1.1."], density=1e-300)
    assert (result.status, result.safe_cells, result.mine_cells) == ("guess", [], [])
    assert 0 < result.probabilities[0][0] < result.probabilities[0][2] < 1
    assert result.best_move.safety < 1
