"""Keeping NumPy's matrix products on one thread while a picture is read.

They are small and many. BLAS threads spin while they wait for each other, so with one core busy elsewhere
a reading would take ten times as long.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from threadpoolctl import threadpool_limits

_lock, _limit = threading.Lock(), ExitStack()
_readers = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so the first reader sets it and the last puts it back."""
    global _readers
    with _lock:
        if not _readers:
            _limit.enter_context(threadpool_limits(1, "blas"))
        _readers += 1
    try:
        yield
    finally:
        with _lock:
            _readers -= 1
            if not _readers:
                _limit.close()
