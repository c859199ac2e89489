"""Judges a move that was made, from the numbers that were shown then."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.guess import choose_guess, first_click
from sapper.advise.move import ALMOST_SURE
from sapper.advise.outcomes import count
from sapper.advise.prospects import Prospects
from sapper.advise.ranking import verdict_on
from sapper.cell import BLANK, HIDDEN, MINE
from sapper.count import TooWideError
from sapper.result import MoveVerdict
from sapper.runtime.arrays import Mask
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position
from sapper.system.propagate import reduced
from sapper.system.system import NoLayoutError, System


class Judgement(NamedTuple):
    """The last five are there only if an effort was given. Cells go by their numbers on the board."""

    verdict: MoveVerdict
    safety: float  # the chance that all the move's cells are safe
    safe: Mask  # the hidden cells that were proven safe
    best_cell: int | None = None  # the move's own first cell, if the move was safe
    best_safety: float | None = None
    cost: float | None = None  # the chance of a win that was given up; None if the search did not fit
    win_chance: float | None = None  # before the move, with best play; None if there is no estimate
    exact: bool = False  # whether `cost` and `win_chance` are exact


def judge_move(
    position: Position, cells: Sequence[int], effort: Effort | None, deadline: Deadline
) -> Judgement:
    """For opening `cells` at once in a position that has a total. Raises NoLayoutError or TooWideError."""
    if deadline.expired:
        raise TooWideError
    if not (counted := count(position.system, deadline)):
        raise NoLayoutError
    (chances, log_layouts), untouched = counted, position.untouched
    safe, risky = (position.grid == HIDDEN) & (chances == 0), [cell for cell in cells if chances[cell] > 0]
    safety = 1.0 if untouched or not risky else 1 - float(chances[risky[0]])
    if len(risky) > 1 and not untouched:
        safety = math.exp(_log_layouts_if_safe(position.system, risky, deadline) - log_layouts)
    verdict = verdict_on(untouched, not risky, safety == 0, bool(safe.any()))
    judgement = Judgement(
        verdict, safety if verdict in ("first_click", "safe") else min(safety, ALMOST_SURE), safe
    )
    if not effort:
        return judgement

    known = replace(position, grid=np.where(chances == 1, np.int8(MINE), position.grid))
    guess = None if untouched or safe.any() else choose_guess(known, chances, effort, "safe", deadline)
    if guess:
        best, best_safety = guess.cell, min(1 - float(chances[guess.cell]), ALMOST_SURE)
    elif untouched:
        best, best_safety = first_click(position.topology, position.mines, "safe"), 1.0
    else:
        best, best_safety = int(safe.argmax()) if risky else cells[0], 1.0
    with deadline.stop_flag() as stop:
        prospects = Prospects(known, guess, effort, stop)
        top, (win, exact) = prospects.best, (0.0, prospects.exact) if safety == 0 else prospects.after(cells)
    if win and not exact and len(risky) > 1:
        win *= safety / (1 - chances[risky].max())
    cost = None if top is None or win is None else max(0.0, float(top - win))
    if top and untouched:  # the first click's risk is waived
        top, exact = min(1.0, top / (1 - float(chances[best]))), False
    cost = 0.0 if untouched or not risky else cost
    shown = top if prospects.exact or prospects.fitted else None
    return judgement._replace(
        best_cell=best, best_safety=best_safety, cost=cost, win_chance=shown, exact=exact
    )


def _log_layouts_if_safe(system: System, cells: list[int], deadline: Deadline) -> float:
    facts = system.value.copy()
    facts[cells] = BLANK
    try:
        counted = count(reduced(system, facts), deadline)
    except NoLayoutError:
        return -math.inf
    return counted[1] if counted else -math.inf
