"""A system as cardinality constraints over Booleans: the encoding that every solver and export is given."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from sapper.cell import HIDDEN
from sapper.runtime.arrays import Longs, Mask
from sapper.runtime.jit import kernel
from sapper.runtime.table import lists_of, row
from sapper.system.system import NO_TOTAL, System, mines_left, restrict


class Cardinality(NamedTuple):
    """Between `fewest` and `most` of the variables are mines."""

    variables: list[int]
    fewest: int
    most: int


@dataclass(frozen=True, eq=False)
class Formula:
    """Boolean `i` is true where the system's variable `variables[i]` is a mine.

    They are the frontier and, last, one that stands for all of `off_frontier`, if there are any.
    """

    variables: Longs
    off_frontier: Longs
    clues: list[Cardinality]
    mines: int | None = None  # in all HIDDEN variables

    @classmethod
    def of(cls, system: System) -> "Formula":
        """Of a system's live constraints and its total."""
        frontier, off_frontier = split_hidden(system)
        part = restrict(system, frontier, frontier[:0], NO_TOTAL)
        needs = part.need.tolist()
        clues = list(map(Cardinality, lists_of(part.scopes), needs, needs))
        return cls(np.concatenate((frontier, off_frontier[:1])), off_frontier, clues, mines_left(system))

    def without_total(self) -> "Formula":
        return replace(self, mines=None)

    @property
    def total(self) -> Cardinality:
        """The constraint that the total makes, given that the clues hold."""
        # Clues with no cell in common account for a known number of mines. Taking them out of the total
        # spares SAT a pigeonhole proof, such as that 20 separate 50/50s cannot hold 19 mines.
        mines, accounted = self.mines or 0, set[int]()
        for scope, need, _ in self.clues:
            if accounted.isdisjoint(scope):
                accounted.update(scope)
                mines -= need
        rest = [variable for variable in range(len(self.variables)) if variable not in accounted]
        return Cardinality(rest, mines - self._unnamed, mines)

    def total_allows(self, model: Mask) -> bool:
        return self.mines is None or 0 <= self.mines - int(np.count_nonzero(model)) <= self._unnamed

    @property
    def _unnamed(self) -> int:
        return max(0, len(self.off_frontier) - 1)


@kernel
def split_hidden(system: System) -> tuple[Longs, Longs]:
    """The HIDDEN variables on the frontier, and those off it."""
    touched = np.zeros(len(system.value), np.int8)
    for constraint in range(len(system.need)):
        if system.free[constraint]:
            for variable in row(system.scopes, constraint):
                touched[variable] = 1
    frontier, rest, on, off = np.empty(len(touched), np.int64), np.empty(len(touched), np.int64), 0, 0
    for variable in range(len(touched)):
        if system.value[variable] == HIDDEN:
            frontier[on] = rest[off] = variable
            on += touched[variable]
            off += 1 - touched[variable]
    return frontier[:on], rest[:off]
