"""Proofs and probabilities for a position: which engine runs when, and with how much of the time."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

import numpy as np

from sapper.blame import solved_mine_range
from sapper.cell import BLANK, COUNTED, HIDDEN, MINE
from sapper.constraints import CONFLICT, reduce_grid
from sapper.count import NoLayoutError, Sweep, TooWideError, count_layouts
from sapper.errors import MineRange, TooHardError
from sapper.options import Options
from sapper.portfolio import Portfolio
from sapper.position import Position
from sapper.result import Notice
from sapper.runtime.arrays import Floats, Grid, Mask
from sapper.runtime.deadline import Deadline
from sapper.sample import estimate


@dataclass(eq=False)
class Solution:
    """The arrays are flat, like the position's grid. `proven` has BLANK or MINE in each proven cell."""

    proven: Grid
    undecided: Mask
    chances: Floats | None = None
    errors: Floats | None = None
    method: Literal["exact", "sample"] | None = None
    layouts_log10: float | None = None
    layouts: int | None = None
    mine_range: MineRange | None = None
    engines: list[str] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)


def solve(position: Position, options: Options, deadline: Deadline) -> Solution:
    """Raises NoLayoutError if the position is inconsistent, and TooHardError."""
    grid, known = reduced(position.grid, position.stride)
    mines = None if position.mines is None else position.mines - known
    provers = Portfolio(grid, position.stride, mines, options.engine)
    provers.first_pass(deadline)
    must_count = options.method == "exact" or options.exact_count or options.engine == "count"
    try:
        solution = _by_count(position, options, provers, deadline if must_count else deadline.share(0.35))
    except TooWideError:
        if must_count:
            raise TooHardError(
                "This board is too tangled to count exactly within the limits of time and memory. "
                "With engine and method at auto, and without exact_count, Sapper estimates instead."
            ) from None
        solution = _without_count(position, options, provers, deadline)
    else:
        if options.method == "sample" and solution.chances is not None:
            _sample(solution, position, options, provers, deadline)
    solution.engines = provers.used + solution.engines
    return solution


def reduced(grid: Grid, stride: int) -> tuple[Grid, int]:
    """A reduced copy, and the number of mines that it has COUNTED."""
    grid = grid.copy()
    known = reduce_grid(grid, stride)
    if known == CONFLICT:
        raise NoLayoutError
    return grid, known


def _by_count(position: Position, options: Options, provers: Portfolio, deadline: Deadline) -> Solution:
    # A count that starts from the clues alone checks every proof. A hard one needs the proofs' help.
    sweep = Sweep.quick(provers.grid, position.stride)
    if sweep is None:
        provers.prove_locally(deadline.share(0.4))
        sweep = Sweep.of(reduced(provers.proven(), position.stride)[0], position.stride, deadline)
    known = np.count_nonzero(sweep.grid == COUNTED)
    mines = None if position.mines is None else position.mines - int(known)
    if mines is None:
        chances, log_layouts = sweep.given_density(position.density or 0.5, deadline), sweep.log_layouts
    else:
        chances, log_layouts = sweep.given_total(mines, deadline)

    solution = Solution(
        _marked(position.grid, chances == 0, chances == 1),
        np.zeros(len(chances), np.bool_),
        layouts_log10=max(0.0, log_layouts / math.log(10)),
        layouts=count_layouts(sweep, mines, deadline) if options.exact_count else None,
        engines=["count"],
    )
    if options.engine in ("sat", "cpsat") and not provers.finished:
        text = f"The {options.engine} engine ran out of time, so the count settled the remaining cells."
        solution.warnings.append(Notice("engine_unfinished", text))
    provers.confirm(chances)
    if mines is not None or position.density is not None:
        solution.chances, solution.method = chances, "exact"
    if mines is None and not options.open_edges:
        solution.mine_range = MineRange(*(int(known + bound) for bound in sweep.mine_range))
    return solution


def _without_count(position: Position, options: Options, provers: Portfolio, deadline: Deadline) -> Solution:
    provers.layout(deadline.share(0.9))
    solution = Solution(*_verdicts(position, provers))
    if position.mines is not None or position.density is not None:
        _sample(solution, position, options, provers, deadline.share(0.95 if provers.finished else 0.65))
        if options.method == "auto":
            text = "The board is too tangled to count exactly, so the probabilities are estimates."
            solution.warnings.insert(0, Notice("estimated", text))
    wants_range = position.mines is None and not options.open_edges
    provers.last_pass(deadline.share(0.5 if wants_range else 0.9))
    solution.proven, solution.undecided = _verdicts(position, provers)
    _pin_proven(solution)
    if wants_range and not deadline.expired:
        grid, known = reduced(solution.proven, position.stride)
        solution.mine_range = solved_mine_range(grid, position.stride, known, deadline.share(0.8))
        provers.ran.add("cpsat")
    return solution


def _sample(
    solution: Solution, position: Position, options: Options, provers: Portfolio, deadline: Deadline
) -> None:
    layout = partial(provers.layout, deadline.share(0.7))
    grid, known = reduced(solution.proven, position.stride)
    mines = None if position.mines is None else position.mines - known
    found = estimate(
        grid, position.stride, mines, position.density, layout, options.samples, options.seed, deadline
    )
    provers.witness(found.seen_mined, found.seen_safe)
    solution.chances, solution.errors, solution.method = found.chances, found.errors, "sample"
    _pin_proven(solution)
    if found.samples < options.samples:
        text = f"Time ran out after {found.samples:,} of {options.samples:,} samples."
        solution.warnings.append(Notice("fewer_samples", text))


def _verdicts(position: Position, provers: Portfolio) -> tuple[Grid, Mask]:
    grid = reduced(provers.proven(), position.stride)[0]
    return _marked(position.grid, grid == BLANK, grid == COUNTED), provers.undecided() & (grid == HIDDEN)


def _marked(grid: Grid, safe: Mask, mined: Mask) -> Grid:
    hidden, marked = grid == HIDDEN, grid.copy()
    marked[hidden & safe] = BLANK
    marked[hidden & mined] = MINE
    return marked


def _pin_proven(solution: Solution) -> None:
    """An estimate is 0 or 1 only where there is a proof."""
    if solution.chances is not None and solution.errors is not None:
        settled = solution.proven != HIDDEN
        solution.chances[settled] = solution.proven[settled] == MINE
        solution.errors[settled] = 0
