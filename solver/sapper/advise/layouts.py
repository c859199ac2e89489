"""Lists every layout of a small subgame, by reading them off the counter's graph."""

import numpy as np
from numpy.typing import NDArray

from sapper.cell import HIDDEN, MINE
from sapper.count.boxes import NO_BOX, find_boxes
from sapper.count.chances import QUICK_EDGES, VALUES_PER_EDGE
from sapper.count.graph import FITS, Graph, build_graph
from sapper.count.order import quick_order
from sapper.count.passes import Ways, forward
from sapper.runtime.arrays import Grid, Longs
from sapper.runtime.deadline import NEVER
from sapper.runtime.jit import inner_loop, kernel
from sapper.runtime.table import Table, row
from sapper.system.propagate import reduced
from sapper.system.system import System

Shows = NDArray[np.uint16]
"""By layout and by cell: bit `n` if the cell has `n` mines among its hidden neighbours, or MINED."""

MINED = 1 << 9


def list_layouts(system: System, count: int) -> tuple[Longs, Shows] | None:
    """A subgame's cells in some order, and what they show in each of its `count` layouts."""
    system = reduced(system)
    boxes = find_boxes(system)
    order = quick_order(boxes).as_one()
    outcome, graph = build_graph(boxes, order, QUICK_EDGES, NEVER)
    if outcome != FITS or not (ways := forward(graph, VALUES_PER_EDGE * QUICK_EDGES, NEVER)).fits:
        return None
    # The frontier comes first, layer by layer; then the cells off it; then those that are decided.
    layer_of = np.empty(len(boxes.size) + 1, np.int32)
    layer_of[order.boxes], layer_of[NO_BOX] = np.arange(len(boxes.size)), len(boxes.size)
    cells = np.argsort(layer_of[boxes.box_of] + (system.value != HIDDEN), kind="stable")
    mined = np.tile((system.value[cells] == MINE).view(np.int8), (count, 1))
    if _unrank(graph, ways, boxes.off_frontier, system.mines - boxes.known, mined) != count:
        return None
    by_cell = _shows(np.ascontiguousarray(mined.T[np.argsort(cells)]), system.scopes)
    return cells, np.ascontiguousarray(by_cell[cells].T)


@kernel
def _shows(mined: Grid, neighbours: Table) -> Shows:
    """By cell and by layout, as `mined` is."""
    shows = np.zeros(mined.shape, np.uint16)
    for cell in range(len(mined)):
        for other in row(neighbours, cell):
            for layout in range(mined.shape[1]):
                shows[cell, layout] += mined[other, layout]
        for layout in range(mined.shape[1]):
            shows[cell, layout] = MINED if mined[cell, layout] else 1 << shows[cell, layout]
    return shows


@kernel
def _unrank(graph: Graph, ways: Ways, off_frontier: int, mines: int, mined: Grid) -> int:
    """Fill a row of `mined` for each layout, its cells in the order of the layers. Returns how many exist.

    Layouts are numbered, and a number leads from the sink to the source along the edges whose share holds it.
    """
    size, first_edge, source, target, placed = (
        graph.size,
        graph.first_edge,
        graph.source,
        graph.target,
        graph.mines,
    )
    fewest, offset, values = ways.fewest, ways.offset, ways.values
    sink, layout, frontier = graph.first_state[1] - 1, 0, 0
    for cells in size:
        frontier += cells
    for at in range(offset[sink], offset[sink + 1]):
        on_frontier = fewest[sink] + at - offset[sink]
        elsewhere = _choose(off_frontier, mines - on_frontier) if values[at] else 0
        for number in range(int(values[at]) * elsewhere):
            if layout == len(mined):
                return layout + 1
            state, left, rank, end = sink, on_frontier, number // elsewhere, frontier
            _place(mined, layout, end, off_frontier, mines - on_frontier, number % elsewhere)
            for layer in range(len(size) - 1, -1, -1):
                end -= size[layer]
                for edge in range(first_edge[layer], first_edge[layer + 1]):
                    before = source[edge]
                    value = offset[before] + left - placed[edge] - fewest[before]
                    if target[edge] != state or not offset[before] <= value < offset[before + 1]:
                        continue
                    choices = _choose(size[layer], placed[edge])
                    if rank < values[value] * choices:
                        _place(mined, layout, end, size[layer], placed[edge], rank % choices)
                        state, left, rank = before, left - placed[edge], rank // choices
                        break
                    rank -= int(values[value]) * choices
            layout += 1
    return layout


@inner_loop
def _place(mined: Grid, layout: int, first: int, cells: int, mines: int, rank: int) -> None:
    """Put the mines into the cells in the way that has this rank."""
    for cell in range(cells):
        if not mines:
            return
        without = _choose(cells - cell - 1, mines)
        if rank >= without:
            mined[layout, first + cell] = 1
            rank -= without
            mines -= 1


@inner_loop
def _choose(cells: int, mines: int) -> int:
    ways = int(0 <= mines <= cells)
    for i in range(min(mines, cells - mines)):
        ways = ways * (cells - i) // (i + 1)
    return ways
