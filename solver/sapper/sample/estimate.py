"""The estimator.

Components that are too wide to count are sampled by Markov chains. For each sample the number of mines
in all the other components is drawn, and given that number they are counted exactly. Standard errors
come from the spread between the chains.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from sapper.cell import BLANK, HIDDEN
from sapper.count import Sweep, TooWideError
from sapper.count.boxes import NO_BOX, find_boxes
from sapper.count.order import careful_order, sweep_costs
from sapper.count.sweep import log_odds
from sapper.count.totals import off_frontier_ways, rest_weights
from sapper.runtime.arrays import Floats, Grid, Longs, Mask
from sapper.runtime.deadline import NEVER, Deadline
from sapper.sample.chains import Chain, run_chains

# The budget for the counted components, which are weighed once for each chain. The first is held
# against a bound that is often ten times too high; the second against the graph itself.
COUNTED_STATES = 3_000_000
_COUNTED_EDGES = 200_000

_CHAINS = 8
_NO_IDEA = 0.25  # the error of a cell that never changed: it may be stuck, not rare


@dataclass(frozen=True, eq=False)
class Estimate:
    """`seen_mined` and `seen_safe` mark the cells that some whole layout is known to have that way."""

    chances: Floats
    errors: Floats
    samples: int
    seen_mined: Mask
    seen_safe: Mask


def estimate(
    grid: Grid,
    stride: int,
    mines: int | None,
    density: float | None,
    find_layout: Callable[[], Mask],
    samples: int,
    seed: int,
    deadline: Deadline,
    counted_states: int = COUNTED_STATES,
) -> Estimate:
    """For a reduced grid with `mines` in its HIDDEN cells, or else a `density`.

    `find_layout` gives a layout that fits. It can be slow, so it is called only if a chain needs a start.
    """
    before = deadline.elapsed
    rest = _Rest(_countable(grid, stride, counted_states, deadline), mines, density)
    box_of = rest.sweep.boxes.box_of
    wide = (box_of != NO_BOX) & ~np.isin(box_of, rest.sweep.graph.box)
    quotas = [len(range(first, samples, _CHAINS)) for first in range(min(samples, _CHAINS))]
    if wide.any():
        setting_up = deadline.elapsed - before
        known = find_layout() & wide
        weights = rest.weights(int(wide.sum()))
        wide_grid = np.where((grid == HIDDEN) & ~wide, BLANK, grid)
        # Weighing the counted part once for each chain takes about as long as a few countings of it.
        time = Deadline(max(deadline.left / 2, deadline.left * 0.9 - 2 * setting_up))
        chains = run_chains(wide_grid, stride, weights, known, quotas, seed, time)
    else:
        chains = [Chain(wide, 0) for _ in quotas]
        for chain, quota in zip(chains, quotas, strict=True):
            chain.samples = chain.by_mines[0] = quota

    random = np.random.default_rng([seed, 1])
    means = []
    for chain in chains:
        mean = rest.chances(chain.by_mines, random)
        # The cells of a box are alike, so they pool their samples.
        pooled = np.bincount(box_of[wide], chain.mined[wide])[box_of[wide]]
        mean[wide] = pooled / (rest.sweep.boxes.size[box_of[wide]] * chain.samples)
        means.append(mean)
        if deadline.expired:
            break
    return _pool(np.array(means), np.array([chain.samples for chain in chains[: len(means)]]), wide)


def _countable(grid: Grid, stride: int, budget: int, deadline: Deadline) -> Sweep:
    """The sweep of the cheapest components, as many as the budget allows."""
    boxes = find_boxes(grid, stride)
    order = careful_order(boxes, stride, deadline.share(0.1))
    costs = sweep_costs(boxes, order)
    cheapest = np.argsort(costs, kind="stable")
    with deadline.share(0.2).stop_flag() as stop:
        while budget and not stop[0]:
            chosen = cheapest[np.cumsum(costs[cheapest]) <= budget]
            try:
                return Sweep.along(grid, boxes, order.only(chosen.tolist()), _COUNTED_EDGES, stop)
            except TooWideError:
                budget //= 4
    return Sweep.along(grid, boxes, order.only([]), 1, NEVER)


@dataclass(frozen=True, eq=False)
class _Rest:
    """All but the wide components: the counted ones, and the cells off the frontier."""

    sweep: Sweep
    mines: int | None
    density: float | None

    def weights(self, most: int) -> Floats:
        """The log weight of the rest, for each number of mines in the wide components."""
        if self.density is not None:
            return np.arange(most + 1, dtype=np.float64) * log_odds(self.density)
        return rest_weights(self.sweep.totals.root, self._off_frontier(0, most + len(self.sweep.totals.root)))

    def chances(self, by_mines: Longs, random: np.random.Generator) -> Floats:
        """Given how many samples had each number of mines in the wide components."""
        root, cells = self.sweep.totals.root, self.sweep.boxes.off_frontier
        drawn, off_frontier = np.zeros(len(root), np.int64), 0
        for wide_mines in np.flatnonzero(by_mines).tolist():
            odds = root + self._off_frontier(wide_mines, len(root))
            possible = np.flatnonzero(np.isfinite(odds))
            shares = np.exp(odds[possible] - odds.max())
            draws = random.multinomial(by_mines[wide_mines], shares / shares.sum())
            drawn[possible] += draws
            off_frontier += int(draws @ (self._spare - wide_mines - possible))
        samples, seen = drawn.sum(), drawn > 0
        weights = np.full(len(root), -np.inf)
        weights[seen] = np.log(drawn[seen] / samples) - root[seen]
        return self.sweep.given_weights(
            weights, self.density or off_frontier / max(1, cells * samples), Deadline()
        )

    @property
    def _spare(self) -> int:
        return (self.mines or 0) - self.sweep.totals.fewest

    def _off_frontier(self, wide_mines: int, span: int) -> Floats:
        if self.density is not None:
            return np.arange(span, dtype=np.float64) * log_odds(self.density)
        return off_frontier_ways(self.sweep.boxes.off_frontier, self._spare - wide_mines, span)


def _pool(means: Floats, samples: Longs, wide: Mask) -> Estimate:
    total = int(samples.sum())
    chances = np.average(means, axis=0, weights=samples)
    spread = means.std(axis=0, ddof=1) / np.sqrt(len(means)) if len(means) > 1 else np.full(len(chances), 0.5)
    # A few chains can agree by luck, but do no better than independent draws would.
    hedged = (chances * total + 1) / (total + 2)
    errors = np.maximum(spread, np.where(wide, np.sqrt(hedged * (1 - hedged) / total), 0.5 / total))
    stuck = ((means == 0) | (means == 1)).all(axis=0)
    errors[stuck] = np.maximum(errors[stuck], _NO_IDEA)
    # So small a margin that thousands of such cells still add up to the total.
    margin = min(1e-5, 0.1 / total)
    return Estimate(chances.clip(margin, 1 - margin), errors, total, means.max(0) > 0, means.min(0) < 1)
