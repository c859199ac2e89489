"""The queue, with work that the test holds and releases."""

import asyncio
import threading
from contextlib import asynccontextmanager

import pytest
from starlette.requests import ClientDisconnect

from sapper.errors import TooHardError
from sapper_app.api.settings import Settings
from sapper_app.api.work import BusyError, WorkQueue


class Client:
    def __init__(self, gone=False):
        self.gone = gone

    async def is_disconnected(self):
        return self.gone


@asynccontextmanager
async def occupied(queue):
    release = threading.Event()
    running = asyncio.create_task(queue.run(Client(), lambda _: release.wait(), 30))
    await asyncio.sleep(0)
    try:
        yield
    finally:
        release.set()
        await running


def one_thread():
    return WorkQueue(Settings(threads=1, queue_size=1))


def give_up(deadline):
    while not deadline.expired:
        threading.Event().wait(0.01)
    raise TooHardError("No layout was found.")


async def after_waiting(work, time_limit=30, gone=False):
    queue = one_thread()
    async with occupied(queue):
        waiting = asyncio.create_task(queue.run(Client(gone), work, time_limit))
        await asyncio.sleep(0.1)
    return await waiting


def test_waiting_uses_up_the_time_limit():
    assert asyncio.run(after_waiting(lambda deadline: deadline.left)) < 29.95


def test_no_work_is_done_for_a_client_that_left_the_queue():
    done = []
    with pytest.raises(ClientDisconnect):
        asyncio.run(after_waiting(done.append, gone=True))
    assert not done


def test_running_out_of_time_is_the_servers_fault_only_under_load():
    with pytest.raises(BusyError):
        asyncio.run(after_waiting(give_up, 0.4))
    with pytest.raises(TooHardError):
        asyncio.run(one_thread().run(Client(), give_up, 0.01))


def test_the_queue_is_bounded_in_length_and_in_time_and_gives_its_places_back():
    async def scenario():
        queue = one_thread()
        async with occupied(queue):
            with pytest.raises(BusyError):
                await queue.run(Client(), lambda _: "too late", 0.02)
            waiting = asyncio.create_task(queue.run(Client(), lambda _: "served", 30))
            await asyncio.sleep(0)
            with pytest.raises(BusyError):
                await asyncio.wait_for(queue.run(Client(), lambda _: "no room", 30), 5)
        return await waiting

    assert asyncio.run(scenario()) == "served"
