"""Loading or compiling everything ahead of the first request."""

import importlib

import numpy as np

from sapper.analysis import analyze
from sapper.constraints import Constraints
from sapper.noguess.generator import generate
from sapper.noguess.judge import solvable
from sapper.odds import probabilities
from sapper.position import Position
from sapper.runtime.deadline import Deadline
from sapper.sample import estimate
from sapper.selfplay.play import warm_up_play


def warm_up() -> None:
    """Run every kernel once on a tiny board, and import CP-SAT."""
    importlib.import_module("sapper.prove.cpsat")
    board = np.array([[-1, 1, -1, 1, -1, -1, -1]], np.int8)
    probabilities(board, 2)
    analyze([".1.1..."], density=0.2)
    analyze([".1.1..."], mines=2)
    warm_up_play()
    solvable(generate(3, 3, 0, seed=0).layout, (0, 0))
    position = Position.from_grid(board)
    layout = np.zeros(len(position.grid), np.bool_)
    layout[Constraints.of(position.grid, position.stride).frontier[1]] = True
    estimate(position.grid, position.stride, 2, None, layout.copy, 1, 0, Deadline(), counted_states=0)
