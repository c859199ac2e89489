"""How a whole analysis grows with the board. Run `python -m benchmarks.scaling`."""

import tracemalloc

import numpy as np

import sapper
from benchmarks.positions import played
from benchmarks.probabilities import best_time
from sapper.board import Board

SIZES = [(30, 16, 99, 100), (100, 100, 2000, 12), (256, 256, 13_107, 8)]


def peak_bytes(board, mines):
    """What Python, NumPy and the kernels allocate, whether or not they touch it. SAT's share is not seen."""
    tracemalloc.start()
    sapper.analyze(board, mines=mines, strategy="safest")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    print(
        "| Board | `probabilities` | `analyze` | For each cell | Peak allocated | For each cell |\n"
        + "|---" * 6
        + "|"
    )
    for width, height, mines, count in SIZES:
        rows = []
        for grid, _ in played(width, height, mines, count):
            board = Board.from_grid(grid).rows
            analysis = best_time(sapper.analyze, board, mines=mines, strategy="safest")
            rows.append((best_time(sapper.probabilities, grid, mines), analysis, peak_bytes(board, mines)))
        (odds, analysis, peak), cells = np.median(rows, axis=0), width * height
        print(
            f"| {width}x{height}, {mines:,} mines | {odds * 1e3:.3f} ms | {analysis * 1e3:.2f} ms "
            f"| {analysis / cells * 1e6:.2f} µs | {peak / 1e6:.1f} MB | {peak / cells:.0f} bytes |",
            flush=True,
        )


if __name__ == "__main__":
    main()
