"""Proofs as steps that a player can check by eye."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from sapper.cell import MINE
from sapper.explain.agenda import OutOfTimeError
from sapper.explain.hint import hint
from sapper.explain.knowledge import Deduction, Knowledge
from sapper.explain.reasoner import Reasoner
from sapper.result import Step
from sapper.runtime.arrays import Grid
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position

__all__ = ["explain"]


def explain(
    position: Position, proven: Grid, mode: Literal["all", "next"], deadline: Deadline
) -> tuple[list[Step], bool]:
    """The steps to cells that the solution's values have `proven`, and whether they were finished in time."""
    deductions: list[Deduction] = []
    try:
        if mode == "next":
            known = replace(
                position, grid=np.where(position.flagged & (proven == MINE), proven, position.grid)
            )
            deductions, finished = hint(lambda: Knowledge(known, proven), deadline), True
        else:
            knowledge = Knowledge(position, proven)
            deductions.extend(Reasoner(knowledge, deadline).steps())
            finished = not knowledge.targets
    except OutOfTimeError:
        finished = False
    return list(_steps(position, deductions)), finished


def _steps(position: Position, deductions: list[Deduction]) -> Iterator[Step]:
    decided_by: dict[int, int] = {}
    for index, deduction in enumerate(deductions):
        uses_total = deduction.rule == "mine_count"
        near = (cell for clue in deduction.clues for cell in position.topology.around(clue.at))
        yield Step(
            rule=deduction.rule,
            pattern=deduction.pattern,
            clues=sorted(position.cell(clue.at) for clue in deduction.clues),
            uses_total=uses_total,
            safe_cells=list(map(position.cell, sorted(deduction.safe))),
            mine_cells=list(map(position.cell, sorted(deduction.mines))),
            text=deduction.text,
            after=list(range(index))
            if uses_total
            else sorted({decided_by[c] for c in near if c in decided_by}),
        )
        decided_by |= dict.fromkeys(deduction.safe | deduction.mines, index)
