"""Turns proven cells into steps that a player can check by eye."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from sapper.board import Board
from sapper.cell import BLANK, HIDDEN, MINE, Cell
from sapper.errors import InvalidRequestError, TooHardError
from sapper.explain.hint import hint
from sapper.explain.knowledge import Deduction, Knowledge
from sapper.explain.reasoner import Reasoner
from sapper.explain.worklist import OutOfTimeError
from sapper.options import Options
from sapper.result import Analysis, Move, Step
from sapper.runtime.arrays import Grid
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position

__all__ = ["explain", "explain_cell"]


def explain(
    position: Position, proven: Grid, mode: Literal["all", "next"], deadline: Deadline
) -> tuple[list[Step], bool]:
    """The steps to cells that the solution's values have `proven`, and whether they were finished in time."""
    deductions: list[Deduction] = []
    try:
        if mode == "next":
            deductions, finished = _hint(position, proven, deadline), True
        else:
            knowledge = Knowledge(position, proven)
            deductions.extend(Reasoner(knowledge, deadline).steps())
            finished = not knowledge.targets
    except OutOfTimeError:
        finished = False
    return list(_steps(position, deductions)), finished


def explain_cell(
    board: Board, options: Options, result: Analysis, cell: Cell, deadline: Deadline
) -> Analysis:
    """The board's analysis, with the steps to one proven cell as its only explanations and advice."""
    position = Position.from_board(board, options)
    goal, proven = position.index(cell, "proof"), position.grid.copy()
    for cells, value in ((result.safe_cells, BLANK), (result.mine_cells, MINE)):
        if cells:
            position.crop(proven)[tuple(zip(*cells, strict=True))] = value
    if position.grid[goal] != HIDDEN or proven[goal] == HIDDEN:
        fault = "not proven safe or a mine" if proven[goal] == HIDDEN else "open, or given as a mine"
        raise InvalidRequestError(f"proof: row {cell.row}, column {cell.col} is {fault}.", [cell])
    try:
        steps = list(_steps(position, _hint(position, proven, deadline, goal)))
    except OutOfTimeError:
        steps = []
    if not steps:
        raise TooHardError("Time ran out before the cell's steps were found. Try a longer time limit.")
    move = Move(*cell, 1.0, None, "This cell is proven safe.") if proven[goal] == BLANK else None
    return replace(result, explanations=steps, best_move=move)


def _hint(position: Position, proven: Grid, deadline: Deadline, goal: int | None = None) -> list[Deduction]:
    """Flags on proven mines are taken as given."""
    given = position.flagged & (proven == MINE)
    if goal is not None:
        given[goal] = False
    known = replace(position, grid=np.where(given, proven, position.grid))
    return hint(Knowledge(known, proven), deadline, goal)


def _steps(position: Position, deductions: list[Deduction]) -> Iterator[Step]:
    decided_by: dict[int, int] = {}
    for index, deduction in enumerate(deductions):
        uses_total = deduction.rule == "mine_count"
        near = (cell for clue in deduction.clues for cell in position.topology.around(clue.at))
        yield Step(
            rule=deduction.rule,
            pattern=deduction.pattern,
            clues=sorted({position.cell(clue.at) for clue in deduction.clues}),
            uses_total=uses_total,
            safe_cells=list(map(position.cell, sorted(deduction.safe))),
            mine_cells=list(map(position.cell, sorted(deduction.mines))),
            text=deduction.text,
            after=list(range(index))
            if uses_total
            else sorted({decided_by[c] for c in near if c in decided_by}),
        )
        decided_by |= dict.fromkeys(deduction.cells, index)
