"""Dealing and judging over HTTP."""

import pytest

import sapper
from tests.explain.checker import touching

BEGINNER = {"width": 9, "height": 9, "mines": 10}


def test_a_dealt_board_is_the_librarys_and_is_judged_solvable(client):
    start = {"row": 0, "col": 3}
    deal = client.post(
        "/generate", json=BEGINNER | {"start": start, "seed": 5, "hardest_rule": "overlap"}
    ).json()
    ours = sapper.generate(9, 9, 10, start=(0, 3), seed=5, hardest_rule="overlap")
    assert deal == vars(ours) | {"start": start, "difficulty": ours.difficulty}
    verdict = client.post("/solvable", json={"layout": deal["layout"], "start": start}).json()
    assert verdict == {
        "solvable": True,
        "hardest_rule": "overlap",
        "bbbv": deal["bbbv"],
        "board": deal["layout"],
        "difficulty": deal["difficulty"],
    }


@pytest.mark.parametrize("topology", ["square", "torus", "hex", "knight"])
def test_a_batch_is_the_boards_of_seeds_in_a_row(client, topology):
    asked = BEGINNER | {"mines": 45, "method": "construct", "topology": topology, "time_limit": 30}
    batch = client.post("/generate/batch", json=asked | {"seed": 4, "count": 3}).json()
    deals = [client.post("/generate", json=asked | {"seed": seed}).json() for seed in (4, 5, 6)]
    assert batch == {"deals": deals, "complete": True}
    for deal in deals:
        verdict = client.post(
            "/solvable", json={key: deal[key] for key in ("layout", "start", "topology")}
        ).json()
        assert (verdict["solvable"], verdict["difficulty"]) == (True, deal["difficulty"])


@pytest.mark.parametrize(
    "fields",
    [
        {"layout": [[0, 0, 1], [0, 0, 0], [0, 0, 0]]},
        {"layout": [[False, False, True], [False] * 3, [False] * 3]},
        {"layout": "001\n000\n000"},
        {"layout": ["--#", "---", "---"], "legend": {"#": "*", "-": "."}},
    ],
)
def test_a_layout_as_a_mask_or_with_a_legend(client, fields):
    verdict = client.post("/solvable", json=fields | {"start": {"row": 2, "col": 0}}).json()
    assert verdict.get("board") == ["01*", "011", "000"], verdict


@pytest.mark.parametrize("topology", ["square", "torus", "hex", "knight"])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 4), (2, 2), (5, 2), (3, 3), (6, 5)])
def test_neighbours(client, width, height, topology):
    cells = [(row, col) for row in range(height) for col in range(width)]
    answer = client.post("/neighbours", json={"width": width, "height": height, "topology": topology}).json()
    assert list(map(sorted, answer["neighbours"])) == [
        [i for i, other in enumerate(cells) if other in touching(cell, topology, height, width)]
        for cell in cells
    ]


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
        ("/generate", {"width": 3, "height": 3, "mines": 1}, 422, "too_hard"),
        ("/generate/batch", {"width": 3, "height": 3, "mines": 1, "count": 2}, 422, "too_hard"),
        ("/generate/batch", BEGINNER, 422, "invalid_request"),
        ("/generate/batch", BEGINNER | {"count": 1001}, 422, "invalid_request"),
        ("/generate/batch", BEGINNER | {"count": 2, "workers": 2}, 422, "invalid_request"),
        ("/generate/batch", {"width": 256, "height": 256, "mines": 1, "count": 16}, 413, "too_large"),
        ("/neighbours", {"width": 257, "height": 1}, 413, "too_large"),
        ("/neighbours", {"width": 0, "height": 1}, 422, "invalid_request"),
        ("/neighbours", {"width": 2, "height": 1, "topology": "cube"}, 422, "invalid_request"),
        ("/solvable", {"layout": ["01*"]}, 422, "invalid_request"),
        ("/solvable", {"layout": ["02*"], "start": {"row": 0, "col": 0}}, 422, "invalid_board"),
    ],
)
def test_refusals(client, path, body, status, code):
    response = client.post(path, json=body)
    assert (response.status_code, response.json()["code"]) == (status, code)
