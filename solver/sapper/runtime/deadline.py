"""Time limits, on a clock that stands still while Sapper imports or compiles."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from sapper.runtime.arrays import Mask


class _Clock:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pauses = 0
        self._paused_at = 0.0
        self._lost = 0.0

    def now(self) -> float:
        with self._lock:
            return (self._paused_at if self._pauses else time.perf_counter()) - self._lost

    def pause(self) -> None:
        with self._lock:
            if not self._pauses:
                self._paused_at = time.perf_counter()
            self._pauses += 1

    def resume(self) -> None:
        with self._lock:
            self._pauses -= 1
            if not self._pauses:
                self._lost += time.perf_counter() - self._paused_at

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.pause()
        try:
            yield
        finally:
            self.resume()


clock = _Clock()

NEVER: Mask = np.zeros(1, np.bool_)
"""The stop flag for a kernel that only its work budget bounds."""


class Deadline:
    """A moment by which work must end. Without `seconds` it never comes."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._start = clock.now()
        self._end = self._start + seconds

    @property
    def elapsed(self) -> float:
        return clock.now() - self._start

    @property
    def left(self) -> float:
        return max(0.0, self._end - clock.now())

    @property
    def expired(self) -> bool:
        return self.left == 0

    def share(self, fraction: float) -> "Deadline":
        """A deadline for one stage, which leaves the rest of the time to later ones."""
        return Deadline(self.left * fraction)

    @contextmanager
    def alarm(self, ring: Callable[[], object]) -> Iterator[None]:
        """Call `ring` from another thread if time runs out inside the block, and never after it."""
        done = threading.Event()

        def watch() -> None:
            while not done.wait(min(self.left, 3600)):
                if self.expired:
                    ring()
                    return

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    @contextmanager
    def stop_flag(self) -> Iterator[Mask]:
        """A one-element array that turns true when time runs out: kernels cannot read a clock."""
        if self._end == math.inf:
            yield NEVER
            return
        flag = np.full(1, self.expired)
        with self.alarm(lambda: flag.fill(True)):
            yield flag
