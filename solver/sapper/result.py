"""What an analysis returns. The fields are those of the HTTP response."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sapper.cell import Cell
from sapper.errors import MineRange
from sapper.notebook import Mark, board_html, chance_mark
from sapper.options import TopologyName

Status = Literal["safe_move", "guess", "won", "needs_total", "undecided"]
Rule = Literal["single", "subset", "overlap", "combination", "mine_count"]
"""The kinds of reasoning, easiest first."""

MoveVerdict = Literal["first_click", "safe", "forced_guess", "needless_guess", "blunder"]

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
    after: list[int] = field(default_factory=list)  # the indices of the earlier steps that it uses


@dataclass(frozen=True)
class Candidate:
    """What opening a cell now is worth. A figure that could not be found is None."""

    row: int
    col: int
    safety: float | None
    verdict: MoveVerdict
    win_chance: float | None  # of the game, the cell's own risk included
    exact: bool  # whether `win_chance` is exact, and not an estimate
    progress: float | None  # if the cell is safe, the chance that its number proves another cell safe
    dead: bool | None  # whether it shows the same number whenever it is safe


@dataclass(frozen=True, repr=False)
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
    layouts: int | None
    best_move: Move | None
    explanations: list[Step]
    engines_used: list[str]
    warnings: list[Notice]
    elapsed_ms: float
    topology: TopologyName = "square"
    candidates: list[Candidate] = field(default_factory=list)
    examples: list[list[str]] = field(default_factory=list)

    def __repr__(self) -> str:
        move = self.best_move and f"({self.best_move.row}, {self.best_move.col})"
        return (
            f"<Analysis {self.width}x{self.height}: {self.status}, {len(self.safe_cells)} safe, "
            f"{len(self.mine_cells)} mines, best move {move}>"
        )

    def _repr_html_(self) -> str:
        marks: dict[tuple[int, int], Mark] = {
            (row, col): chance_mark(chance, self.board[row][col] == "F")
            for row, line in enumerate(self.probabilities or ())
            for col, chance in enumerate(line)
            if chance is not None and 0 < chance < 1
        }
        marks |= dict.fromkeys(self.safe_cells, ("✓", "background:#12804a;color:#fff"))
        marks |= dict.fromkeys(self.mine_cells, ("✹", "background:#e23030"))
        notes = [self.status.replace("_", " ").capitalize() + "."]
        if move := self.best_move:
            text, style = marks.get((move.row, move.col), ("", ""))
            marks[move.row, move.col] = text, f"{style};box-shadow:inset 0 0 0 3px #185adb"
            notes = [
                f"{'Open' if move.safety == 1 else 'Guess'} row {move.row}, column {move.col}. {move.reason}"
            ]
        notes += [warning.text for warning in self.warnings]
        return board_html(self.board, self.topology, " ".join(notes), marks)


@dataclass(frozen=True)
class ConstraintAnalysis:
    """What Sapper found out about bare constraints. Cells go by their names, in order of first mention."""

    safe_cells: list[str]
    mine_cells: list[str]
    undecided_cells: list[str]
    probabilities: dict[str, float] | None
    other_probability: float | None  # of each cell that no constraint names
    method: Literal["exact", "sample"] | None
    standard_errors: dict[str, float] | None
    mine_range: MineRange | None
    layouts_log10: float | None
    layouts: int | None = field(repr=False)  # it can be too long for Python to print
    engines_used: list[str]
    warnings: list[Notice]
    elapsed_ms: float
