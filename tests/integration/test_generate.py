"""Dealing and judging over HTTP."""

import pytest

import sapper

BEGINNER = {"width": 9, "height": 9, "mines": 10}


def test_a_dealt_board_is_the_librarys_and_is_judged_solvable(client):
    start = {"row": 0, "col": 3}
    deal = client.post(
        "/generate", json=BEGINNER | {"start": start, "seed": 5, "hardest_rule": "overlap"}
    ).json()
    assert deal == vars(sapper.generate(9, 9, 10, start=(0, 3), seed=5, hardest_rule="overlap")) | {
        "start": start
    }
    verdict = client.post("/solvable", json={"layout": deal["layout"], "start": start}).json()
    assert verdict == {
        "solvable": True,
        "hardest_rule": "overlap",
        "bbbv": deal["bbbv"],
        "board": deal["layout"],
    }


def test_logic_ends_where_analysis_calls_for_a_guess(client):
    deal = client.post("/generate", json=BEGINNER | {"mines": 32, "seed": 0, "no_guess": False}).json()
    verdict = client.post("/solvable", json={"layout": deal["layout"], "start": deal["start"]}).json()
    assert (deal["hardest_rule"], verdict["solvable"]) == (None, False)
    analysis = client.post("/analyze", json={"board": verdict["board"], "mines": 32}).json()
    assert (analysis["status"], analysis["mine_cells"]) == ("guess", [])


@pytest.mark.parametrize(
    ("path", "body", "status", "code"),
    [
        ("/generate", BEGINNER | {"mines": 81}, 422, "invalid_request"),
        ("/generate", BEGINNER | {"time_limit": 31}, 422, "invalid_request"),
        ("/generate", BEGINNER | {"start": [1, 1]}, 422, "invalid_request"),
        ("/generate", BEGINNER | {"width": 257}, 413, "too_large"),
        ("/generate", {"width": 3, "height": 3, "mines": 4, "time_limit": 0.1}, 422, "too_hard"),
        ("/solvable", {"layout": ["01*"]}, 422, "invalid_request"),
        ("/solvable", {"layout": ["02*"], "start": {"row": 0, "col": 0}}, 422, "invalid_board"),
    ],
)
def test_refusals(client, path, body, status, code):
    response = client.post(path, json=body)
    assert (response.status_code, response.json()["code"]) == (status, code)
