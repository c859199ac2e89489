"""A position as cardinality constraints over Booleans: what both engines are given."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sapper.constraints import Constraints
from sapper.runtime.arrays import Longs, Mask


class Cardinality(NamedTuple):
    """Between `fewest` and `most` of the variables are mines."""

    variables: list[int]
    fewest: int
    most: int

    def holds(self, model: Mask) -> bool:
        return self.fewest <= sum(map(model.item, self.variables)) <= self.most


@dataclass(frozen=True, eq=False)
class Formula:
    """Variable `v` is true where `cells[v]` is a mine. One cell stands for all those off the frontier."""

    cells: Longs
    cardinalities: list[Cardinality]

    def holds(self, model: Mask) -> bool:
        return all(cardinality.holds(model) for cardinality in self.cardinalities)

    @classmethod
    def of(cls, constraints: Constraints, mines: int | None) -> "Formula":
        """With `mines` in the hidden cells, or from the clues alone."""
        cells = np.concatenate((constraints.frontier, constraints.off_frontier[:1]))
        clues = list(map(Cardinality, constraints.scopes, constraints.needs, constraints.needs))
        if mines is None:
            return cls(cells, clues)

        # Clues with no cell in common account for a known number of mines. Taking them out of the total
        # spares SAT a pigeonhole proof, such as that 20 separate 50/50s cannot hold 19 mines.
        accounted: set[int] = set()
        for scope, need, _ in clues:
            if accounted.isdisjoint(scope):
                accounted.update(scope)
                mines -= need
        rest = [variable for variable in range(len(cells)) if variable not in accounted]
        elsewhere = max(0, len(constraints.off_frontier) - 1)
        return cls(cells, [*clues, Cardinality(rest, mines - elsewhere, mines)])
