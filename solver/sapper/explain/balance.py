"""Telling a core as a difference of sums: what one group of clues needs, less what the others need."""

from collections import Counter
from itertools import product
from typing import NamedTuple

from sapper.explain.knowledge import Cells, Clue
from sapper.explain.words import LONGEST_LIST, Words, capital, summed


class Balance(NamedTuple):
    """`mines` touch one more of `heavy` than of `light`, and just make up the difference in their needs.

    That leaves no room for a mine in `safe`, which touch more of `light`. All other cells cancel.
    """

    heavy: list[Clue]
    light: list[Clue]
    mines: Cells
    safe: Cells


def weigh(clues: list[Clue], cell: int) -> Balance | None:
    """A split of all the clues that decides the cell, if there is one."""
    if len(clues) > LONGEST_LIST:
        return None
    for signs in product((1, -1), repeat=len(clues)):
        signed = list(zip(signs, clues, strict=True))
        difference = sum(sign * clue.need for sign, clue in signed)
        if difference < 0 or not sum(sign for sign, clue in signed if cell in clue.cells):
            continue
        weights = Counter[int]()
        for sign, clue in signed:
            (weights.update if sign > 0 else weights.subtract)(clue.cells)
        mines = frozenset(+weights)
        if len(mines) == difference and max(weights.values()) <= 1:
            heavy, light = (sorted(clue for sign, clue in signed if sign == side) for side in (1, -1))
            return Balance(heavy, light, mines, frozenset(-weights))
    return None


def tell(balance: Balance, safe: Cells, mines: Cells, words: Words) -> str:
    first, second = _demand(balance.heavy, words), _demand(balance.light, words)
    if count := len(balance.mines):
        reason = (
            f"Only {words.cells(balance.mines)} {'touches' if count == 1 else 'touch'} more of the first "
            f"group than of the second, just enough for the difference of {count}"
        )
    else:
        reason = "No cell touches more of the first group than of the second"
    if safe:
        reason += ", so no mine can touch more of the second"
    return f"{capital(first)}; {second}. {reason}: {words.verdict(safe, mines)}."


def _demand(clues: list[Clue], words: Words) -> str:
    verb = "needs" if len(clues) == 1 else "need"
    return f"{words.clues(clues)} still {verb} {summed([clue.need for clue in clues])}"
