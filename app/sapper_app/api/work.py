"""The bounded queue and the threads on which all solving is done."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from sapper.errors import InvalidRequestError, SapperError, TooHardError
from sapper.options import Model
from sapper.runtime.deadline import Deadline
from sapper_app.api.settings import Settings

Result = TypeVar("Result")

_LONGEST_WAIT = 0.5
"""The part of its time limit that a request may spend queueing. Less would be too little to solve in."""

_FAIR_LOSS = 0.1
"""A request that loses more of its time than this to others is told `busy` in place of `too_hard`."""


class BusyError(SapperError):
    """The server has no room for the request now."""

    code = "busy"

    def __init__(self) -> None:
        super().__init__("The server is busy with other boards. Try again in a moment.")


class WorkQueue:
    """Only the event loop changes its count, which therefore needs no lock."""

    def __init__(self, settings: Settings) -> None:
        self.max_time_limit = settings.max_time_limit
        self._capacity = settings.threads + settings.queue_size
        self._admitted = 0
        self._free_threads = asyncio.Semaphore(settings.threads)
        self._pool = ThreadPoolExecutor(settings.threads, thread_name_prefix="sapper")

    def allowed(self, asked: Model) -> Model:
        """Refuses a request for more time than the server gives. A default that is too long is just cut."""
        if "time_limit" in asked.model_fields_set and (vars(asked)["time_limit"] or 0) > self.max_time_limit:
            raise InvalidRequestError(f"time_limit: this server allows {self.max_time_limit:g} s at most.")
        return asked

    async def run(self, request: Request, work: Callable[[Deadline], Result], time_limit: float) -> Result:
        if self._admitted == self._capacity:
            raise BusyError
        time_limit = min(time_limit, self.max_time_limit)
        attempt = partial(self._attempt, work, Deadline(time_limit), time_limit, self._admitted > 0)
        self._admitted += 1
        try:
            async with self._thread(request, time_limit * _LONGEST_WAIT):
                return await asyncio.get_running_loop().run_in_executor(self._pool, attempt)
        finally:
            self._admitted -= 1

    @asynccontextmanager
    async def _thread(self, request: Request, patience: float) -> AsyncIterator[None]:
        queued = self._free_threads.locked()
        try:
            async with asyncio.timeout(patience if queued else None):
                await self._free_threads.acquire()
        except TimeoutError:
            raise BusyError from None
        try:
            if queued and await request.is_disconnected():
                raise ClientDisconnect
            yield
        finally:
            self._free_threads.release()

    def _attempt(
        self, work: Callable[[Deadline], Result], deadline: Deadline, time_limit: float, had_company: bool
    ) -> Result:
        start = time.thread_time()
        try:
            return work(deadline)
        except TooHardError:
            lost = deadline.elapsed - (time.thread_time() - start)
            if (had_company or self._admitted > 1) and lost > time_limit * _FAIR_LOSS:
                raise BusyError from None
            raise

    def close(self) -> None:
        self._pool.shutdown()


def queue_of(request: Request) -> WorkQueue:
    queue: WorkQueue = request.app.state.queue
    return queue


async def run_queued(request: Request, work: Callable[[Deadline], Result], time_limit: float) -> Result:
    """Call `work(deadline)` off the event loop when a thread is free. Waiting uses up `time_limit`.

    Build the Response inside `work`, so that encoding it does not hold up the loop either.
    A SapperError that it raises is answered as a problem object.
    """
    return await queue_of(request).run(request, work, time_limit)
