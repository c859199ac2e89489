"""Requests that keep a server busy."""

import numpy as np


def lattice_mines(side, seed):
    mines = np.random.default_rng(seed).random((side, side)) < 0.27
    mines[1::2, 1::2] = False
    return mines


def lattice(side, seed=0):
    """A clue on every other cell of every other row: too wide to count from about 31 cells a side."""
    mines = lattice_mines(side, seed)
    padded = np.pad(mines, 1)
    board = [
        "".join(str(padded[r : r + 3, c : c + 3].sum()) if r % 2 and c % 2 else "." for c in range(side))
        for r in range(side)
    ]
    return {"board": board, "mines": int(mines.sum())}


def endless(seconds):
    """Asks for more samples than can be drawn, so it takes all of its time limit."""
    return lattice(31) | {"method": "sample", "samples": 10**9, "time_limit": seconds}
