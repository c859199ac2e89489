"""The bounded queue and the threads on which all solving is done.

Nothing tells a hard board from an easy one beforehand, so each request starts in a quick slot. One that is
still running after a moment moves to a slow slot. If none is free, it is cancelled, waits for one, and
starts again. Hard requests therefore never hold a quick slot for long.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, Generic, TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from sapper.errors import InvalidRequestError, SapperError, TooHardError
from sapper.options import Model
from sapper.runtime.deadline import Clock, Deadline, clock
from sapper_app.api.settings import Settings
from sapper_app.api.slots import Slots

Result = TypeVar("Result")

_QUICK_SECONDS = 0.05
"""How long a request may hold a quick slot."""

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
    """Only the event loop changes its counts, which therefore need no lock."""

    def __init__(self, settings: Settings) -> None:
        self.max_time_limit = settings.max_time_limit
        self.requests = 0
        self.slow = Slots(settings.threads, settings.queue_size)
        # In a flood of hard requests, a small body is the only sign of one that may be easy.
        self.quick = Slots(settings.threads, settings.queue_size, by_size=lambda: not self.slow.free)
        self.pool = ThreadPoolExecutor(2 * settings.threads, thread_name_prefix="sapper")

    def allowed(self, asked: Model) -> Model:
        """Refuses a request for more time than the server gives. A default that is too long is just cut."""
        if "time_limit" in asked.model_fields_set and (vars(asked)["time_limit"] or 0) > self.max_time_limit:
            raise InvalidRequestError(f"time_limit: this server allows {self.max_time_limit:g} s at most.")
        return asked

    async def run(self, request: Request, work: Callable[[Deadline], Result], time_limit: float) -> Result:
        job = _Job(self, request, work, min(time_limit, self.max_time_limit))
        self.requests += 1
        try:
            return await job.run()
        finally:
            self.requests -= 1
            job.close()

    def close(self) -> None:
        self.pool.shutdown()


class _Job(Generic[Result]):
    """One request's way through the queue."""

    def __init__(
        self, queue: WorkQueue, request: Request, work: Callable[[Deadline], Result], time_limit: float
    ) -> None:
        self._queue, self._request, self._work, self._time_limit = queue, request, work, time_limit
        self._arrival = time.perf_counter()
        self._had_company = queue.requests > 0
        self._held: Slots | None = None
        self._clock = Clock()

    async def run(self) -> Result:
        await self._enter(self._queue.quick)
        attempt = self._start()
        if (await asyncio.wait([attempt], timeout=_QUICK_SECONDS))[0]:
            return attempt.result()
        if self._queue.slow.take():
            self._hold(self._queue.slow)
        else:
            await self._cancel(attempt)
            self._hold(None)
            await self._enter(self._queue.slow)
            attempt = self._start()
        ends: list[asyncio.Future[Any]] = [attempt, self._client_left]
        await asyncio.wait(ends, return_when="FIRST_COMPLETED")
        if not attempt.done():
            await self._cancel(attempt)
            raise ClientDisconnect
        return attempt.result()

    def close(self) -> None:
        self._hold(None)
        if "_client_left" in vars(self):
            self._client_left.cancel()

    @cached_property
    def _client_left(self) -> asyncio.Task[None]:
        """Made only when a request waits or runs long, as a task costs a good part of an easy answer."""

        async def listen() -> None:
            while (await self._request.receive())["type"] != "http.disconnect":
                pass

        return asyncio.create_task(listen())

    async def _enter(self, slots: Slots) -> None:
        if slots.take():
            self._hold(slots)
            return
        patience = self._arrival + self._time_limit * _LONGEST_WAIT - time.perf_counter()
        if await slots.wait(getattr(self._request.state, "body_size", 0), patience, self._client_left):
            self._hold(slots)
        if self._client_left.done():
            raise ClientDisconnect
        if not self._held:
            raise BusyError

    def _hold(self, slots: Slots | None) -> None:
        if self._held:
            self._held.release()
        self._held = slots

    def _start(self) -> asyncio.Future[Result]:
        self._clock = Clock()
        return asyncio.get_running_loop().run_in_executor(self._queue.pool, self._attempt, self._clock)

    async def _cancel(self, attempt: asyncio.Future[Result]) -> None:
        """Stop the work, and drop whatever it ends with. Its slot is held until its thread is free."""
        self._clock.cancel()
        await asyncio.gather(attempt, return_exceptions=True)

    def _attempt(self, own_clock: Clock) -> Result:
        clock.current = own_clock
        deadline, start = Deadline(self._time_limit, since=self._arrival), time.thread_time()
        try:
            return self._work(deadline)
        except TooHardError:
            lost = deadline.elapsed - (time.thread_time() - start)
            if (self._had_company or self._queue.requests > 1) and lost > self._time_limit * _FAIR_LOSS:
                raise BusyError from None
            raise


def queue_of(request: Request) -> WorkQueue:
    queue: WorkQueue = request.app.state.queue
    return queue


async def run_queued(request: Request, work: Callable[[Deadline], Result], time_limit: float) -> Result:
    """Call `work(deadline)` off the event loop when a thread is free. Waiting uses up `time_limit`.

    `work` may be cancelled and called again, so it must change nothing. Build the Response inside it, so
    that encoding does not hold up the loop either. A SapperError that it raises becomes a problem object.
    """
    return await queue_of(request).run(request, work, time_limit)
