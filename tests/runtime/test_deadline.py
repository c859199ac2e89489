import math
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numba
import pytest
from numba.core import event

import sapper  # noqa: F401 (it registers the listeners that pause the clock)
from sapper.runtime.deadline import NEVER, Clock, Deadline, clock
from tests.live import wait_until


@pytest.fixture
def own_clock(monkeypatch):
    monkeypatch.setattr(clock, "current", Clock())
    return clock.current


def test_a_pause_stops_this_threads_clock_however_it_is_nested():
    deadline = Deadline(30)
    with clock.paused():
        before = deadline.elapsed
        with clock.paused():
            time.sleep(0.02)
        time.sleep(0.02)
        assert deadline.elapsed == before
    wait_until(lambda: deadline.elapsed > before, 30)


def test_a_callers_own_compile_stops_no_other_threads_clock():
    compiling, release = threading.Event(), threading.Event()

    class Hold(event.Listener):
        def on_start(self, _):
            compiling.set()
            release.wait()

        def on_end(self, _):
            pass

    with event.install_listener("numba:compile", Hold()), ThreadPoolExecutor() as pool:
        compiled = pool.submit(numba.njit(lambda: 1))
        try:
            assert compiling.wait(60)
            deadline = Deadline(0.01)
            with deadline.stop_flag() as stop:
                wait_until(lambda: stop[0] and deadline.expired, 30)
        finally:
            release.set()
    assert compiled.result() == 1


def test_flags_turn_in_order_of_their_deadlines():
    with Deadline(3600).stop_flag() as late, Deadline(0.01).stop_flag() as soon:
        wait_until(lambda: soon[0], 30)
        assert not late[0]
    with Deadline(0).stop_flag() as at_once, Deadline().stop_flag() as never:
        assert at_once[0]
        assert never is NEVER


def test_an_alarm_keeps_ringing_inside_its_block_and_never_after():
    rings = []
    with Deadline(0).alarm(lambda: rings.append(1)):
        wait_until(lambda: len(rings) > 1, 30)
    count = len(rings)
    time.sleep(0.06)
    assert len(rings) == count


def test_many_alarms_share_one_thread(monkeypatch):
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda thread: (started.append(thread), start(thread)))
    for _ in range(1000):
        with Deadline(600).stop_flag():
            pass
    assert len(started) <= 2  # one from an earlier test may end meanwhile


def test_cancelling_ends_every_limit_on_that_clock_and_no_other(own_clock):
    with ThreadPoolExecutor() as pool:
        other = pool.submit(Deadline, 3600).result()
    deadline = Deadline(3600)
    with deadline.share(0.5).stop_flag() as stop:
        own_clock.cancel()
        wait_until(lambda: stop[0], 30)
    assert deadline.expired and Deadline(3600).expired
    assert not other.expired
    assert Deadline().left == math.inf


def test_alarms_ring_in_a_forked_child():
    script = """
import os, time
from sapper.runtime.deadline import Deadline
with Deadline(0).stop_flag():
    child = os.fork() if hasattr(os, "fork") else 0
with Deadline(0.05).stop_flag() as stop:
    for _ in range(3000):
        stop[0] or time.sleep(0.01)
os._exit(int(not stop[0] or bool(child and os.waitpid(child, 0)[1])))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
