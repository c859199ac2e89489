"""The advised guess, with a reason that a player can follow."""

from dataclasses import replace

import numpy as np

from sapper.advise.effort import EFFORTS
from sapper.advise.guess import Ground, Guess, choose_guess, first_click
from sapper.cell import HIDDEN
from sapper.options import Options
from sapper.position import Position
from sapper.result import Move
from sapper.runtime.arrays import Floats, Grid
from sapper.runtime.deadline import Deadline

_FIRST_CLICK = {
    False: "The first click is always safe, and a corner is the likeliest cell to open an area.",
    True: "The first click always opens an area, and a little way in from a corner that area is of most use.",
}


def best_move(
    position: Position, proven: Grid, chances: Floats, exact: bool, options: Options, deadline: Deadline
) -> Move | None:
    """For a position in which no cell is proven safe. None if all are proven mines."""
    risks = position.crop(np.where(proven == HIDDEN, chances, np.inf))
    if risks.min() == np.inf:
        return None
    if (position.crop(position.grid) == HIDDEN).all() and not options.open_edges:
        row, col = first_click(risks.shape[1], risks.shape[0], position.mines, options.first_click)
        return Move(row, col, 1.0, None, _FIRST_CLICK[(row, col) != (0, 0)])
    effort = EFFORTS[options.strategy] if exact else None
    guess = choose_guess(replace(position, grid=proven), chances, effort, deadline)
    risk = float(chances[guess.cell])
    win = guess.wins / guess.layouts if guess.ground is Ground.ENDGAME else None
    reason = _reason(guess, exact)
    if risk > risks.min() + 0.0005:
        row, col = divmod(int(risks.argmin()), risks.shape[1])
        safest = (
            f"Row {row}, column {col} is safer ({_percent(1 - risks.min())} against {_percent(1 - risk)})"
        )
        reason = f"{safest}, but {reason}"
    # However small the risk, a guess must not round up to the safety of a proof.
    return Move(*position.cell(guess.cell), min(1 - risk, 1 - 2**-53), win, reason[0].upper() + reason[1:])


def _reason(guess: Guess, exact: bool) -> str:
    played = f"best play from this cell wins {guess.wins:,} of the {guess.layouts:,} layouts"
    match guess.ground:
        case Ground.ENDGAME:
            return f"{played} that remain, and no other cell wins more."
        case Ground.SEALED:
            return f"nothing elsewhere can help this area, so it needs a guess anyway; {played} it has."
        case Ground.COIN:
            return (
                "no number can ever tell this cell from its partner, so the risk is owed anyway; take it now."
            )
        case Ground.SEARCH if guess.progress >= 0.005:
            return (
                "looking ahead, this cell gives the best chance to win: "
                f"if it is safe, its number proves another cell safe {guess.progress:.0%} of the time."
            )
        case Ground.SEARCH:
            return "looking ahead, this cell gives the best chance to win: it leaves the best next guess."
    return "no cell is less likely to be a mine." if exact else "no cell has a lower estimated risk."


def _percent(chance: float) -> str:
    return f"{min(max(chance, 0.001), 0.999):.1%}"
