"""Ranks moves, each with its verdict and what it is worth."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sapper.advise.effort import EFFORTS
from sapper.advise.guess import Guess, can_search
from sapper.advise.move import ALMOST_SURE
from sapper.advise.outcomes import outcomes_of
from sapper.advise.prospects import Prospects
from sapper.advise.subgame import subgame_of
from sapper.cell import BLANK, HIDDEN, MINE
from sapper.errors import InvalidRequestError
from sapper.options import Options
from sapper.result import Candidate, Move, MoveVerdict
from sapper.runtime.deadline import Deadline
from sapper.solve import Solution
from sapper.system.position import Position


def verdict_on(untouched: bool, sure_safe: bool, sure_mine: bool, any_safe: bool) -> MoveVerdict:
    """The verdict on opening some cells, given what is proven of them and whether any cell is proven safe."""
    if sure_mine:
        return "blunder"
    if untouched or sure_safe:
        return "first_click" if untouched else "safe"
    return "needless_guess" if any_safe else "forced_guess"


def considered(position: Position, options: Options) -> list[int]:
    """The cells of `consider`, less the uncertain ones. Raises InvalidRequestError for one that is open."""
    cells = [position.index(cell, "consider") for cell in options.consider or ()]
    for cell in cells:
        if position.grid[cell] not in (HIDDEN, MINE):
            row, col = place = position.cell(cell)
            raise InvalidRequestError(f"consider: row {row}, column {col} is already open.", [place])
    return [cell for cell in cells if position.listed[cell]]


def rank(
    position: Position,
    solution: Solution,
    move: Move | None,
    guess: Guess | None,
    options: Options,
    deadline: Deadline,
) -> list[Candidate]:
    """The best `options.candidates` moves and the cells of `options.consider`, best first."""
    value, chances = solution.value, solution.chances
    known = replace(position, grid=np.where(value == MINE, value, position.grid))
    playable = (known.grid == HIDDEN) & known.listed & ((value == BLANK) | (chances is not None))
    risks = np.where(value == BLANK, 0.0, 1.0) if chances is None else chances
    advised = [position.index((move.row, move.col))] if move else []
    by_risk = np.flatnonzero(playable)[np.argsort(risks[playable], kind="stable")]
    cells, asked = [*advised, *by_risk[: options.candidates].tolist()], considered(position, options)

    wins: dict[int, tuple[float | None, bool]] = {}
    # After a promised opening, the layouts are not those that were counted.
    countable = (
        solution.method == "exact"
        and can_search(known)
        and not (position.untouched and options.first_click == "opening")
    )
    if countable and playable.any() and (effort := EFFORTS[options.strategy]):
        with deadline.stop_flag() as stop:
            prospects = Prospects(known, guess, effort, stop)
            cells += prospects.promising() if options.candidates else []
            for cell in dict.fromkeys((*asked, *cells)):
                if playable[cell] and not stop[0]:
                    win, exact = prospects.after([cell])
                    wins[cell] = (win / (1 - risks[cell]) if win and position.untouched else win), exact

    def merit(cell: int) -> tuple[bool, bool, float, float, int]:
        return (
            cell not in advised,
            risks[cell] > 0,
            -round(wins.get(cell, (0,))[0] or 0, 12),
            risks[cell],
            cell,
        )

    chosen = sorted({*sorted(set(cells), key=merit)[: options.candidates], *asked}, key=merit)
    shown = {cell: (win if exact or prospects.fitted else None, exact) for cell, (win, exact) in wins.items()}
    return _described(position, known if countable else None, solution, chosen, shown, deadline)


def _described(
    position: Position,
    known: Position | None,
    solution: Solution,
    cells: Sequence[int],
    wins: dict[int, tuple[float | None, bool]],
    deadline: Deadline,
) -> list[Candidate]:
    value, chances, game = solution.value, solution.chances, known and subgame_of(known)
    any_safe = bool(((position.grid == HIDDEN) & position.listed & (value == BLANK)).any())
    candidates = []
    for cell in cells:
        verdict = verdict_on(position.untouched, value[cell] == BLANK, value[cell] == MINE, any_safe)
        safety = None if chances is None else min(1 - float(chances[cell]), ALMOST_SURE)
        safety = {"first_click": 1.0, "safe": 1.0, "blunder": 0.0}.get(verdict, safety)
        win, exact = (0.0, True) if verdict == "blunder" else wins.get(cell, (None, False))
        found = None
        if game and chances is not None and verdict != "blunder":
            found = outcomes_of(
                game.system, chances[game.cells], int(game.cells.searchsorted(cell)), deadline
            )
        progress, dead = found or (None, None)
        win = None if win is None else min(float(win), 1.0)
        candidates.append(Candidate(*position.cell(cell), safety, verdict, win, exact, progress, dead))
    return candidates
