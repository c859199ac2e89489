"""Enforces the promise: every answer is held against the solution before it leaves the library."""

from collections.abc import Iterable, Iterator

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.errors import FalseProofError
from sapper.result import Analysis, Candidate, Move
from sapper.solve import Solution
from sapper.system.position import Position

Claim = tuple[str, Iterable[tuple[int, int]], tuple[int, ...]]
"""What a part of an answer is called, the cells that it speaks of, and the values that allow what it says."""

_UNLISTED = -2


def check_answer(result: Analysis, position: Position, solution: Solution) -> None:
    """Raises FalseProofError if the answer says of any cell what was not proven."""
    covered = position.listed & ((position.grid == HIDDEN) | (position.grid == MINE))
    values = position.crop(np.where(covered, solution.value, _UNLISTED)).tolist()
    for part, cells, allowed in _claims(result, position):
        for row, col in cells:
            if not (0 <= row < result.height and 0 <= col < result.width) or values[row][col] not in allowed:
                raise FalseProofError(f"{part} and the proof disagree about row {row}, column {col}.")
    if (chances := solution.chances) is not None:
        proven = np.where(chances == 0, BLANK, np.where(chances == 1, MINE, HIDDEN))
        if ((proven != solution.value) & covered).any():
            raise FalseProofError("The probabilities and the proof disagree.")


def _claims(result: Analysis, position: Position) -> Iterator[Claim]:
    safe, mine, unproven = (BLANK,), (MINE,), (HIDDEN,)
    yield "The safe cells", result.safe_cells + result.wrong_flags, safe
    yield "The mines", result.mine_cells, mine
    for step in result.explanations:
        yield "A step", step.safe_cells, safe
        yield "A step", step.mine_cells, mine
    opens = [(row, col) for action, row, col in result.actions if action != "flag"]
    yield "An action", opens, unproven if result.status == "guess" else safe
    yield "An action", [(row, col) for action, row, col in result.actions if action == "flag"], mine
    moves: list[Move | Candidate] = [*filter(None, [result.best_move]), *result.candidates]
    for move in moves:
        if move.safety == 1:  # only the rule of the first click makes an unproven cell safe
            allowed = safe + unproven if position.untouched else safe
        else:
            allowed = mine if move.safety == 0 else unproven
        yield "A move", [(move.row, move.col)], allowed
    for candidate in result.candidates:
        if candidate.verdict in ("safe", "blunder"):
            yield "A verdict", [(candidate.row, candidate.col)], safe if candidate.verdict == "safe" else mine
