"""Endless work ends at its time limit. How closely is for benchmarks/load.py to measure."""

import json
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx
import pytest

from tests.integration.boards import endless, lattice
from tests.live import running_server, wait_until


@pytest.fixture(scope="module")
def patient():
    with running_server(threads=1, max_time_limit=3600) as server:
        yield server


def test_an_endless_request_is_answered_and_leaves_no_work_behind(server, client):
    answer = client.post("/analyze", json=endless(1)).json()
    assert answer["method"] == "sample"
    [worker] = server.workers()
    before = worker.cpu_times().user
    time.sleep(0.5)
    assert worker.cpu_times().user - before < 0.1


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/analyze", endless(3600)),
        ("/analyze/batch", {"requests": [endless(3600)] * 2}),
        ("/analyze", lattice(101) | {"engine": "sat", "time_limit": 3600}),
    ],
    ids=["sampling", "batch", "sat"],
)
def test_hard_requests_let_easy_ones_by_and_stop_when_their_clients_leave(patient, path, body):
    def dropped():
        return patient.log().count(" 499 ")

    before = dropped()
    with ExitStack() as connections:
        for _ in range(3):
            connection = connections.enter_context(closing(HTTPConnection("127.0.0.1", patient.port)))
            connection.request("POST", path, json.dumps(body))
        with httpx.Client(base_url=patient.url, trust_env=False) as easy:
            # On a busy machine an easy request can itself run long enough to be taken for a hard one.
            small = {"board": ["1.."], "mines": 1}
            wait_until(lambda: easy.post("/analyze", json=small, timeout=60).status_code == 200, 60)
    wait_until(lambda: dropped() == before + 3, 60)


def test_hard_boards_in_a_batch_leave_time_for_those_after_them(client):
    requests = [endless(30)] * 3 + [{"board": ["1.."], "mines": 1}]
    response = client.post("/analyze/batch", json={"requests": requests, "time_limit": 2}, timeout=25)
    assert response.json()["results"][-1]["analysis"]["safe_cells"] == [{"row": 0, "col": 2}]


def test_a_batch_that_is_out_of_time_still_gives_every_result(client):
    batch = {"requests": [endless(30)] * 5, "time_limit": 1e-9}
    results = client.post("/analyze/batch", json=batch).json()["results"]
    assert [result["problem"]["code"] for result in results] == ["too_hard"] * 5
