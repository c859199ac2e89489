"""Why no layout fits, in words that let the player mend the board."""

import numpy as np

from sapper.cell import HIDDEN, MINE
from sapper.constraints import CONFLICT, Constraints, neighbours, reduce_grid
from sapper.count import NoLayoutError, Sweep, TooWideError
from sapper.errors import InconsistentBoardError, MineRange
from sapper.position import Position
from sapper.prove.conflict import Conflict, find_conflict
from sapper.prove.formula import Formula
from sapper.runtime.arrays import Grid, Mask
from sapper.runtime.deadline import Deadline

_LISTED = 8


def inconsistency(position: Position, trusted: Mask, deadline: Deadline) -> InconsistentBoardError:
    """The error for a position that no layout fits. `trusted` marks the flags that were taken as mines."""
    grid = position.grid.copy()
    known = reduce_grid(grid, position.stride)
    clues_conflict = known == CONFLICT
    if not clues_conflict and position.mines is not None:
        try:
            return _blame_total(
                position.mines, _totals(Sweep.of(grid, position.stride, deadline.share(0.3))) + known
            )
        except NoLayoutError:
            clues_conflict = True
        except TooWideError:
            pass
    conflict = find_conflict(
        position.grid, position.stride, trusted, deadline.share(0.9 if clues_conflict else 0.5)
    )
    if conflict:
        return _blame_cells(position, conflict)
    if not clues_conflict and position.mines is not None:
        allowed = solved_mine_range(grid, position.stride, known, deadline)
        if allowed:
            detail = (
                f"The clues allow {allowed.min} to {allowed.max} mines, but no layout has {position.mines}."
            )
            return InconsistentBoardError(f"{detail} Check the total.", mine_range=allowed)
    return InconsistentBoardError(
        "No layout of mines fits this board, and time ran out before the cause was found. "
        "Check the numbers and the total, or raise time_limit."
    )


def solved_mine_range(grid: Grid, stride: int, known: int, deadline: Deadline) -> MineRange | None:
    """By CP-SAT, for a reduced grid with `known` mines that is too wide to count."""
    from sapper.prove.cpsat import CpSatEngine

    constraints = Constraints.of(grid, stride)
    engine, frontier = CpSatEngine(Formula.of(constraints, None)), len(constraints.frontier)
    fewest = engine.extreme(frontier, False, deadline.share(0.5))
    most = None if fewest is None else engine.extreme(frontier, True, deadline)
    if fewest is None or most is None:
        return None
    return MineRange(known + fewest, known + most + len(constraints.off_frontier))


def _totals(sweep: Sweep) -> np.ndarray:
    """Every number of mines that the hidden cells can hold."""
    frontier = np.flatnonzero(np.isfinite(sweep.totals.root))
    span = np.arange(frontier[-1] + sweep.boxes.off_frontier + 1)
    nearest = frontier[np.searchsorted(frontier, span, side="right") - 1]
    return np.asarray(span[span - nearest <= sweep.boxes.off_frontier] + sweep.totals.fewest)


def _blame_total(mines: int, totals: np.ndarray) -> InconsistentBoardError:
    if mines in totals:
        raise RuntimeError(
            f"SAT found no layout of {mines} mines, but the count did. This is a bug in Sapper."
        )
    runs = np.split(totals, np.flatnonzero(np.diff(totals) > 1) + 1)
    nearest = sorted(runs, key=lambda run: np.abs(run - mines).min())[:_LISTED]
    names = [f"{run[0]}" if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in sorted(nearest, key=min)]
    which = "The totals that fit are" if len(runs) <= _LISTED else "The nearest totals that fit are"
    if len(totals) == 1:
        which = "The only total that fits is"
    return InconsistentBoardError(
        f"The clues agree with each other, but not with a total of {mines}. {which} {_listed(names)}. "
        "The total includes flagged and known mines.",
        mine_range=MineRange(int(totals[0]), int(totals[-1])),
    )


def _blame_cells(position: Position, conflict: Conflict) -> InconsistentBoardError:
    grid, cells = position.grid, [position.cell(index) for index in conflict.cells]
    names = [
        f"the {'flag' if grid[index] == MINE else grid[index]} at row {cell.row}, column {cell.col}"
        for index, cell in zip(conflict.cells[:_LISTED], cells, strict=False)
    ]
    if len(cells) == 1:
        near = grid[neighbours(np.array(conflict.cells), position.stride)]
        known, room = np.sum(near == MINE), np.sum((near == MINE) | (near == HIDDEN))
        too_many = known > grid[conflict.cells[0]]
        fault = "touches more known mines than that" if too_many else f"has room for only {room}"
        detail = f"{names[0]} {fault}. Check it and the cells around it."
    else:
        more = [f"{len(cells) - _LISTED} more"] if len(cells) > _LISTED else []
        detail = f"{_listed(names + more, '; ')} cannot {'both' if len(cells) == 2 else 'all'} be right. "
        detail += "Check them and the cells around them."
    if not conflict.minimal:
        detail += " Time ran out before this list was cut to the fewest cells."
    return InconsistentBoardError(f"No layout fits: {detail}", cells)


def _listed(names: list[str], between: str = ", ") -> str:
    return names[0] if len(names) == 1 else f"{between.join(names[:-1])} and {names[-1]}"
