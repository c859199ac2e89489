"""Asking a SAT solver which clues force a cell."""

from collections.abc import Sequence
from itertools import combinations
from typing import Self

from pysat.solvers import Minisat22

from sapper.explain.agenda import check_time
from sapper.explain.knowledge import Clue, cells_of
from sapper.runtime.deadline import Deadline

CONFLICTS_BETWEEN_CHECKS = 500


class Formula:
    """Clues as plain clauses, each behind a switch, so that any choice of them can be assumed."""

    def __init__(self, clues: Sequence[Clue], deadline: Deadline) -> None:
        self._deadline = deadline
        self._switches = {clue.at: switch for switch, clue in enumerate(clues, 1)}
        self._variables = {cell: i for i, cell in enumerate(sorted(cells_of(clues)), len(clues) + 1)}
        self._solver = Minisat22()
        for switch, clue in enumerate(clues, 1):
            check_time(deadline)
            mined = [self._variables[cell] for cell in clue.cells]
            for literals, too_many in (([-v for v in mined], clue.need + 1), (mined, clue.spare + 1)):
                for clause in combinations(literals, too_many):
                    self._solver.add_clause((-switch, *clause))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    def core(self, clues: Sequence[Clue], cell: int, mine: bool) -> list[Clue]:
        """Some of `clues` that force the cell to be as stated; none if all of them together do not."""
        opposite = -self._variables[cell] if mine else self._variables[cell]
        assumptions = [opposite, *(self._switches[clue.at] for clue in clues)]
        fits = None
        while fits is None:
            check_time(self._deadline)
            self._solver.conf_budget(CONFLICTS_BETWEEN_CHECKS)
            fits = self._solver.solve_limited(assumptions, expect_interrupt=True)
        if fits:
            return []
        used = set(self._solver.get_core() or assumptions)
        return [clue for clue in clues if self._switches[clue.at] in used]

    def minimal_core(self, clues: Sequence[Clue], cell: int, mine: bool) -> list[Clue]:
        """A core with no clue to spare, which keeps to the early `clues` where it can."""
        core = self.core(clues, cell, mine)
        for clue in core[::-1]:
            if clue in core:
                core = self.core([kept for kept in core if kept is not clue], cell, mine) or core
        return core
