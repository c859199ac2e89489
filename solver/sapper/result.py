"""What an analysis returns. The fields are those of the HTTP response."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sapper.cell import Cell
from sapper.errors import MineRange

Status = Literal["safe_move", "guess", "won", "needs_total", "undecided"]
Rule = Literal["single", "subset", "overlap", "combination", "mine_count"]
"""The kinds of reasoning, easiest first."""

CellValues = list[list[float | None]]
"""A number for each cell, row by row, with None on open cells."""


class Action(NamedTuple):
    """One thing for a bot to do."""

    action: Literal["unflag", "open", "flag"]
    row: int
    col: int


class Notice(NamedTuple):
    """A warning: `code` for programs, `text` for people."""

    code: str
    text: str


@dataclass(frozen=True)
class Move:
    """The advised cell. `win_probability` is given only where it is exact."""

    row: int
    col: int
    safety: float
    win_probability: float | None
    reason: str


@dataclass(frozen=True)
class Step:
    """Cells that follow from `clues`, known mines, earlier steps and, if `uses_total`, the mine total."""

    rule: Rule
    pattern: str | None
    clues: list[Cell]
    uses_total: bool
    safe_cells: list[Cell]
    mine_cells: list[Cell]
    text: str


@dataclass(frozen=True)
class Analysis:
    """Everything Sapper found out about a position."""

    width: int
    height: int
    mines: int | None
    board: list[str]
    status: Status
    actions: list[Action]
    safe_cells: list[Cell]
    mine_cells: list[Cell]
    wrong_flags: list[Cell]
    undecided_cells: list[Cell]
    mine_range: MineRange | None
    probabilities: CellValues | None
    method: Literal["exact", "sample"] | None
    standard_errors: CellValues | None
    layouts_log10: float | None
    layouts: int | None = field(repr=False)  # it can be too long for Python to print
    best_move: Move | None
    explanations: list[Step]
    engines_used: list[str]
    warnings: list[Notice]
    elapsed_ms: float
