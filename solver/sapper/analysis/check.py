"""Enforces the promise: every answer is held against the solution before it leaves the library."""

from collections.abc import Iterator, Sequence

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.errors import FalseProofError
from sapper.result import Analysis, Candidate, Move
from sapper.runtime.arrays import Mask
from sapper.solve.solution import Solution, certain
from sapper.system.position import Position

Claim = tuple[str, Sequence[tuple[int, int]], set[int]]
"""What a part of an answer is called, the cells that it speaks of, and the values that allow what it says."""

_UNLISTED = -2


def check_answer(result: Analysis, position: Position, solution: Solution, covered: Mask) -> None:
    """Raises FalseProofError if the answer says of a cell what was not proven, or names one not `covered`."""
    values = np.where(covered, solution.value, _UNLISTED)
    value_of = position.crop(values).item
    for part, cells, allowed in _claims(result, position):
        if cells and (
            not allowed.issuperset(map(value_of, cells))
            or (any(position.margins) and min(map(min, cells)) < 0)
        ):
            raise FalseProofError(f"{part} and the proof disagree.")
    if solution.chances is not None and np.count_nonzero((certain(solution.chances) != values) & covered):
        raise FalseProofError("The probabilities and the proof disagree.")


def _claims(result: Analysis, position: Position) -> Iterator[Claim]:
    safe, mine, unproven = {BLANK}, {MINE}, {HIDDEN}
    yield "The safe cells", result.safe_cells + result.wrong_flags, safe
    yield "The mines", result.mine_cells, mine
    for step in result.explanations:
        yield "A step", step.safe_cells, safe
        yield "A step", step.mine_cells, mine
    opened = [(row, col) for action, row, col in result.actions if action != "flag"]
    yield "An action", opened, unproven if result.status == "guess" else safe
    yield "An action", [(row, col) for action, row, col in result.actions if action == "flag"], mine
    moves: list[Move | Candidate] = [*filter(None, [result.best_move]), *result.candidates]
    for move in moves:
        if move.safety == 1:  # only the rule of the first click makes an unproven cell safe
            allowed = safe | unproven if not result.safe_cells and position.untouched else safe
        else:
            allowed = mine if move.safety == 0 else unproven
        yield "A move", [(move.row, move.col)], allowed
    for candidate in result.candidates:
        if candidate.verdict in ("safe", "blunder"):
            yield "A verdict", [(candidate.row, candidate.col)], safe if candidate.verdict == "safe" else mine
