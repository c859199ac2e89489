"""Independent Markov chains over the components that are too wide to count."""

import numpy as np

from sapper.cell import HIDDEN
from sapper.constraints import Constraints
from sapper.prove.formula import Formula
from sapper.prove.queries import NoModel
from sapper.prove.sat import SatEngine
from sapper.runtime.arrays import Floats, Grid, Mask
from sapper.runtime.deadline import Deadline
from sapper.runtime.randomness import stream
from sapper.sample.gibbs import redraw

_BURN_IN = 30
_START_CONFLICTS = 5000
_PULL = 30.0  # the log weight lost for each mine by which a layout misses the total

# A lattice of clues has wires from wall to wall, which only a strip of that length can flip.
_WHOLE = 0
_SHAPES = [(9, 9), (4, _WHOLE), (9, 9), (_WHOLE, 4)]


class Chain:
    """A layout that changes, and the tally of its samples."""

    def __init__(self, layout: Mask, most_mines: int) -> None:
        self.layout = layout
        self.samples = 0
        self.mined = np.zeros(len(layout), np.int32)
        self.by_mines = np.zeros(most_mines + 1, np.int64)

    def record(self) -> None:
        self.samples += 1
        self.mined += self.layout
        self.by_mines[np.count_nonzero(self.layout)] += 1


class _Sweeper:
    """Redraws every HIDDEN cell of a layout once. `weights` has a layout's log weight by its mines."""

    def __init__(self, grid: Grid, stride: int, weights: Floats, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        self._grid, self._stride, self._state = grid, stride, stream(seed)
        self._weights, self._pulled = weights, _pulled(weights)
        self._rows, self._cols = np.divmod(np.flatnonzero(grid == HIDDEN), stride)

    def fits(self, layout: Mask) -> bool:
        return bool(np.isfinite(self._weights[np.count_nonzero(layout)]))

    def sweep(self, layout: Mask, turn: int, stop: Mask) -> None:
        stride, (height, width) = self._stride, _SHAPES[turn % len(_SHAPES)]
        down, across = (int(self.random.random() * side) for side in (height, width))
        height, width = height or len(self._grid) // stride, width or stride
        tiles = np.bincount((self._rows + down) // height * stride + (self._cols + across) // width)
        tiles = self.random.permutation(np.flatnonzero(tiles))
        windows = np.column_stack((tiles // stride * height - down, tiles % stride * width - across))
        redraw(self._grid, stride, layout, self._pulled, windows, height, width, self._state, stop)


def drift(grid: Grid, stride: int, layout: Mask, fewest: int, most: int, deadline: Deadline) -> bool:
    """Try to bring a layout that fits the clues to between `fewest` and `most` mines, in place."""
    counts = np.arange(np.count_nonzero(grid == HIDDEN) + 1)
    weights = np.where((counts >= fewest) & (counts <= most), 0.0, -np.inf)
    if not np.isfinite(weights).any():
        return False
    sweeper = _Sweeper(grid, stride, weights, 0)
    with deadline.stop_flag() as stop:
        for turn in range(_BURN_IN):
            if stop[0] or sweeper.fits(layout):
                break
            sweeper.sweep(layout, turn, stop)
    return sweeper.fits(layout)


def run_chains(
    grid: Grid, stride: int, weights: Floats, known: Mask, quotas: list[int], seed: int, deadline: Deadline
) -> list[Chain]:
    """A chain for each quota of samples, each with one sample at least.

    `weights` has the log weight of a layout for each number of mines, and `known` is a layout that fits.
    """
    sweeper = _Sweeper(grid, stride, weights, seed)
    starts = _starts(grid, stride, known, len(quotas), sweeper.random, deadline.share(0.2))
    chains = [Chain(layout, len(weights) - 1) for layout in starts]
    with deadline.share(0.3).stop_flag() as stop:
        for turn in range(_BURN_IN):
            for chain in chains:
                if not stop[0]:
                    sweeper.sweep(chain.layout, turn, stop)
    for chain in chains:
        if not sweeper.fits(chain.layout):
            chain.layout = known.copy()
        chain.record()
    with deadline.stop_flag() as stop:
        while not stop[0] and (short := [c for c, n in zip(chains, quotas, strict=True) if c.samples < n]):
            for chain in short:
                sweeper.sweep(chain.layout, chain.samples, stop)
                if not stop[0] and sweeper.fits(chain.layout):
                    chain.record()
    return chains


def _starts(
    grid: Grid, stride: int, known: Mask, count: int, random: np.random.Generator, deadline: Deadline
) -> list[Mask]:
    """Random SAT models. They ignore the total, which is hard for SAT and easy for a chain to drift to."""
    starts = [known.copy() for _ in range(count)]
    if deadline.expired:
        return starts
    formula = Formula.of(Constraints.of(grid, stride), None)
    engine, size = SatEngine(formula, _START_CONFLICTS + len(formula.cells)), len(formula.cells)
    density = known[formula.cells].mean()
    for layout in starts:
        if deadline.expired:
            break
        engine.prefer(np.arange(size), random.random(size) < density)
        model = engine.solve(None, deadline)
        if not isinstance(model, NoModel):
            layout[formula.cells] = model
    return starts


def _pulled(weights: Floats) -> Floats:
    """With each impossible number of mines given a weight that falls steeply away from the possible ones."""
    slope = _PULL * np.arange(len(weights))
    from_below = np.maximum.accumulate(weights + slope) - slope
    from_above = np.maximum.accumulate((weights - slope)[::-1])[::-1] + slope
    return np.where(np.isfinite(weights), weights, np.maximum(from_below, from_above))
