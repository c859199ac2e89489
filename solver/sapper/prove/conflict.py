"""Which clues and trusted flags contradict each other: an unsatisfiable core, made minimal."""

import itertools
from typing import NamedTuple

import numpy as np
from pysat.solvers import Minicard

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.constraints import CONFLICT, Constraints, neighbours, reduce_grid
from sapper.prove.sat import satisfiable
from sapper.runtime.arrays import Grid, Mask
from sapper.runtime.deadline import Deadline


class Conflict(NamedTuple):
    """`cells` cannot all be right. If `minimal`, all but any one of them can."""

    cells: list[int]
    minimal: bool


def find_conflict(grid: Grid, stride: int, flags: Mask, deadline: Deadline) -> Conflict | None:
    """None if the clues agree, or if time runs out first. `flags` are the MINE cells that may be wrong."""
    grid = _narrowed(grid, stride)
    with Minicard() as solver:
        suspects = _encode(solver, grid, stride, flags, deadline)
        if satisfiable(solver, list(suspects), deadline) is not False:
            return None
        needed: list[int] = []
        untried, minimal = sorted(solver.get_core() or suspects), True
        while untried:
            suspect = untried.pop()
            answer = None if deadline.expired else satisfiable(solver, needed + untried, deadline)
            if answer is False:
                core = set(solver.get_core() or untried)
                untried = [other for other in untried if other in core]
            else:
                needed.append(suspect)
                minimal &= answer is True
    return Conflict(sorted(suspects[literal] for literal in needed), minimal)


def _narrowed(grid: Grid, stride: int) -> Grid:
    """If single clues lead to the conflict, the grid with only a small rectangle of clues that still do.

    That keeps the formula small on a large board, and the cells to blame close together.
    """
    kept = grid.reshape(-1, stride)
    if reduce_grid(grid.copy(), stride) != CONFLICT:
        return grid
    for _ in range(4):
        rows = len(kept)
        while rows := rows // 2:
            clues = (kept >= 0) & (kept < BLANK)
            trial = kept.copy()
            clues[clues.any(axis=1).argmax() + rows :] = False
            trial[clues] = BLANK
            if reduce_grid(trial.ravel().copy(), trial.shape[1]) == CONFLICT:
                kept, rows = trial, 2 * rows
        kept = np.rot90(kept)
    return kept.ravel()


def _encode(solver: Minicard, grid: Grid, stride: int, flags: Mask, deadline: Deadline) -> dict[int, int]:
    """Add each clue behind a switch. Returns the cell of each literal that switches a clue or flag on."""
    givens = (grid == MINE) & ~flags
    constraints = Constraints.of(np.where(flags, HIDDEN, grid), stride)
    needs = constraints.needs - givens[neighbours(constraints.clues, stride)].sum(axis=1)
    suspects = {v + 1: cell for v, cell in enumerate(constraints.frontier.tolist()) if flags[cell]}
    fresh = itertools.count(len(constraints.frontier) + 1)
    for clue, scope, need in zip(constraints.clues.tolist(), constraints.scopes, needs.tolist(), strict=True):
        if deadline.expired:
            break
        if not scope and not need:
            continue
        switch = next(fresh)
        suspects[switch] = clue
        if not 0 <= need <= len(scope):
            solver.add_clause([-switch])
            continue
        # A native constraint takes no switch, so it gets slack that the switch uses up.
        slack = [next(fresh) for _ in range(max(need, len(scope) - need))]
        for literal in slack:
            solver.add_clause([-switch, literal])
        solver.add_atmost([v + 1 for v in scope] + slack[: len(scope) - need], len(scope))
        solver.add_atmost([-v - 1 for v in scope] + slack[:need], len(scope))
    return suspects
