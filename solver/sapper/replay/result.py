"""What a review returns. The fields are those of the HTTP response."""

from dataclasses import dataclass, field
from typing import Literal

from sapper.cell import Cell
from sapper.game.game import GameAction
from sapper.options import TopologyName
from sapper.result import MoveVerdict, Notice

Outcome = Literal["won", "lost", "unfinished"]
Loss = Literal["blunder", "needless_guess", "poor_guess", "bad_luck"]


@dataclass(frozen=True)
class BestMove:
    row: int
    col: int
    safety: float


@dataclass(frozen=True)
class ReviewedMove:
    """A move that changed the board. The fields after `opened` are for one that opens cells.

    `win_chance` is that of best play from before the move, and `cost` the part of it that was given up.
    """

    action: GameAction
    row: int
    col: int
    time: float | None
    opened: list[Cell] = field(repr=False)
    verdict: MoveVerdict | None = None
    safety: float | None = None
    best_move: BestMove | None = None
    cost: float | None = None
    win_chance: float | None = None
    exact: bool = False
    mistake: bool = False

    @property
    def is_risky(self) -> bool:
        return self.verdict in ("forced_guess", "needless_guess", "blunder")


@dataclass(frozen=True)
class Review:
    """A whole game, with each move judged."""

    width: int
    height: int
    mines: int
    topology: TopologyName
    layout: list[str] = field(repr=False)
    player: str | None
    program: str | None
    result: Outcome
    seconds: float | None
    bbbv: int
    bbbv_solved: int
    bbbv_per_second: float | None
    clicks: int
    ioe: float | None
    luck: float | None
    loss: Loss | None
    summary: str
    moves: list[ReviewedMove] = field(repr=False)
    warnings: list[Notice]

    def board_before(self, index: int) -> list[str]:
        """What the player saw before `moves[index]`, or at the end for `len(moves)`, in canonical symbols."""
        rows = [["."] * self.width for _ in range(self.height)]
        for move in self.moves[:index]:
            if move.action in ("flag", "unflag"):
                rows[move.row][move.col] = "F" if move.action == "flag" else "."
            for row, col in move.opened:
                rows[row][col] = self.layout[row][col]
        return ["".join(row) for row in rows]

    def _repr_html_(self) -> str:
        from sapper.replay.notebook import draw  # which imports this module

        return draw(self)
