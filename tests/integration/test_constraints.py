"""Bare constraints, exports and ranked moves, over HTTP."""

import pytest

import sapper
from sapper_app.api import schemas

PAIR, TRIPLE = {"cells": ["a", "b"], "mines": 1}, {"cells": ["a", "b", "<c>"], "mines": 1}


def test_constraints_are_proven_and_counted(client):
    body = {"constraints": [PAIR, TRIPLE], "other_cells": 10, "mines": 3, "exact_count": True}
    answer = schemas.ConstraintAnalysis.model_validate_json(
        client.post("/analyze/constraints", json=body).content, strict=True
    )
    assert (answer.safe_cells, answer.layouts) == (["<c>"], "90")
    assert answer.probabilities == pytest.approx({"a": 0.5, "b": 0.5, "<c>": 0})
    assert answer.other_probability == pytest.approx(0.2)


def test_a_conflict_lists_its_constraints(client):
    body = {"constraints": [PAIR, {"cells": ["x"], "mines": 0}, TRIPLE | {"mines": 3}]}
    problem = schemas.Problem.model_validate_json(
        client.post("/analyze/constraints", json=body).content, strict=True
    )
    assert (problem.status, problem.code, problem.constraints) == (422, "inconsistent_board", [0, 2])


@pytest.mark.parametrize("format", ["cnf", "opb"])
def test_export_gives_the_formula_as_text(client, format):
    response = client.post(f"/export?format={format}", json={"board": [".1.1..."], "mines": 2})
    assert response.headers["content-type"].startswith("text/plain")
    assert response.text == sapper.export([".1.1..."], format, mines=2)


def test_candidates_examples_and_doubts_keep_to_the_schema(client):
    body = {
        "board": [".1.1..."],
        "mines": 2,
        "candidates": 1,
        "consider": [{"row": 0, "col": 2}],
        "examples": 2,
    }
    answer = schemas.Analysis.model_validate_json(client.post("/analyze", json=body).content, strict=True)
    assert (len(answer.candidates), len(answer.examples), answer.candidates[1].col) == (2, 2, 2)
    assert answer.candidates[1].safety == pytest.approx(1 / 3)
    doubting = client.post("/analyze", json=body | {"uncertain_cells": [{"row": 0, "col": 1}]}).json()
    assert (doubting["board"], doubting["probabilities"][0][1]) == (["...1..."], None)
