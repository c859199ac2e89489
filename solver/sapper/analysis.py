"""The one pipeline that every front end calls: read, prove, count, advise, explain."""

from typing import Any

import numpy as np

from sapper.advise import best_move
from sapper.blame import inconsistency
from sapper.board import Board, BoardSource, read_board
from sapper.cell import BLANK, FLAG, HIDDEN, MINE, Cell
from sapper.count import NoLayoutError
from sapper.explain import explain
from sapper.options import Options, validated
from sapper.position import Position, walled
from sapper.result import Action, Analysis, CellValues, Move, Notice, Status, Step
from sapper.runtime.arrays import Floats, Mask
from sapper.runtime.deadline import Deadline
from sapper.solve import Solution, solve

_NO_TOTAL = Notice(
    "no_total",
    "Without mines, mines_left or density there are no probabilities, and proofs use the clues alone.",
)
_UNEXPLAINED = Notice(
    "unexplained",
    "Time ran out before the explanation was finished. A longer time_limit may give more steps.",
)


def analyze(board: BoardSource, **options: Any) -> Analysis:
    """Prove which cells are safe or mined, find each cell's chance of a mine, and advise a move.

    The options are the fields of `POST /analyze`, such as `mines=99`. Raises a SapperError.
    """
    chosen = validated(Options, options)
    deadline = Deadline(chosen.time_limit)
    return run(read_board(board, chosen.legend), chosen, deadline)


def run(board: Board, options: Options, deadline: Deadline) -> Analysis:
    """`analyze`, for a front end that has read the board and started the clock."""
    position = Position.from_board(board, options)
    flagged = walled(board.grid, position.margin).ravel() == FLAG
    try:
        solution = solve(position, options, deadline if options.explain == "none" else deadline.share(0.7))
    except NoLayoutError:
        raise inconsistency(position, flagged & (position.grid == MINE), deadline) from None

    hidden = position.grid == HIDDEN
    safe, mined = hidden & (solution.proven == BLANK), hidden & (solution.proven == MINE)
    safe_cells, undecided = position.cells(safe), position.cells(solution.undecided)
    wrong_flags = position.cells(safe & flagged)
    status = _status(position, solution, bool(safe_cells), bool(undecided))
    steps, unexplained = _explanations(position, solution, flagged, options, deadline)
    move = _move(position, solution, safe_cells, options, deadline)
    to_open = [Cell(move.row, move.col)] if move and status == "guess" else safe_cells
    actions = [Action("unflag", *cell) for cell in to_open if board.rows[cell.row][cell.col] == "F"]
    actions += [Action("open", *cell) for cell in to_open]
    actions += [Action("flag", *cell) for cell in position.cells(mined & ~flagged)]
    covered = hidden | (position.grid == MINE)
    return Analysis(
        width=board.width,
        height=board.height,
        mines=position.mines,
        board=list(board.rows),
        status=status,
        actions=actions,
        safe_cells=safe_cells,
        mine_cells=position.cells(mined),
        wrong_flags=wrong_flags,
        undecided_cells=undecided,
        mine_range=solution.mine_range,
        probabilities=_by_row(position, solution.chances, covered),
        method=solution.method,
        standard_errors=_by_row(position, solution.errors, covered),
        layouts_log10=solution.layouts_log10,
        layouts=solution.layouts,
        best_move=move,
        explanations=steps,
        engines_used=solution.engines,
        warnings=[*board.warnings, *_warnings(solution, len(undecided)), *unexplained],
        elapsed_ms=deadline.elapsed * 1000,
    )


def _status(position: Position, solution: Solution, any_safe: bool, any_undecided: bool) -> Status:
    if any_safe:
        return "safe_move"
    if not (position.crop(solution.proven) == HIDDEN).any():
        return "won"
    if any_undecided:
        return "undecided"
    return "needs_total" if solution.chances is None else "guess"


def _move(
    position: Position, solution: Solution, safe: list[Cell], options: Options, deadline: Deadline
) -> Move | None:
    if safe:
        return Move(*safe[0], 1.0, None, "This cell is proven safe.")
    if solution.chances is None:
        return None
    exact = solution.method == "exact"
    return best_move(position, solution.proven, solution.chances, exact, options, deadline)


def _explanations(
    position: Position, solution: Solution, flagged: Mask, options: Options, deadline: Deadline
) -> tuple[list[Step], list[Notice]]:
    if options.explain == "none":
        return [], []
    steps, finished = explain(position, solution.proven, flagged, options.explain, deadline.share(0.8))
    return steps, [] if finished else [_UNEXPLAINED]


def _warnings(solution: Solution, undecided: int) -> list[Notice]:
    warnings = [_NO_TOTAL] if solution.chances is None else []
    if undecided:
        text = f"Time ran out on {undecided:,} of the cells. A longer time_limit may prove more."
        warnings.append(Notice("undecided", text))
    return warnings + solution.warnings


def _by_row(position: Position, values: Floats | None, covered: Mask) -> CellValues | None:
    if values is None:
        return None
    rows: CellValues = position.crop(np.where(covered, values, None)).tolist()  # type: ignore[call-overload]
    return rows
