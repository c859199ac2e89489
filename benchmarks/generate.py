"""No-guess boards, beside ms-toollib's `laymine_solvable`. Run `python -m benchmarks.generate`."""

import resource
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import sapper

# Width, height, mines, how many boards, and whether the peer's rejection can be expected to finish.
SIZES = [
    (30, 16, 99, 201, True),
    (30, 20, 130, 201, True),
    (9, 9, 32, 61, True),
    (30, 16, 170, 5, False),
    (100, 100, 3000, 5, False),
    (256, 256, 13_000, 5, False),
]


def timed(function, *arguments, **options):
    start = time.perf_counter()
    result = function(*arguments, **options)
    return (time.perf_counter() - start) * 1000, result


def peer_times(width, height, mines, boards):
    """Runs in a process of its own, since the peer can abort or take gigabytes."""
    import ms_toollib

    resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    arguments = height, width, mines, height // 2, width // 2
    return [timed(ms_toollib.laymine_solvable, *arguments)[0] for _ in range(boards)]


def main():
    sapper.generate(9, 9, 32, seed=0)
    print(
        "| Board | Boards | Sapper, median ms | Slowest | Uniform | ms-toollib, median ms |\n"
        + "|---" * 6
        + "|"
    )
    for width, height, mines, boards, with_peer in SIZES:
        runs = [timed(sapper.generate, width, height, mines, seed=i, time_limit=30) for i in range(boards)]
        times, uniform = [ms for ms, _ in runs], sum(deal.uniform for _, deal in runs)
        peer = "not run"
        if with_peer:
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                peer = (
                    f"{statistics.median(pool.submit(peer_times, width, height, mines, boards).result()):.1f}"
                )
        figures = f"{statistics.median(times):.1f} | {max(times):.0f} | {uniform} | {peer}"
        print(f"| {width}x{height}, {mines} mines | {boards} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
