"""No-guess boards, beside ms-toollib's `laymine_solvable`. Run `python -m benchmarks.generate`."""

import statistics
import time

import sapper
from benchmarks.peer import Peer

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
            arguments = height, width, mines, height // 2, width // 2
            with Peer() as theirs:
                seconds = [theirs.call("laymine_solvable", *arguments)[0] for _ in range(boards)]
            peer = f"{statistics.median(seconds) * 1000:.1f}"
        figures = f"{statistics.median(times):.1f} | {max(times):.0f} | {uniform} | {peer}"
        print(f"| {width}x{height}, {mines} mines | {boards} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
