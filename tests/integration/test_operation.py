"""What an operator relies on: settings, logs, metrics, shedding load, restarts and shutdown."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.integration.boards import endless
from tests.live import SAPPER, are_gone, running_server, wait_until

SMALL = {"board": ["1.."], "mines": 1}
ORIGIN = "https://game.example"


def call(server, method, path, **options):
    """On a connection of its own, which any worker may take."""
    with httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        return client.request(method, path, **options)


def analyses_counted(server):
    return sum(
        sample.value
        for family in text_string_to_metric_families(call(server, "GET", "/metrics").text)
        for sample in family.samples
        if sample.name == "sapper_requests_total" and sample.labels == {"route": "/analyze", "status": "200"}
    )


def test_it_listens_on_loopback_alone(server):
    sockets = server.workers()[0].net_connections()
    assert [s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


def test_a_request_is_one_log_line_whatever_its_path(server, client):
    client.get("/first%0Asecond%1B")
    wait_until(lambda: "/first" in server.log(), 30)
    [line] = [line for line in server.log().splitlines() if "first" in line or "second%" in line]
    assert "GET /first%0Asecond%1B 404" in line
    client.get("/" + "long" * 10_000)
    wait_until(lambda: "/long" in server.log(), 30)
    assert "long" * 100 not in server.log()
    assert "/first" not in client.get("/metrics").text


def test_other_origins_are_not_allowed_by_default(client):
    response = client.post("/analyze", json=SMALL, headers={"origin": ORIGIN})
    assert "access-control-allow-origin" not in response.headers


def test_a_bad_setting_is_named():
    bad = {"SAPPER_QUEUE_SIZE": "lots", "SAPPER_THREADS": "5000", "SAPPER_MAX_TIME_LIMIT": "1e308"}
    environment = os.environ | bad
    ended = subprocess.run([*SAPPER, "serve"], env=environment, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 2
    assert all(name in ended.stderr for name in bad)


@pytest.fixture(scope="module")
def narrow():
    with running_server(threads=1, queue_size=0, max_time_limit=1.5, cors_origins=f"{ORIGIN}/") as server:
        yield server


def test_a_listed_origin_is_allowed_even_on_a_refusal(narrow):
    asking = {"origin": ORIGIN, "access-control-request-method": "POST"}
    asking["access-control-request-headers"] = "content-type"
    assert call(narrow, "OPTIONS", "/analyze", headers=asking).status_code == 200
    refusal = call(narrow, "POST", "/analyze", json={}, headers={"origin": ORIGIN})
    assert refusal.headers["access-control-allow-origin"] == ORIGIN


def test_a_low_maximum_refuses_a_longer_limit_but_not_the_default(narrow):
    assert call(narrow, "POST", "/analyze", json=SMALL).status_code == 200
    assert "1.5 s" in call(narrow, "POST", "/analyze", json=SMALL | {"time_limit": 2}).json()["detail"]


def test_a_full_server_sheds_load_stays_healthy_and_finishes_its_work_on_sigterm(narrow):
    with ThreadPoolExecutor() as pool:
        twins = [pool.submit(call, narrow, "POST", "/analyze", json=endless(1.5)) for _ in range(2)]
        wait_until(lambda: any(twin.done() for twin in twins), 30)
        running, shed = sorted(twins, key=lambda twin: twin.done())
        assert (shed.result().status_code, shed.result().json()["code"]) == (503, "busy")
        assert shed.result().headers["retry-after"] == "1"
        assert call(narrow, "GET", "/health").json()["status"] == "ok"
        if os.name != "nt":  # Windows has no SIGTERM
            assert not running.done()
            narrow.process.terminate()
            narrow.process.wait(30)
        assert running.result().status_code == 200


def test_metrics_add_up_over_workers_and_a_killed_one_is_replaced():
    def started(count):
        return lambda: server.log().count("Application startup complete") == count

    with running_server("--workers", "2") as server:
        wait_until(started(2))
        first = server.workers()
        for sleeper in first:  # so that each worker takes three of the requests
            sleeper.suspend()
            try:
                for _ in range(3):
                    call(server, "POST", "/analyze", json=SMALL).raise_for_status()
                call(server, "GET", "/health")
            finally:
                sleeper.resume()
        assert analyses_counted(server) == 6
        first[0].kill()
        wait_until(started(3))
        second = server.workers()
        assert len(second) == 2
        assert first[0] not in second
        assert analyses_counted(server) == 6
    assert not any(worker.is_running() for worker in second)


def test_workers_stop_when_their_parent_is_killed(monkeypatch, tmp_path):
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    with running_server("--workers", "2") as server:
        workers = server.workers()
        assert len(workers) == 2
        server.process.kill()
        try:
            wait_until(lambda: are_gone(workers), 60)
        finally:
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
