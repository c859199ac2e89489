"""Every layout of a small position, read off the counter's graph."""

import numpy as np
from numpy.typing import NDArray

from sapper.cell import HIDDEN
from sapper.constraints import neighbours
from sapper.count.boxes import NO_BOX, find_boxes
from sapper.count.chances import QUICK_EDGES, VALUES_PER_EDGE
from sapper.count.graph import FITS, Graph, build_graph
from sapper.count.order import Order, quick_order
from sapper.count.passes import Ways, forward
from sapper.runtime.arrays import Grid, Longs
from sapper.runtime.deadline import NEVER
from sapper.runtime.jit import kernel, subkernel

Shows = NDArray[np.uint16]
"""By layout and by cell: bit `n` if the cell has `n` mines among its hidden neighbours, or MINED."""

MINED = 1 << 9


def list_layouts(grid: Grid, stride: int, mines: int, count: int) -> tuple[Longs, Shows] | None:
    """The HIDDEN cells of a reduced grid, and what they show in each of its `count` layouts of `mines`."""
    boxes = find_boxes(grid, stride)
    order = Order(quick_order(boxes).boxes, np.array([0, len(boxes.size)], np.int32))
    graph = build_graph(boxes, order, QUICK_EDGES, NEVER)
    if graph.outcome != FITS or not (ways := forward(graph, VALUES_PER_EDGE * QUICK_EDGES, NEVER)).fits:
        return None
    cells = np.flatnonzero(grid == HIDDEN)
    layer_of = np.empty(len(boxes.size) + 1, np.int32)
    layer_of[order.boxes], layer_of[NO_BOX] = np.arange(len(boxes.size)), len(boxes.size)
    layers = layer_of[boxes.box_of[cells]]
    cells = cells[np.argsort(layers, kind="stable")]
    mined = np.zeros((count, len(cells) + 1), np.int8)
    if _unrank(graph, ways, boxes.off_frontier, mines, mined) != count:
        return None
    column = np.full(len(grid), len(cells))
    column[cells] = np.arange(len(cells))
    by_cell = np.ascontiguousarray(mined.T)
    numbers = by_cell[column[neighbours(cells, stride)]].sum(axis=1, dtype=np.uint16)
    return cells, np.ascontiguousarray(np.where(by_cell[:-1], np.uint16(MINED), np.uint16(1) << numbers).T)


@kernel
def _unrank(graph: Graph, ways: Ways, off_frontier: int, mines: int, mined: Grid) -> int:
    """Fill a row of `mined` for each layout, its cells in the order of the layers. Returns how many exist.

    Layouts are numbered, and a number leads from the sink to the source along the edges whose share holds it.
    """
    _, _, first_state, _, size, first_edge, source, target, placed = graph
    _, _, fewest, offset, values = ways
    sink, row = first_state[1] - 1, 0
    for at in range(offset[sink], offset[sink + 1]):
        on_frontier = fewest[sink] + at - offset[sink]
        elsewhere = _choose(off_frontier, mines - on_frontier) if values[at] else 0
        for number in range(int(values[at]) * elsewhere):
            if row == len(mined):
                return row + 1
            state, left, rank, end = sink, on_frontier, number // elsewhere, mined.shape[1] - 1 - off_frontier
            _place(mined, row, end, off_frontier, mines - on_frontier, number % elsewhere)
            for layer in range(len(size) - 1, -1, -1):
                end -= size[layer]
                for edge in range(first_edge[layer], first_edge[layer + 1]):
                    before = source[edge]
                    value = offset[before] + left - placed[edge] - fewest[before]
                    if target[edge] != state or not offset[before] <= value < offset[before + 1]:
                        continue
                    choices = _choose(size[layer], placed[edge])
                    if rank < values[value] * choices:
                        _place(mined, row, end, size[layer], placed[edge], rank % choices)
                        state, left, rank = before, left - placed[edge], rank // choices
                        break
                    rank -= int(values[value]) * choices
            row += 1
    return row


@subkernel
def _place(mined: Grid, row: int, first: int, cells: int, mines: int, rank: int) -> None:
    """Put the mines into the cells in the way that has this rank."""
    for cell in range(cells):
        if not mines:
            return
        without = _choose(cells - cell - 1, mines)
        if rank >= without:
            mined[row, first + cell] = 1
            rank -= without
            mines -= 1


@subkernel
def _choose(cells: int, mines: int) -> int:
    ways = int(0 <= mines <= cells)
    for i in range(min(mines, cells - mines)):
        ways = ways * (cells - i) // (i + 1)
    return ways
