"""Running the same jobs in this process, on local processes or on a Dask cluster."""

import itertools
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sapper.errors import InvalidRequestError
from sapper.selfplay.play import warm_up_play

Runner = Callable[[Callable[..., Any], Iterable[tuple[Any, ...]]], Iterator[Any]]
"""Calls a function with each tuple of arguments, and yields the results in order."""

_JOBS_AHEAD = 16  # for each worker, so that none waits behind a slow job


@contextmanager
def workers_for(workers: int | None, scheduler: str | None) -> Iterator[Runner]:
    """On the way out, jobs that are not done are dropped."""
    if workers is not None and workers < 1:
        raise InvalidRequestError("workers: there must be at least 1.")
    if scheduler:
        with _connect(scheduler) as client:
            yield partial(_in_order, client.submit, lambda: sum(client.nthreads().values()))
    elif workers == 1:
        yield itertools.starmap
    else:
        # Unlike multiprocessing, loky does not run the caller's script again in each worker.
        import loky

        warm_up_play()  # so that the workers do not each compile
        count = workers or loky.cpu_count()
        pool = loky.ProcessPoolExecutor(
            count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
        )
        try:
            yield partial(_in_order, pool.submit, lambda: count)
        finally:
            pool.shutdown(kill_workers=True)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InvalidRequestError(
            "A scheduler needs Dask: install Sapper with its `cluster` extra."
        ) from None
    try:
        return Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InvalidRequestError(
            f"scheduler: no Dask scheduler answered at {scheduler} ({error})."
        ) from None


def _in_order(
    submit: Callable[..., Any],
    workers: Callable[[], int],
    function: Callable[..., Any],
    jobs: Iterable[tuple[Any, ...]],
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    ahead = 0
    for number, job in enumerate(jobs):
        if number % _JOBS_AHEAD == 0:  # a cluster can grow during a run
            ahead = _JOBS_AHEAD * max(1, workers())
        pending.append(submit(function, *job))
        while len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
