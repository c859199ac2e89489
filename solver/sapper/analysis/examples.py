"""Draws whole layouts that fit a position, to show why a cell is not proven."""

import numpy as np

from sapper.board import Board
from sapper.cell import MINE
from sapper.count import Sweep, TooWideError
from sapper.options import Options
from sapper.runtime.deadline import Deadline
from sapper.runtime.randomness import stream
from sapper.runtime.table import row_sums
from sapper.solve import Solution
from sapper.system.position import Position
from sapper.system.propagate import reduced


def draw_examples(
    position: Position, solution: Solution, options: Options, deadline: Deadline
) -> list[list[str]]:
    """Each as rows of `*` and numbers. There are fewer than were asked for if the count or time fails."""
    if "count" not in solution.engines:
        return []
    try:
        sweep = Sweep.of(reduced(position.system, solution.value), deadline, position.topology.coordinates)
    except TooWideError:
        return []
    examples: list[list[str]] = []
    while len(examples) < options.examples and not deadline.expired:
        mined = sweep.draw(stream(options.seed, len(examples)))
        grid = np.where(mined, MINE, row_sums(position.topology.neighbours, mined)).astype(np.int8)
        examples.append(list(Board.from_grid(position.crop(grid)).rows))
    return examples
