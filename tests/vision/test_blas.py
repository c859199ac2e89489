"""Pictures are read on one BLAS thread, and the caller's setting comes back."""

from threadpoolctl import threadpool_info, threadpool_limits

from sapper_app.vision import network, recognize
from sapper_app.vision.blas import one_blas_thread
from tests.vision.painter import paint, position


def threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def test_the_network_runs_on_one_thread(monkeypatch):
    seen, normalised = set(), network.normalised
    monkeypatch.setattr(network, "normalised", lambda batch: seen.update(threads()) or normalised(batch))
    with threadpool_limits(2, "blas"):
        before = threads()
        recognize(paint(position(9, 9, 10, seed=2, clicks=3)))
        assert (seen, threads()) == ({1}, before)


def test_readings_that_overlap_keep_the_limit_until_the_last_ends():
    first, second = one_blas_thread(), one_blas_thread()
    with threadpool_limits(2, "blas"):
        before = threads()
        first.__enter__()
        with second:
            first.__exit__(None, None, None)
            assert threads() == {1}
        assert threads() == before
