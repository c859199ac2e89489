"""The bounded queue and the threads on which all solving is done."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from sapper.deadline import Deadline
from sapper.errors import InvalidRequestError, SapperError, TooHardError
from sapper.options import Model
from sapper_app.api.settings import Settings

Result = TypeVar("Result")

_LONGEST_WAIT = 0.5
"""The part of its time limit that a request may spend queueing. Less would be too little to solve in."""


class BusyError(SapperError):
    """The server has no room for the request now."""

    code = "busy"

    def __init__(self) -> None:
        super().__init__("The server is busy with other boards. Try again in a moment.")


class WorkQueue:
    """Used from the event loop alone, so its counts need no lock."""

    def __init__(self, settings: Settings) -> None:
        self.max_time_limit = settings.max_time_limit
        self._size = self._room = settings.queue_size
        self._free_threads = asyncio.Semaphore(settings.threads)
        self._pool = ThreadPoolExecutor(settings.threads, thread_name_prefix="sapper")

    def allowed(self, asked: Model) -> Model:
        """Refuses a request for more time than the server gives. A default that is too long is just cut."""
        if "time_limit" in asked.model_fields_set and (vars(asked)["time_limit"] or 0) > self.max_time_limit:
            raise InvalidRequestError(f"time_limit: this server allows {self.max_time_limit:g} s at most.")
        return asked

    async def run(self, request: Request, work: Callable[[Deadline], Result], time_limit: float) -> Result:
        time_limit = min(time_limit, self.max_time_limit)
        deadline = Deadline(time_limit)
        queued = self._free_threads.locked()
        await (self._wait(time_limit * _LONGEST_WAIT) if queued else self._free_threads.acquire())
        try:
            if queued and await request.is_disconnected():
                raise ClientDisconnect
            return await asyncio.get_running_loop().run_in_executor(self._pool, work, deadline)
        except TooHardError:
            # With its whole time and a core of its own, the board might have been solved.
            crowded = queued or self._room < self._size
            if crowded and deadline.elapsed > time_limit * _LONGEST_WAIT:
                raise BusyError from None
            raise
        finally:
            self._free_threads.release()

    async def _wait(self, seconds: float) -> None:
        if not self._room:
            raise BusyError
        self._room -= 1
        try:
            async with asyncio.timeout(seconds):
                await self._free_threads.acquire()
        except TimeoutError:
            raise BusyError from None
        finally:
            self._room += 1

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
