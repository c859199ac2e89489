"""A whole count under a deadline, kept as a value that answers any total or density."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from sapper.count.boxes import Boxes, find_boxes
from sapper.count.chances import QUICK_EDGES, VALUES_PER_EDGE, spread, weigh_by_total
from sapper.count.graph import FITS, NO_LAYOUT, Graph, build_graph
from sapper.count.order import Order, careful_order, quick_order
from sapper.count.passes import Ways, forward
from sapper.count.totals import Totals, box_chances, join_components
from sapper.errors import MineRange
from sapper.runtime.arrays import Floats, Grid, Mask
from sapper.runtime.deadline import NEVER, Deadline

# Together these hold one count to about 300 MB.
MAX_EDGES = 4_000_000
MAX_VALUES = 12_000_000

_FEW_BOXES = 2000


class NoLayoutError(Exception):
    """No layout fits. The caller finds out why."""


class TooWideError(Exception):
    """The count does not fit its limits of memory and time."""


@dataclass(frozen=True, eq=False)
class Sweep:
    """The layouts of some components of a reduced grid, by their number of mines."""

    grid: Grid
    boxes: Boxes
    graph: Graph
    ways: Ways
    totals: Totals

    @classmethod
    def quick(cls, grid: Grid, stride: int) -> "Sweep | None":
        """Of every component, if that takes no more than a moment. Raises NoLayoutError."""
        boxes = find_boxes(grid, stride)
        if len(boxes.size) > _FEW_BOXES:
            return None
        try:
            return cls.along(grid, boxes, quick_order(boxes), QUICK_EDGES, NEVER)
        except TooWideError:
            return None

    @classmethod
    def of(cls, grid: Grid, stride: int, deadline: Deadline) -> "Sweep":
        """Of every component. Raises NoLayoutError or TooWideError."""
        if sweep := cls.quick(grid, stride):
            return sweep
        boxes = find_boxes(grid, stride)
        order = careful_order(boxes, stride, deadline.share(0.25))
        with deadline.stop_flag() as stop:
            return cls.along(grid, boxes, order, MAX_EDGES, stop)

    @classmethod
    def along(cls, grid: Grid, boxes: Boxes, order: Order, max_edges: int, stop: Mask) -> "Sweep":
        graph = build_graph(boxes, order, max_edges, stop)
        if graph.outcome != FITS:
            raise NoLayoutError if graph.outcome == NO_LAYOUT else TooWideError
        ways = forward(graph, min(MAX_VALUES, VALUES_PER_EDGE * max_edges), stop)
        if not ways.fits:
            raise TooWideError
        totals = join_components(graph, ways, stop)
        if stop[0]:
            raise TooWideError
        return cls(grid, boxes, graph, ways, totals)

    @property
    def mine_range(self) -> MineRange:
        """Of the HIDDEN cells, those off the frontier included."""
        fewest = self.totals.fewest
        return MineRange(fewest, fewest + len(self.totals.root) - 1 + self.boxes.off_frontier)

    @property
    def log_layouts(self) -> float:
        """Over every total."""
        return float(np.logaddexp.reduce(self.totals.root)) + self.boxes.off_frontier * math.log(2)

    def given_total(self, mines: int, deadline: Deadline) -> tuple[Floats, float]:
        """Each cell's chance with `mines` in the HIDDEN cells, and the log of the number of layouts."""
        chances = np.empty(len(self.grid))
        with self._watched(deadline) as stop:
            parts = self.boxes, self.graph, self.ways, self.totals
            log_layouts = weigh_by_total(self.grid, *parts, mines, chances, stop)
        if log_layouts == -math.inf:
            raise NoLayoutError
        return chances, log_layouts

    def given_density(self, density: float, deadline: Deadline) -> Floats:
        rest = np.arange(len(self.totals.root)) * log_odds(density)
        return self.given_weights(rest - np.logaddexp.reduce(self.totals.root + rest), density, deadline)

    def given_weights(self, rest: Floats, off_frontier: float, deadline: Deadline) -> Floats:
        """Each cell's chance, given the log chance of one frontier layout for each number of mines."""
        chances = np.empty(len(self.grid))
        with self._watched(deadline) as stop:
            by_layer = box_chances(self.graph, self.ways, self.totals, rest, stop)
        spread(self.grid, self.boxes, self.graph, by_layer, off_frontier, chances)
        return chances

    @contextmanager
    def _watched(self, deadline: Deadline) -> Iterator[Mask]:
        # Starting the watcher's thread would cost a small count more than the count itself.
        if len(self.ways.values) + len(self.totals.root) ** 2 <= VALUES_PER_EDGE * QUICK_EDGES:
            yield NEVER
            return
        with deadline.stop_flag() as stop:
            yield stop
        if stop[0]:
            raise TooWideError


def log_odds(density: float) -> float:
    return math.log(density) - math.log1p(-density)
