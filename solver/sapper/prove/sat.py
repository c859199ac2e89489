"""The PySAT engine: Minicard, which takes cardinality constraints as they are."""

from collections.abc import Sequence

import numpy as np
from pysat.solvers import Minicard

from sapper.arrays import Longs, Mask
from sapper.deadline import Deadline
from sapper.prove.formula import Formula
from sapper.prove.queries import NoModel

QUICK_CONFLICTS = 100
"""What a query may use with no thread watching the deadline. Nearly all need less."""

_NO_LIMIT = 2**31 - 1


def satisfiable(
    solver: Minicard, assumptions: Sequence[int], deadline: Deadline, conflicts: int = _NO_LIMIT
) -> bool | None:
    """None means unknown: the conflicts or the time ran out."""
    # Only this form of the call releases the GIL, and tells an interrupt from "unsatisfiable".
    solver.conf_budget(min(conflicts, QUICK_CONFLICTS))
    answer: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
    if answer is None and conflicts > QUICK_CONFLICTS:
        solver.conf_budget(conflicts)
        with deadline.alarm(solver.interrupt):
            answer = solver.solve_limited(assumptions, expect_interrupt=True)
        solver.clear_interrupt()
    return answer


class SatEngine:
    """Gives up on a query after `conflicts`."""

    def __init__(self, formula: Formula, conflicts: int | None = None) -> None:
        self._conflicts = conflicts or _NO_LIMIT
        self._size = len(formula.cells)
        self._solver = solver = Minicard()
        # One more variable, so that a model has a value for those that are in no constraint.
        true = self._size + 1
        solver.add_clause([true])
        for variables, fewest, most in formula.cardinalities:
            if most < 0 or fewest > len(variables):
                solver.add_clause([-true])
                break
            if most < len(variables):
                solver.add_atmost([v + 1 for v in variables], most)
            if fewest > 0:
                solver.add_atmost([-v - 1 for v in variables], len(variables) - fewest)

    def solve(self, assume: tuple[int, bool] | None, deadline: Deadline) -> Mask | NoModel:
        assumptions = [] if assume is None else [_literal(*assume)]
        answer = satisfiable(self._solver, assumptions, deadline, self._conflicts)
        if answer is None:
            return NoModel.UNKNOWN
        if answer is False:
            return NoModel.IMPOSSIBLE
        return np.fromiter(self._solver.get_model(), np.int32, self._size) > 0

    def prefer(self, variables: Longs, values: Mask) -> None:
        self._solver.set_phases(np.where(values, variables + 1, -variables - 1).tolist())

    def fix(self, variable: int, value: bool) -> None:
        self._solver.add_clause([_literal(variable, value)])


def _literal(variable: int, value: bool) -> int:
    return variable + 1 if value else -variable - 1
