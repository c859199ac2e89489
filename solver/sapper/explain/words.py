"""Makes the phrases that the texts of all rules share. A cell is written (row, column), counted from 0."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from sapper.explain.knowledge import Cells, Clue
from sapper.system.position import Position

LONGEST_LIST = 8
"""More cells or clues than this are counted and not named."""


def listing(items: Iterable[str], joint: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joint} {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capital(text: str) -> str:
    return text[0].upper() + text[1:]


def needs(clue: Clue) -> str:
    return "needs " + counted(clue.need, "mine" if clue.need == clue.number else "more mine")


class Words:
    """Names the cells and clues of a position."""

    def __init__(self, position: Position) -> None:
        self._position = position

    def cell(self, index: int) -> str:
        row, col = self._position.cell(index)
        return f"({row}, {col})" if self._position.listed[index] else f"the unseen ({row}, {col})"

    def cells(self, indices: Iterable[int], joint: str = "and") -> str:
        return listing(map(self.cell, sorted(indices)), joint)

    def clue(self, clue: Clue) -> str:
        return f"the {clue.number} at {self.cell(clue.at)}"

    def reduced(self, clue: Clue) -> str:
        """The clue, with what it still needs if known mines have lowered that."""
        return self.clue(clue) + (f" (needs {clue.need} more)" if clue.need < clue.number else "")

    def clues(self, clues: Sequence[Clue]) -> str:
        if len(clues) > LONGEST_LIST:
            return f"these {len(clues)} numbers"
        return listing(map(self.clue, sorted(clues)))

    def are(self, cells: Collection[int], mine: bool) -> str:
        return f"{self.cells(cells)} {'is' if len(cells) == 1 else 'are'} {state(len(cells), mine)}"

    def verdict(self, safe: Cells, mines: Cells) -> str:
        parts = [self.are(cells, mine) for cells, mine in ((mines, True), (safe, False)) if cells]
        return (", and " if len(mines) > 1 else " and ").join(parts)


def state(count: int, mine: bool) -> str:
    return "safe" if not mine else "a mine" if count == 1 else "mines"


def summed(terms: Sequence[int]) -> str:
    if len(terms) == 1:
        return str(terms[0])
    if len(terms) <= LONGEST_LIST:
        return f"{' + '.join(map(str, terms))} = {sum(terms)}"
    kinds = sorted(Counter(terms).items())
    products = [str(term) if copies == 1 else f"{copies} x {term}" for term, copies in kinds]
    return f"{' + '.join(products)} = {sum(terms)}"
