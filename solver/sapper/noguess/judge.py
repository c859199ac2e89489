"""Judges a layout: whether logic alone wins it, and the hardest rule that this takes."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict, Field

from sapper.board import BoardSource
from sapper.cell import MINE
from sapper.count import TooWideError
from sapper.errors import InvalidRequestError, TooHardError
from sapper.game.layouts import Layout, read_layout
from sapper.game.logic import MINE_COUNT, RULES, play_by_rules
from sapper.noguess.difficulty import difficulty_of
from sapper.options import TOPOLOGY, Place, Seconds, TopologyName, known_keywords, validated
from sapper.result import Rule
from sapper.runtime.arrays import Grid
from sapper.runtime.deadline import Deadline


class JudgeOptions(BaseModel):
    """Everything in a request to judge but the layout."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    start: Place = Field(description="The first cell that is opened.")
    topology: TopologyName = Field("square", description=TOPOLOGY)
    legend: dict[str, str] | None = Field(
        None, description='Your symbols as canonical ones, such as `{"#": "*"}`.'
    )
    time_limit: Seconds = Field(2, description="Seconds for the whole request.")


@dataclass(frozen=True)
class Verdict:
    """`board` is the position where logic ends, proven mines marked. Only a solvable layout has a grade.

    `difficulty` is also None if time ran out while it was measured.
    """

    solvable: bool
    hardest_rule: Rule | None
    bbbv: int
    board: list[str]
    difficulty: float | None = None


@known_keywords
def solvable(
    layout: BoardSource,
    start: tuple[int, int],
    *,
    topology: TopologyName = "square",
    legend: Mapping[str, str] | None = None,
    time_limit: float = 2,
) -> Verdict:
    """Play a layout by logic alone, from a first click at `start`."""
    asked = validated(
        JudgeOptions, {"start": start, "topology": topology, "legend": legend, "time_limit": time_limit}
    )
    return judge(layout, asked, Deadline(asked.time_limit))


def judge(source: BoardSource, asked: JudgeOptions, deadline: Deadline) -> Verdict:
    layout, start = read_layout(source, asked.topology, asked.legend), asked.start
    first = layout.topology.index(start, "start")
    if layout.grid[first] == MINE:
        raise InvalidRequestError(f"start: row {start.row}, column {start.col} is a mine.", [start])
    view = first_view(layout, first)
    try:
        needed = play_by_rules(layout, view, MINE_COUNT, deadline)
    except TooWideError:
        raise TooHardError("The layout could not be played to the end in time. Raise time_limit.") from None
    if not layout.is_won(view):
        return Verdict(False, None, layout.bbbv, layout.rows(view))
    return Verdict(True, RULES[needed], layout.bbbv, layout.rows(), difficulty_of(layout, first, deadline))


def first_view(layout: Layout, start: int) -> Grid:
    """With the start open. Opening all around a 0 is left to the `single` rule."""
    view = layout.covered()
    view[start] = layout.grid[start]
    return view
