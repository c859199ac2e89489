"""The service under load, on loopback. Run `python -m benchmarks.load`."""

import argparse
import asyncio
import itertools
import json
import math
import re
import time
from collections import Counter
from contextlib import asynccontextmanager

import numpy as np

from benchmarks.peer import Peer
from benchmarks.positions import family, guess_positions
from sapper.board import Board
from tests.integration.boards import lattice
from tests.live import running_server, wait_until

WORKERS = 2
CONNECTIONS = 16
FLOOD_CONNECTIONS = 200
FLOOD_SECONDS = 12
FLOOD_TIME_LIMIT = 2
HEALTH = b"GET /health HTTP/1.1\r\nHost: sapper\r\n\r\n"


def post(fields):
    body = json.dumps(fields).encode()
    return b"POST /analyze HTTP/1.1\r\nHost: sapper\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)


@asynccontextmanager
async def connection(server):
    """A bare keep-alive client. It shares the server's cores, and a full one costs more than a request."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)

    async def exchange(message):
        start = time.perf_counter()
        writer.write(message)
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        return int(head.split()[1]), time.perf_counter() - start

    try:
        yield exchange
    finally:
        writer.close()


async def send_all(server, messages, count, connections):
    """Returns the requests answered a second, and the duration of each."""
    waiting, durations = itertools.islice(itertools.cycle(messages), count), []

    async def send():
        async with connection(server) as exchange:
            # A new connection now and then, or one worker can be left with all of them.
            for message in itertools.islice(waiting, 200):
                status, seconds = await exchange(message)
                if status != 200:
                    raise RuntimeError(f"An Expert position got status {status}.")
                durations.append(seconds)

    async def client():
        while len(durations) + connections <= count:
            await send()

    start = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(connections)))
    return len(durations) / (time.perf_counter() - start), durations


async def flood(server):
    """Returns the status and duration of each hard request, and the durations of health checks meanwhile."""
    end = time.monotonic() + FLOOD_SECONDS

    async def repeat(message, pause):
        answers = []
        async with connection(server) as exchange:
            while time.monotonic() < end:
                answers.append(await exchange(message))
                await asyncio.sleep(pause)
        return answers

    boards = [lattice(side, seed) for seed, side in enumerate((31, 45, 61, 101))]
    messages = itertools.cycle(post(board | {"time_limit": FLOOD_TIME_LIMIT}) for board in boards)
    hard = asyncio.gather(*(repeat(next(messages), 1) for _ in range(FLOOD_CONNECTIONS)))
    health = asyncio.gather(*(repeat(HEALTH, 0.05) for _ in range(8)))
    return list(itertools.chain(*await hard)), [seconds for _, seconds in itertools.chain(*await health)]


def megabytes(server):
    return max(worker.memory_info().rss for worker in server.workers()) / 1e6


def milliseconds(durations):
    median, tail = np.percentile(durations, (50, 99)) * 1000
    return f"median {median:.1f} ms, 99th percentile {tail:.1f} ms"


def row(label, value):
    print(f"| {label} | {value} |", flush=True)


def request(grid, mines):
    return {"board": Board.from_grid(grid).rows, "mines": mines}


def measure_expert(server, count):
    positions = family("expert")
    messages = [post(request(*position) | {"strategy": "safest"}) for position in positions]
    asyncio.run(send_all(server, messages, 2000, CONNECTIONS))
    durations = asyncio.run(send_all(server, messages, 10 * len(messages), 1))[1]
    with Peer() as peer:
        bare_calls = [peer.probabilities(*position, repeats=5)[0] for position in positions]
    ratio = np.median(np.median(np.reshape(durations, (10, -1)), axis=0) / bare_calls)
    row("Expert, one connection", f"{milliseconds(durations)}; {ratio:.1f} of ms-toollib's bare calls")
    guesses = [post(request(*position)) for position in guess_positions(1000)]
    row("Expert guesses, default strategy", milliseconds(asyncio.run(send_all(server, guesses, 1000, 1))[1]))
    before = megabytes(server)
    rate, durations = asyncio.run(send_all(server, messages, count, CONNECTIONS))
    row(f"Expert, {CONNECTIONS} connections", f"{rate:,.0f} requests a second; {milliseconds(durations)}")
    row(f"Largest worker, over {count:,} requests", f"from {before:.0f} MB to {megabytes(server):.0f} MB")


def measure_flood(server):
    answers, health = asyncio.run(flood(server))
    statuses = sorted(Counter(status for status, _ in answers).items())
    row(f"Flood from {FLOOD_CONNECTIONS} connections", ", ".join(f"{n:,} got {code}" for code, n in statuses))
    row(f"Slowest of those, with `time_limit` {FLOOD_TIME_LIMIT}", f"{max(s for _, s in answers):.2f} s")
    row("`/health` during the flood", milliseconds(health))


async def beside_hard(server, hard_messages, easy_messages):
    """The durations of easy requests alone and beside hard ones, and how long those outlive their clients."""

    async def easy():
        durations = []
        async with connection(server) as exchange:
            for message in itertools.islice(itertools.cycle(easy_messages), 200):
                status, seconds = await exchange(message)
                durations.append(seconds if status == 200 else math.inf)
                await asyncio.sleep(0.01)
        return durations

    async def hard(message):
        nonlocal waiting
        async with connection(server) as exchange:
            while True:
                waiting += 1
                await exchange(message)
                waiting -= 1

    alone, waiting = await easy(), 0
    clients = [asyncio.create_task(hard(message)) for message in hard_messages]
    await asyncio.sleep(1)
    crowded, dropped = await easy(), server.log().count(" 499 ")
    for client in clients:
        client.cancel()
    start = time.perf_counter()
    while server.log().count(" 499 ") < dropped + waiting and time.perf_counter() < start + 30:
        await asyncio.sleep(0.005)
    return alone, crowded, time.perf_counter() - start


def measure_fairness():
    """One worker, so that the easy requests cannot go to another that is idle."""
    boards = [lattice(side, seed) for seed, side in enumerate((45, 61, 101, 31, 45, 61))]
    hard = [post(board | {"samples": 10**9, "time_limit": 30}) for board in boards]
    easy = [post(request(*position) | {"strategy": "safest"}) for position in family("expert")]
    with running_server() as server:
        alone, crowded, outlived = asyncio.run(beside_hard(server, hard, easy))
    print("\n| With 1 worker | Result |\n|---|---|")
    row("Expert, one every 10 ms", milliseconds(alone))
    row(f"The same beside {len(hard)} hard requests", milliseconds(crowded))
    row("Hard requests end after their clients leave", f"in {outlived:.2f} s")


def await_workers(server, count):
    wait_until(lambda: server.log().count("Application startup complete") >= count)


def measure_replacement(server):
    start = time.perf_counter()
    server.workers()[0].kill()
    await_workers(server, WORKERS + 1)
    row("A killed worker is replaced", f"in {time.perf_counter() - start:.1f} s")


def measure_workers(count):
    print(f"| With {WORKERS} workers | Result |\n|---|---|")
    with running_server("--workers", str(WORKERS)) as server:
        await_workers(server, WORKERS)
        measure_expert(server, count)
        measure_flood(server)
        measure_replacement(server)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=50_000, help="how many Expert positions to post")
    parser.add_argument("--fairness", action="store_true", help="measure only easy requests beside hard ones")
    arguments = parser.parse_args()
    if not arguments.fairness:
        measure_workers(arguments.requests)
    measure_fairness()


if __name__ == "__main__":
    main()
