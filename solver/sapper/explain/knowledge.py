"""Holds what a player knows part of the way through a proof: the cells decided, and what each clue needs."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.errors import FalseProofError
from sapper.prove.cores import CoreFinder
from sapper.result import Rule
from sapper.runtime.arrays import Grid
from sapper.runtime.deadline import Deadline
from sapper.runtime.table import list_at, row_sums
from sapper.system.components import live_uses, outward
from sapper.system.formula import Cardinality
from sapper.system.position import Position

Cells = frozenset[int]
NONE: Cells = frozenset()


class Clue(NamedTuple):
    """The `number` shown `at` a cell, which still needs `need` mines among the undecided `cells`."""

    at: int
    number: int
    need: int
    cells: Cells

    @property
    def safe_count(self) -> int:
        """How many of its cells are safe."""
        return len(self.cells) - self.need


class Assumption(NamedTuple):
    """A cell taken to be a mine, or to be safe, in order to show that it is not."""

    cell: int
    mine: bool


@dataclass(frozen=True)
class Deduction:
    """A step, with its cells as indices into the position's grid."""

    rule: Rule
    clues: tuple[Clue, ...]
    safe: Cells
    mines: Cells
    text: str
    pattern: str | None = None

    @classmethod
    def of(cls, rule: Rule, clues: Iterable[Clue], cells: Cells, mine: bool, text: str) -> "Deduction":
        """A step whose cells are all mines, or all safe."""
        return cls(rule, tuple(clues), NONE if mine else cells, cells if mine else NONE, text)

    @property
    def cells(self) -> Cells:
        return self.safe | self.mines


class Knowledge:
    """The position with the cells of earlier steps filled in. `targets` are the cells left to explain.

    Clues are read on demand, so the cost follows the size of the proof and not that of the board.
    """

    def __init__(self, position: Position, proven: Grid) -> None:
        self.position, self._system = position, position.system
        self.value: list[int] = self._system.value.tolist()
        targets = np.flatnonzero(position.listed & (position.grid == HIDDEN) & (proven != HIDDEN))
        self.targets: dict[int, bool] = dict(
            zip(targets.tolist(), (proven[targets] == MINE).tolist(), strict=True)
        )
        self.left_cells_out = False  # whether some step has forced a cell that it may not list
        self._clues: dict[int, Clue] = {}
        self._touching: dict[int, list[int]] = {}

    def clue(self, at: int) -> Clue:
        if at not in self._clues:
            value, scope, number = self.value, self.scope(at), self.position.grid.item(at)
            need = number - [value[cell] for cell in scope].count(MINE)
            self._clues[at] = Clue(at, number, need, frozenset([c for c in scope if value[c] == HIDDEN]))
        return self._clues[at]

    def scope(self, at: int) -> list[int]:
        """The cells that a clue counts, decided or not."""
        return list_at(self._system.scopes, at)

    def mines_around(self, at: int) -> list[int]:
        return [cell for cell in self.scope(at) if self.value[cell] == MINE]

    def touching(self, cell: int) -> list[int]:
        """Where the clues around a cell that was hidden at the start are."""
        if cell not in self._touching:
            self._touching[cell] = live_uses(self._system, cell)
        return self._touching[cell]

    def clues_near(self, cells: Iterable[int]) -> list[int]:
        return sorted({at for cell in cells for at in self.touching(cell)})

    def live_clues(self, decisive: bool = False) -> list[int]:
        """Where the clues that touch an undecided cell are; if `decisive`, only those that decide theirs."""
        value, scopes = np.array(self.value, np.int8), self._system.scopes
        free, need = row_sums(scopes, value == HIDDEN), self.position.grid - row_sums(scopes, value == MINE)
        decides = (need == 0) | (need == free) | (not decisive)
        live: list[int] = np.flatnonzero((self._system.free > 0) & (free > 0) & decides).tolist()
        return live

    def outward(self, cell: int) -> Iterator[Clue]:
        """The clues of a cell's component, nearest first."""
        return map(self.clue, outward(self.touching(cell), lambda at: self.clues_near(self.clue(at).cells)))

    def targets_among(self, cells: Cells) -> Cells:
        """The forced cells that a step may list: not unseen or uncertain ones, nor any left undecided."""
        kept = frozenset(filter(self.targets.__contains__, cells))
        self.left_cells_out |= kept != cells
        return kept

    def checked(self, deduction: Deduction) -> Deduction:
        """Raises FalseProofError if the step says of a cell what was not proven."""
        for cell in deduction.cells:
            if self.targets.get(cell) != (cell in deduction.mines):
                raise FalseProofError(f"A step and the proof disagree about {self.position.cell(cell)}.")
        return deduction

    def learn(self, deduction: Deduction) -> list[int]:
        """Fill in a step's cells, and return where the clues that this changes are."""
        for cell in self.checked(deduction).cells:
            self.value[cell] = MINE if self.targets.pop(cell) else BLANK
        changed = self.clues_near(deduction.cells)
        for at in changed:
            self._clues.pop(at, None)
        return changed


def cells_of(clues: Iterable[Clue]) -> Cells:
    return NONE.union(*(clue.cells for clue in clues))


def core_finder(clues: Iterable[Clue], deadline: Deadline) -> CoreFinder:
    """A solver that knows each clue by where it is."""
    return CoreFinder(
        {clue.at: Cardinality(sorted(clue.cells), clue.need, clue.need) for clue in clues}, deadline
    )


def interchangeable(cell: int, clues: Sequence[Clue]) -> Cells:
    """The cells that touch the same of these clues as `cell`: the clues cannot tell them apart."""
    near = [clue.cells for clue in clues if cell in clue.cells]
    far = [clue.cells for clue in clues if cell not in clue.cells]
    return frozenset.intersection(*near).difference(*far)
