"""SAT and the count check each other, on large boards too."""

import numpy as np
import pytest

import sapper
from sapper.errors import FalseProofError
from sapper.prove import sat
from sapper.prove.queries import NoModel
from sapper.solve import stages
from tests import brute
from tests.analysis.test_pipeline import assert_matches

# Each `...` over `11S` has a safe third cell, which no single clue shows.
SMALL, LARGE = ["...S", "11SS"], ["...S" * 64, "11SS" * 64, "S" * 256] * 20


@pytest.mark.parametrize("rows", [SMALL, LARGE])
@pytest.mark.parametrize("engine", ["auto", "sat"])
def test_a_false_proof_by_the_count_is_caught(rows, engine, monkeypatch):
    rows = rows if engine == "auto" else rows[:6]
    honest = stages.certain

    def lying(chances):
        chances[np.flatnonzero((chances > 0) & (chances < 1))[-1]] = 0
        return honest(chances)

    options = {"mines": "".join(rows).count("11"), "engine": engine, "strategy": "safest", "time_limit": 120}
    assert len(sapper.analyze(rows, **options).safe_cells) == options["mines"]
    monkeypatch.setattr(stages, "certain", lying)
    with pytest.raises(FalseProofError, match="SAT"):
        sapper.analyze(rows, **options)


def test_a_count_that_finds_layouts_where_sat_finds_none_is_caught(monkeypatch):
    monkeypatch.setattr(sat.SatEngine, "solve", lambda *_: NoModel.IMPOSSIBLE)
    with pytest.raises(FalseProofError):
        sapper.analyze([".1."], mines=1)


@pytest.mark.parametrize("topology", brute.TOPOLOGIES)
def test_without_the_count_the_solvers_prove_the_same_cells(topology, monkeypatch):
    def too_wide(*_):
        raise stages.TooWideError

    monkeypatch.setattr(stages, "_by_count", too_wide)
    for rows, mines in brute.seeded(15, topology):
        hidden, table = brute.layouts(rows, mines, topology=topology)
        result = sapper.analyze(rows, mines=mines, topology=topology, samples=50, time_limit=60)
        assert result.safe_cells == [
            cell for cell, column in zip(hidden, table.T, strict=True) if not column.any()
        ]
        assert result.mine_cells == [
            cell for cell, column in zip(hidden, table.T, strict=True) if column.all()
        ]


def test_the_solver_that_windows_uses_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(sat, "_SOLVER", sat.Gluecard4)
    for rows, mines in brute.seeded(100):
        result = sapper.analyze(
            rows, mines=mines, engine="sat", exact_count=True, explain="all", time_limit=60
        )
        assert_matches(result, *brute.layouts(rows, mines))
        assert sum(len(step.safe_cells) for step in result.explanations) == len(result.safe_cells)
