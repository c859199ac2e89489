"""Proves the fewest and the most mines that a system's constraints allow, where it is too wide to count."""

import numpy as np

from sapper.cell import MINE
from sapper.errors import MineRange
from sapper.runtime import budget
from sapper.runtime.deadline import Deadline
from sapper.system.formula import Formula
from sapper.system.system import System


def solved_mine_range(system: System, deadline: Deadline) -> MineRange | None:
    """By CP-SAT, for a reduced system. None if time runs out."""
    from sapper.prove.cpsat import CpSatEngine

    formula, known = Formula.of(system).without_total(), int(np.count_nonzero(system.value == MINE))
    engine, frontier = CpSatEngine(formula), len(formula.variables) - len(formula.off_frontier[:1])
    fewest = engine.extreme(frontier, False, deadline.share(budget.FEWEST_MINES))
    most = None if fewest is None else engine.extreme(frontier, True, deadline)
    if fewest is None or most is None:
        return None
    return MineRange(known + fewest, known + most + len(formula.off_frontier))
