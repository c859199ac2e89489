"""Exact probabilities, beside ms-toollib. Run `python -m benchmarks.probabilities`."""

import time
import timeit
from functools import partial

import numpy as np

import sapper
from benchmarks.peer import Peer
from benchmarks.positions import PLAYED, family
from sapper.board import Board

REPEATS = 5
STACK = 100_000


def best_time(function, *arguments, **options):
    return min(timeit.repeat(partial(function, *arguments, **options), number=1, repeat=REPEATS))


def whole_analysis(peer):
    ours, theirs = [], []
    for grid, mines in family("expert"):
        rows = list(Board.from_grid(grid).rows)
        ours.append(best_time(sapper.analyze, rows, mines=mines, strategy="safest"))
        theirs.append(peer.probabilities(grid, mines, REPEATS)[0])
    ratio = np.median(np.divide(ours, theirs))
    print(f"\n`analyze`, expert: {np.median(ours) * 1e3:.2f} ms, or {ratio:.2f} of a call of the peer.")


def stack():
    grids = np.resize([grid for grid, _ in family("expert")], (STACK, 16, 30))
    sapper.probabilities(grids[:2], 99)
    for threads in (1, None):
        start = time.perf_counter()
        sapper.probabilities(grids, 99, threads=threads)
        print(f"{STACK:,} Expert positions, threads={threads}: {time.perf_counter() - start:.2f} s.")


def main():
    print("| Family | Positions | Sapper | Slowest | ms-toollib | Ratio | ms-toollib unfinished |")
    print("|---" * 7 + "|")
    with Peer() as peer:
        for name in [*PLAYED, "scatter", "lattice"]:
            ours, theirs, unfinished = [], [], 0
            for grid, mines in family(name):
                odds = sapper.probabilities(grid, mines)
                ours.append(best_time(sapper.probabilities, grid, mines))
                seconds, peer_odds = peer.probabilities(grid, mines, REPEATS)
                theirs.append(seconds)
                unfinished += peer_odds is None
                if peer_odds is not None and np.nanmax(abs(odds - peer_odds)) > 1e-6:
                    print(
                        f"{name} {len(ours) - 1}: the peer differs by {np.nanmax(abs(odds - peer_odds)):.2g}"
                    )
            ratio = np.median(np.divide(theirs, ours))
            print(
                f"| {name} | {len(ours)} | {np.median(ours) * 1e6:,.0f} µs | {max(ours) * 1e3:.2f} ms "
                f"| {np.median(theirs) * 1e3:,.2f} ms | {ratio:,.0f} | {unfinished} |",
                flush=True,
            )
        whole_analysis(peer)
    stack()


if __name__ == "__main__":
    main()
