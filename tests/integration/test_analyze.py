"""The three analysis routes, over HTTP."""

import math
from decimal import Decimal

import pytest

from sapper_app.api import schemas

ROW = {"board": [".1.1..."], "mines": 2}
SMALL = {"board": ["1.."], "mines": 1}


def cells(*places):
    return [{"row": row, "col": col} for row, col in places]


def analysis(response):
    assert response.status_code == 200, response.text
    assert response.headers["content-type"] == "application/json"
    schemas.Analysis.model_validate_json(response.content, strict=True)
    return response.json()


def test_probabilities_are_weighted_by_the_total(client):
    answer = analysis(client.post("/analyze", json=ROW | {"exact_count": True, "strategy": "safest"}))
    assert answer["probabilities"][0] == pytest.approx([1 / 3, None, 2 / 3, None, 1 / 3, 1 / 3, 1 / 3])
    assert (answer["status"], answer["method"], answer["layouts"]) == ("guess", "exact", "3")
    assert answer["best_move"]["safety"] == pytest.approx(2 / 3)


@pytest.mark.parametrize("engine", ["auto", "sat", "cpsat", "count"])
def test_each_engine_proves_cells_and_finds_a_wrong_flag(client, engine):
    answer = analysis(client.post("/analyze", json={"board": ["1.F"], "mines": 1, "engine": engine}))
    assert answer["safe_cells"] == answer["wrong_flags"] == cells((0, 2))
    assert answer["mine_cells"] == cells((0, 1))
    moves = [(action["action"], action["col"]) for action in answer["actions"]]
    assert moves == [("unflag", 2), ("open", 2), ("flag", 1)]


def test_without_a_total_there_is_a_range_and_a_warning(client):
    answer = analysis(client.post("/analyze", json={"board": ROW["board"]}))
    assert (answer["status"], answer["probabilities"]) == ("needs_total", None)
    assert answer["mine_range"] == {"min": 1, "max": 4}
    assert answer["warnings"]


def test_a_count_too_long_for_str_is_sent_whole(client):
    request = {"board": ["." * 128] * 128, "mines": 8000, "exact_count": True, "time_limit": 30}
    layouts = analysis(client.post("/analyze", json=request))["layouts"]
    assert len(layouts) > 4300
    assert int(Decimal(layouts)) == math.comb(128 * 128, 8000)


def test_sampling_repeats_with_its_seed(client):
    request = ROW | {"method": "sample", "samples": 1000, "seed": 7, "time_limit": 30}
    first, second = (analysis(client.post("/analyze", json=request)) for _ in range(2))
    assert first["method"] == "sample"
    assert first["probabilities"] == second["probabilities"]
    assert first["standard_errors"][0][0] >= 0


@pytest.mark.parametrize("board", ["1..", "1 ? ?\r\n", [[1, -1, None]], [["1", ".", "."]]])
def test_each_json_form_of_a_board(client, board):
    assert analysis(client.post("/analyze", json={"board": board}))["board"] == ["1.."]


def test_json_as_curl_and_notepad_send_it(client):
    body = '{"board": ["1.."]}'.encode("utf-8-sig")
    headers = {"content-type": "application/x-www-form-urlencoded"}
    assert analysis(client.post("/analyze", content=body, headers=headers))["board"] == ["1.."]


def test_a_file_takes_its_options_from_the_query(client):
    query = {"mines": 1, "legend": '{"z": "."}', "exact_count": "true"}
    answer = analysis(client.post("/analyze/file", params=query, content=b"1zz\r\n"))
    assert (answer["board"], answer["layouts"], answer["safe_cells"]) == (["1.."], "1", cells((0, 2)))


@pytest.mark.parametrize("edges", ["open_edges=top&open_edges=left", "open_edges=top,left"])
def test_open_edges_in_a_query(client, edges):
    answer = analysis(client.post(f"/analyze/file?density=0.2&{edges}", content=b"1."))
    assert answer["probabilities"][0][1] == pytest.approx(1 / 5)


def test_a_batch_answers_in_order_and_a_bad_request_spoils_only_itself(client):
    bad = [{"board": ["3."]}, {"board": ["1."], "mines": "1"}, 7, SMALL | {"time_limit": 31}]
    response = client.post("/analyze/batch", json={"requests": [ROW, *bad, SMALL]})
    first, *refused, last = schemas.BatchResults.model_validate_json(response.content, strict=True).results
    assert (first.analysis.board, last.analysis.board) == (ROW["board"], SMALL["board"])
    assert [result.problem.code for result in refused] == ["inconsistent_board"] + ["invalid_request"] * 3


@pytest.mark.parametrize("count", [0, 256])
def test_batch_sizes_within_the_limit(client, count):
    results = client.post("/analyze/batch", json={"requests": [SMALL] * count}).json()["results"]
    assert [result["analysis"]["safe_cells"] for result in results] == [cells((0, 2))] * count
