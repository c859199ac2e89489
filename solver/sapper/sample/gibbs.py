"""Block Gibbs sampling: the counter redraws two windows of a layout at a time, exactly, given the rest.

Windows go in pairs so that mines can move between distant places even when the total is tight.
"""

import numpy as np

from sapper.cell import BLANK, COUNTED, HIDDEN
from sapper.constraints import around, is_clue, reduce_grid
from sapper.count.boxes import find_boxes
from sapper.count.chances import VALUES_PER_EDGE
from sapper.count.graph import CHOOSE, FITS, Graph, build_graph
from sapper.count.order import as_one, greedy_order
from sapper.count.passes import Ways, forward
from sapper.runtime.arrays import Floats, Grid, Ints, Longs, Mask
from sapper.runtime.jit import kernel, subkernel
from sapper.runtime.randomness import uniform

_BLOCK_EDGES = 20_000
_RIM = 2  # around a window: its outer clues, then a wall


@kernel
def redraw(
    grid: Grid,
    stride: int,
    layout: Mask,
    weights: Floats,
    windows: Longs,
    height: int,
    width: int,
    random: Longs,
    stop: Mask,
) -> None:
    """Redraw `layout` in each of the windows, which are given by the row and column of their corners.

    `weights` has the log weight of a layout for each number of mines in the HIDDEN cells.
    """
    mines = 0
    for cell in range(len(layout)):
        mines += layout[cell]
    block_stride, area = width + 2 * _RIM, (width + 2 * _RIM) * (height + 2 * _RIM)
    block, origin = np.empty(2 * area, np.int8), np.empty(2 * area, np.int32)
    done = 0
    while done < len(windows) and not stop[0]:
        other = min(done + 1, len(windows) - 1)
        # Windows that could share a clue cannot be drawn side by side.
        apart = abs(windows[done, 0] - windows[other, 0]) >= height + 2
        apart |= abs(windows[done, 1] - windows[other, 1]) >= width + 2
        inside = 0
        for begin in range(0, area * (1 + apart), area):
            top, left = windows[done, 0], windows[done, 1]
            part, origins = block[begin : begin + area], origin[begin : begin + area]
            inside += _cut_out(grid, stride, layout, top, left, part, block_stride, origins)
            done += 1
        used = block[: area * (1 + apart)]
        mines += _redraw_block(
            used, block_stride, origin, layout, weights[mines - inside :], inside, random, stop
        )


@subkernel
def _cut_out(
    grid: Grid, stride: int, layout: Mask, top: int, left: int, block: Grid, block_stride: int, origin: Ints
) -> int:
    """Copy a window into `block`, with clues that ask for the mines now in it. Returns how many those are."""
    for cell in range(len(block)):
        block[cell], origin[cell] = BLANK, -1
    rows, mines = len(block) // block_stride, 0
    for row in range(max(_RIM, _RIM - top), min(rows - _RIM, len(grid) // stride + _RIM - top)):
        for col in range(max(_RIM, _RIM - left), min(block_stride - _RIM, stride + _RIM - left)):
            cell, copy = (top + row - _RIM) * stride + left + col - _RIM, row * block_stride + col
            if grid[cell] != HIDDEN:
                continue
            block[copy], origin[copy] = HIDDEN, cell
            mines += layout[cell]
            for i in range(8):
                if is_clue(grid[cell + around(stride)[i]]):
                    clue = copy + around(block_stride)[i]
                    block[clue] = block[clue] % BLANK + layout[cell]
    return mines


@subkernel
def _redraw_block(
    block: Grid,
    stride: int,
    origin: Ints,
    layout: Mask,
    weights: Floats,
    mines: int,
    random: Longs,
    stop: Mask,
) -> int:
    """Returns the change in the number of mines. A block that is too wide is left as it is."""
    forced = reduce_grid(block, stride)
    boxes = find_boxes(block, stride)
    graph = build_graph(boxes, as_one(greedy_order(boxes, boxes.size[:0])), _BLOCK_EDGES, stop)
    if graph.outcome != FITS:
        return 0
    ways = forward(graph, VALUES_PER_EDGE * _BLOCK_EDGES, stop)
    if not ways.fits or ways.in_logs[0]:
        return 0
    to_place, room = _draw_boxes(graph, ways, weights[forced:], random), boxes.size
    change = -mines
    for cell in range(len(block)):
        if block[cell] == HIDDEN:
            box = boxes.box_of[cell]
            mined = uniform(random) * room[box] < to_place[box]
            layout[origin[cell]] = mined
            to_place[box] -= mined
            room[box] -= 1
            change += mined
        else:
            change += block[cell] == COUNTED
    return change


@subkernel
def _draw_boxes(graph: Graph, ways: Ways, weights: Floats, random: Longs) -> Ints:
    """Each box's mines, by a walk from the sink to the source that takes each edge by its share."""
    _, _, first_state, box, size, first_edge, source, target, placed = graph
    _, _, fewest, offset, values = ways
    state = first_state[1] - 1
    span, top = offset[state + 1] - offset[state], -np.inf
    for i in range(span):
        if values[offset[state] + i]:
            top = max(top, weights[fewest[state] + i])
    mines, seen = 0, 0.0
    for i in range(span):
        if values[offset[state] + i]:
            share = values[offset[state] + i] * np.exp(weights[fewest[state] + i] - top)
            seen += share
            if uniform(random) * seen < share:
                mines = fewest[state] + i

    drawn = np.empty(len(box), np.int32)
    for layer in range(len(box) - 1, -1, -1):
        ticket, taken = uniform(random) * values[offset[state] + mines - fewest[state]], 0
        for edge in range(first_edge[layer], first_edge[layer + 1]):
            if target[edge] == state:
                before = source[edge]
                value = offset[before] + mines - placed[edge] - fewest[before]
                if offset[before] <= value < offset[before + 1] and values[value]:
                    taken = edge
                    ticket -= values[value] * CHOOSE[size[layer], placed[edge]]
                    if ticket < 0:
                        break
        drawn[box[layer]], state = placed[taken], source[taken]
        mines -= placed[taken]
    return drawn
