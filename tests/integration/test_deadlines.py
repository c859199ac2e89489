"""Endless work ends at its time limit. How closely is for benchmarks/load.py to measure."""

import time

from tests.integration.boards import endless


def test_an_endless_request_is_answered_and_leaves_no_work_behind(server, client):
    answer = client.post("/analyze", json=endless(1)).json()
    assert answer["method"] == "sample"
    [worker] = server.workers()
    before = worker.cpu_times().user
    time.sleep(0.5)
    assert worker.cpu_times().user - before < 0.1


def test_hard_boards_in_a_batch_leave_time_for_those_after_them(client):
    requests = [endless(30)] * 3 + [{"board": ["1.."], "mines": 1}]
    response = client.post("/analyze/batch", json={"requests": requests, "time_limit": 2}, timeout=25)
    assert response.json()["results"][-1]["analysis"]["safe_cells"] == [{"row": 0, "col": 2}]


def test_a_batch_that_is_out_of_time_still_gives_every_result(client):
    batch = {"requests": [endless(30)] * 5, "time_limit": 1e-9}
    results = client.post("/analyze/batch", json=batch).json()["results"]
    assert [result["problem"]["code"] for result in results] == ["too_hard"] * 5
