"""From a reduced grid to each cell's chance of a mine, in compiled code throughout."""

import numpy as np

from sapper.cell import COUNTED, HIDDEN
from sapper.count.boxes import NO_BOX, Boxes, find_boxes
from sapper.count.graph import FITS, NO_LAYOUT, TOO_WIDE, Graph, build_graph
from sapper.count.order import greedy_order
from sapper.count.passes import Ways, chance, forward, possible_exp
from sapper.count.totals import Totals, box_chances, join_components, log_dot, off_frontier_ways
from sapper.runtime.arrays import Floats, Grid, Mask
from sapper.runtime.jit import kernel

QUICK_EDGES = 30_000
"""What a count may use with no deadline watching it: about a millisecond."""

VALUES_PER_EDGE = 16

_SMALL_EDGES = 1500  # most positions need no more, and the allocator keeps this much at hand


@kernel
def quick_count(grid: Grid, stride: int, mines: int, chances: Floats) -> tuple[int, float]:
    """Count a reduced grid with `mines` in its HIDDEN cells, within a fixed budget of work.

    Returns the outcome and the log of the number of layouts, and fills in `chances` if it FITS.
    """
    stop = np.empty(1, np.bool_)
    stop[0] = False
    boxes = find_boxes(grid, stride)
    order = greedy_order(boxes, boxes.size[:0])
    edges = _SMALL_EDGES + 8 * len(order.boxes)
    while True:
        graph = build_graph(boxes, order, edges, stop)
        if graph.outcome != TOO_WIDE or edges >= QUICK_EDGES:
            break
        edges += QUICK_EDGES
    if graph.outcome != FITS:
        return graph.outcome, -np.inf
    ways = forward(graph, VALUES_PER_EDGE * (edges + QUICK_EDGES), stop)
    if not ways.fits:
        return TOO_WIDE, -np.inf
    log_layouts = weigh_by_total(
        grid, boxes, graph, ways, join_components(graph, ways, stop), mines, chances, stop
    )
    return NO_LAYOUT if log_layouts == -np.inf else FITS, log_layouts


@kernel
def weigh_by_total(
    grid: Grid,
    boxes: Boxes,
    graph: Graph,
    ways: Ways,
    totals: Totals,
    mines: int,
    chances: Floats,
    stop: Mask,
) -> float:
    """Fill in `chances` and return the log of the number of layouts, unless that is minus infinity."""
    root, spare = totals.root, mines - totals.fewest
    rest = off_frontier_ways(boxes.off_frontier, spare, len(root))
    log_layouts = log_dot(root, 0, rest, 0, 1, len(root))
    if log_layouts == -np.inf:
        return log_layouts
    mined = clear = 0.0
    for i in range(len(root)):
        rest[i] -= log_layouts
        weight = possible_exp(root[i] + rest[i])
        mined += weight * (spare - i)
        clear += weight * (boxes.off_frontier - (spare - i))
    spread(grid, boxes, graph, box_chances(graph, ways, totals, rest, stop), chance(mined, clear), chances)
    return log_layouts


@kernel
def spread(
    grid: Grid, boxes: Boxes, graph: Graph, by_layer: Floats, off_frontier: float, chances: Floats
) -> None:
    """Give each cell the chance of its box: 1 on COUNTED cells, and 0 on open and safe ones."""
    by_box = np.empty(len(boxes.size) + 1, np.float64)
    by_box[NO_BOX + 1] = off_frontier
    for layer in range(len(by_layer)):
        by_box[graph.box[layer] + 1] = by_layer[layer]
    box_of = boxes.box_of
    for cell in range(len(grid)):
        known = 1.0 if grid[cell] == COUNTED else 0.0
        chances[cell] = by_box[np.uint64(box_of[cell] + 1)] if grid[cell] == HIDDEN else known
