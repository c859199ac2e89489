"""Proofs as steps that a player can check by eye."""

from dataclasses import replace
from typing import Literal

from sapper.cell import MINE
from sapper.explain.agenda import OutOfTimeError
from sapper.explain.hint import hint
from sapper.explain.knowledge import Deduction, Knowledge
from sapper.explain.reasoner import Reasoner
from sapper.position import Position
from sapper.result import Step
from sapper.runtime.arrays import Grid, Mask
from sapper.runtime.deadline import Deadline

__all__ = ["explain"]


def explain(
    position: Position, proven: Grid, flagged: Mask, mode: Literal["all", "next"], deadline: Deadline
) -> tuple[list[Step], bool]:
    """The steps, and whether they were finished in time.

    `proven` is the position's grid with safe cells made BLANK and mines MINE; no step lists another cell.
    """
    steps: list[Step] = []
    try:
        if mode == "next":
            grid = position.grid.copy()
            grid[flagged & (proven == MINE)] = MINE
            chain = hint(lambda: Knowledge(replace(position, grid=grid), proven), deadline)
            return [_step(position, deduction) for deduction in chain], True
        knowledge = Knowledge(position, proven)
        for deduction in Reasoner(knowledge, deadline).steps():
            steps.append(_step(position, deduction))
    except OutOfTimeError:
        return steps, False
    return steps, not knowledge.targets


def _step(position: Position, deduction: Deduction) -> Step:
    return Step(
        rule=deduction.rule,
        pattern=deduction.pattern,
        clues=sorted(position.cell(clue.at) for clue in deduction.clues),
        uses_total=deduction.rule == "mine_count",
        safe_cells=list(map(position.cell, sorted(deduction.safe))),
        mine_cells=list(map(position.cell, sorted(deduction.mines))),
        text=deduction.text,
    )
