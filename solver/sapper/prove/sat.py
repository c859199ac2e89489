"""The PySAT engine: Minicard, which takes cardinality constraints as they are."""

from collections.abc import Sequence

import numpy as np
from pysat.solvers import Minicard

from sapper.prove.formula import Cardinality, Formula
from sapper.prove.queries import NoModel
from sapper.runtime.arrays import Longs, Mask
from sapper.runtime.deadline import Deadline

QUICK_CONFLICTS = 100
"""Nearly all queries need less."""

# Starting a thread to watch the deadline costs more than such a query, unless the formula is huge.
_FEW_VARIABLES = 10_000
_AMPLE_SECONDS = 3

_LONG = 500
_LOAD_AT_ONCE = 1000

_NO_LIMIT = 2**31 - 1


def satisfiable(
    solver: Minicard, assumptions: Sequence[int], deadline: Deadline, conflicts: int = _NO_LIMIT
) -> bool | None:
    """None means unknown: the conflicts or the time ran out."""
    answer: bool | None = None
    unwatched = solver.nof_vars() <= _FEW_VARIABLES or deadline.left > _AMPLE_SECONDS
    if unwatched:
        answer = _solve(solver, assumptions, min(conflicts, QUICK_CONFLICTS))
    if answer is None and (conflicts > QUICK_CONFLICTS or not unwatched):
        with deadline.alarm(solver.interrupt):
            answer = _solve(solver, assumptions, conflicts)
        solver.clear_interrupt()
    return answer


def _solve(solver: Minicard, assumptions: Sequence[int], conflicts: int) -> bool | None:
    # Only this form of the call releases the GIL, and tells an interrupt from "unsatisfiable".
    solver.conf_budget(conflicts)
    answer: bool | None = solver.solve_limited(assumptions, expect_interrupt=True)
    return answer


class SatEngine:
    """Loads the formula under the first queries' deadlines, and gives up on a query after `conflicts`."""

    def __init__(self, formula: Formula, conflicts: int | None = None) -> None:
        self._conflicts = conflicts or _NO_LIMIT
        self._size = len(formula.cells)
        self._solver = Minicard()
        # One more variable, so that a model has a value for those that are in no constraint.
        self._solver.add_clause([self._size + 1])
        # Minicard spends the square of a constraint's length on each model, and a long total seldom
        # binds. So it is left out until a model breaks it.
        self._put_off = [each for each in formula.cardinalities if len(each.variables) > _LONG]
        self._to_load = (each for each in formula.cardinalities if len(each.variables) <= _LONG)

    def solve(self, assume: tuple[int, bool] | None, deadline: Deadline) -> Mask | NoModel:
        for loaded, cardinality in enumerate(self._to_load, 1):
            self._add(cardinality)
            if loaded % _LOAD_AT_ONCE == 0 and deadline.expired:
                return NoModel.UNKNOWN
        assumptions = [] if assume is None else [_literal(*assume)]
        answer = satisfiable(self._solver, assumptions, deadline, self._conflicts)
        if answer is None:
            return NoModel.UNKNOWN
        if answer is False:
            return NoModel.IMPOSSIBLE
        model = np.fromiter(self._solver.get_model(), np.int32, self._size) > 0
        if all(cardinality.holds(model) for cardinality in self._put_off):
            return model
        while self._put_off:
            self._add(self._put_off.pop())
        return self.solve(assume, deadline)

    def _add(self, cardinality: Cardinality) -> None:
        variables, fewest, most = cardinality
        if most < 0 or fewest > len(variables):
            self.fix(self._size, False)  # the variable that is always true
            return
        if most < len(variables):
            self._solver.add_atmost([v + 1 for v in variables], most)
        if fewest > 0:
            self._solver.add_atmost([-v - 1 for v in variables], len(variables) - fewest)

    def prefer(self, variables: Longs, values: Mask) -> None:
        self._solver.set_phases(np.where(values, variables + 1, -variables - 1).tolist())

    def fix(self, variable: int, value: bool) -> None:
        self._solver.add_clause([_literal(variable, value)])


def _literal(variable: int, value: bool) -> int:
    return variable + 1 if value else -variable - 1
