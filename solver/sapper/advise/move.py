"""Words the advised guess, with a reason that a player can follow."""

import numpy as np

from sapper.advise.effort import EFFORTS
from sapper.advise.guess import Basis, Guess, choose_guess, first_click
from sapper.advise.outcomes import outcomes_of
from sapper.advise.subgame import subgame_of
from sapper.cell import HIDDEN
from sapper.options import Options
from sapper.result import Move
from sapper.runtime.arrays import Floats
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position

ALMOST_SURE = 1 - 2**-53
"""The most that a guess's safety can be: however small its risk, it must not round up to a proof."""


def best_move(
    position: Position, known: Position, chances: Floats, exact: bool, options: Options, deadline: Deadline
) -> tuple[Move, Guess | None]:
    """For a position with an unproven cell to open and no safe one. `known` has its proven cells marked."""
    if position.untouched:
        cell = first_click(position.topology, position.mines, options.first_click)
        return Move(*position.cell(cell), 1.0, None, _first_click_reason(position, cell)), None
    guess = choose_guess(
        known, chances, EFFORTS[options.strategy] if exact else None, options.first_click, deadline
    )
    risks, risk = np.where((known.grid == HIDDEN) & known.listed, chances, np.inf), float(chances[guess.cell])
    win = guess.wins / guess.layouts if guess.basis is Basis.ENDGAME else None
    reason = _reason(known, chances, guess, exact, deadline)
    if risk > risks.min() + 0.0005:
        row, col = position.cell(int(risks.argmin()))
        safeties = f"{_percent(1 - risks.min())} against {_percent(1 - risk)}"
        reason = f"Row {row}, column {col} is safer ({safeties}), but {reason}"
    return Move(
        *position.cell(guess.cell), min(1 - risk, ALMOST_SURE), win, reason[0].upper() + reason[1:]
    ), guess


def _first_click_reason(position: Position, cell: int) -> str:
    if position.topology.name == "torus":
        return "The first click is always safe, and on a torus every cell is as good as any other."
    if cell == 0:
        return "The first click is always safe, and a corner is the likeliest cell to open an area."
    return "The first click always opens an area, and a little way in from a corner that area is of most use."


def _reason(known: Position, chances: Floats, guess: Guess, exact: bool, deadline: Deadline) -> str:
    played = f"best play from this cell wins {guess.wins:,} of the {guess.layouts:,} layouts"
    match guess.basis:
        case Basis.ENDGAME:
            return f"{played} that remain, and no other cell wins more."
        case Basis.SEALED_REGION:
            return f"nothing elsewhere can help this area, so it needs a guess anyway; {played} it has."
        case Basis.FIFTY_FIFTY:
            return (
                "no number can ever tell this cell from its partner, so the risk is owed anyway; take it now."
            )
        case Basis.SEARCH:
            progress = _progress(known, chances, guess.cell, deadline)
            return f"looking ahead, this cell gives the best chance to win{progress}."
    which = "no cell" if known.listed.all() else "no cell in plain sight"
    return f"{which} is less likely to be a mine." if exact else f"{which} has a lower estimated risk."


def _progress(known: Position, chances: Floats, cell: int, deadline: Deadline) -> str:
    game = subgame_of(known)
    found = outcomes_of(game.system, chances[game.cells], int(game.cells.searchsorted(cell)), deadline)
    if not found:
        return ""
    if found.progress < 0.005:
        return ": it leaves the best next guess"
    shown = 1 if found.progress == 1 else min(found.progress, 0.99)
    return f": if it is safe, its number proves another cell safe {shown:.0%} of the time"


def _percent(chance: float) -> str:
    return f"{min(max(chance, 0.001), 0.999):.1%}"
