"""Judging a layout: whether logic alone wins it, and the hardest rule that this takes."""

from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from sapper.board import BoardSource
from sapper.cell import BLANK, HIDDEN, MINE, Cell
from sapper.constraints import reduce_grid
from sapper.count import Sweep, TooWideError
from sapper.errors import InvalidRequestError, TooHardError
from sapper.game.layouts import read_layout, rows_of, start_index
from sapper.game.local import OVERLAP, play_local
from sapper.game.rules import open_cell
from sapper.options import Seconds, validated
from sapper.position import Position
from sapper.result import Rule
from sapper.runtime.arrays import Floats, Grid
from sapper.runtime.deadline import Deadline

RULES: tuple[Rule, ...] = get_args(Rule)
COMBINATION, MINE_COUNT = RULES.index("combination"), RULES.index("mine_count")


class JudgeOptions(BaseModel):
    """Everything in a request to judge but the layout."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    start: Cell
    time_limit: Seconds = Field(2, description="Seconds for the whole request.")


@dataclass(frozen=True)
class Verdict:
    """`board` is the position where logic ends, proven mines marked. Only a solvable layout has a grade."""

    solvable: bool
    hardest_rule: Rule | None
    bbbv: int
    board: list[str]


def solvable(layout: BoardSource, start: tuple[int, int], **options: Any) -> Verdict:
    """Play a layout by logic alone, from a first click at `start`. The one option is `time_limit`."""
    asked = validated(JudgeOptions, {"start": start, **options})
    deadline = Deadline(asked.time_limit)
    return judge(read_layout(layout), asked.start, deadline)


def judge(layout: Position, start: Cell, deadline: Deadline) -> Verdict:
    first = start_index(layout, start)
    if layout.grid[first] == MINE:
        raise InvalidRequestError(f"start: row {start.row}, column {start.col} is a mine.", [start])
    view = first_view(layout, first)
    try:
        needed = play(layout, view, MINE_COUNT, deadline)
    except TooWideError:
        raise TooHardError("The layout could not be played to the end in time. Raise time_limit.") from None
    won = is_won(layout, view)
    return Verdict(
        won, RULES[needed] if won else None, bbbv(layout), rows_of(layout, layout.grid if won else view)
    )


def first_view(layout: Position, start: int) -> Grid:
    """With the start open. Opening all around a 0 is left to the `single` rule."""
    view = _covered(layout)
    view[start] = layout.grid[start]
    return view


def play(layout: Position, view: Grid, hardest: int, deadline: Deadline) -> int:
    """Play the rules up to `hardest` in `view`, and return the hardest that was needed.

    A rule is used only where all easier ones are stuck. No step is ever spoilt by knowing more, so the
    order of steps does not matter, and no player wins with easier rules alone. Raises TooWideError.
    """
    needed = 0
    while True:
        needed = max(needed, play_local(layout.grid, view, layout.stride, min(hardest, OVERLAP)))
        if hardest <= OVERLAP or is_won(layout, view):
            return needed
        if deadline.expired:
            raise TooWideError
        known = view.copy()
        left = int(np.count_nonzero(layout.grid == MINE)) - reduce_grid(known, layout.stride)
        sweep = Sweep.of(known, layout.stride, deadline)
        if _play_forced(layout, view, sweep.given_density(0.5, deadline)):
            needed = max(needed, COMBINATION)
        elif hardest == MINE_COUNT and _play_forced(layout, view, sweep.given_total(left, deadline)[0]):
            needed = MINE_COUNT
        else:
            return needed


def is_won(layout: Position, view: Grid) -> bool:
    return not ((view == HIDDEN) & (layout.grid != MINE)).any()


def bbbv(layout: Position) -> int:
    """The fewest clicks that clear the board: one for each opening, and one for each number outside them."""
    view, openings = _covered(layout), 0
    for cell in np.flatnonzero(layout.grid == 0).tolist():
        if view[cell] == HIDDEN:
            open_cell(layout.grid, view, layout.stride, cell)
            openings += 1
    return openings + int(np.count_nonzero((view == HIDDEN) & (layout.grid != MINE)))


def _covered(layout: Position) -> Grid:
    return np.where(layout.grid == BLANK, layout.grid, np.int8(HIDDEN))


def _play_forced(layout: Position, view: Grid, chances: Floats) -> bool:
    forced = (view == HIDDEN) & ((chances == 0) | (chances == 1))
    if not np.array_equal(layout.grid[forced] == MINE, chances[forced]):
        raise AssertionError("The count was wrong about a cell.")
    view[forced] = layout.grid[forced]
    return bool(forced.any())
