"""The sweep as a layered graph: one layer for each box, and one path for each way to fill the boxes.

A state is what each half-decided clue still needs, three bits to a clue in one word.
"""

import math
from typing import NamedTuple

import numpy as np

from sapper.count.boxes import Boxes
from sapper.count.order import Order
from sapper.runtime.arrays import Ints, Mask
from sapper.runtime.jit import kernel, subkernel

FITS, NO_LAYOUT, TOO_WIDE = 0, 1, 2

CHOOSE = np.array([[math.comb(cells, mines) for mines in range(9)] for cells in range(9)], np.float64)
"""The ways to put some mines into a box."""

_SLOT_BITS = 3  # enough, since a clue that needs 8 is reduced away
_SLOTS = 21
_HASH_FACTOR = 0x2545F4914F6CDD1D


class Graph(NamedTuple):
    """Every edge lies on a whole path. A component's states run from its source to its one sink."""

    outcome: int  # anything but FITS leaves the rest undefined
    starts: Ints  # each component's first layer
    first_state: Ints  # by component
    box: Ints  # by layer
    size: Ints  # by layer
    first_edge: Ints  # by layer
    source: Ints  # by edge, as are the next two
    target: Ints
    mines: Ints


@kernel
def build_graph(boxes: Boxes, order: Order, max_edges: int, stop: Mask) -> Graph:
    layers, components = len(order.boxes), len(order.starts) - 1
    graph = Graph(
        FITS,
        order.starts,
        np.empty(components + 1, np.int32),
        order.boxes,
        np.empty(layers, np.int32),
        np.empty(layers + 1, np.int32),
        np.empty(max_edges, np.int32),
        np.empty(max_edges, np.int32),
        np.empty(max_edges, np.int32),
    )
    outcome = _sweep(boxes, graph, stop)
    if outcome == FITS:
        _drop_dead_ends(graph)
    return Graph(outcome, graph[1], graph[2], graph[3], graph[4], graph[5], graph[6], graph[7], graph[8])


@subkernel
def _sweep(boxes: Boxes, graph: Graph, stop: Mask) -> int:
    _, starts, first_state, layer_box, layer_size, first_edge, source, target, mines = graph
    box_degree, box_clues, need, free = boxes.box_degree, boxes.box_clues, boxes.need, boxes.free
    max_edges = len(source)
    words = np.empty(max_edges + len(starts), np.int64)
    # One hash table serves all layers: an entry below the layer's first state counts as empty.
    table, cleared = np.empty(4 * max_edges + 16, np.int32), 0
    left, shift = free.copy(), np.empty(len(need), np.int32)
    slots_taken = states = edges = 0
    for component in range(len(starts) - 1):
        first_state[component] = begin = states
        words[states] = 0
        states += 1
        for layer in range(starts[component], starts[component + 1]):
            box = layer_box[layer]
            size, degree = boxes.size[box], box_degree[box]
            layer_size[layer], first_edge[layer] = size, edges
            opening = one_mine = closing = 0
            for j in range(degree):
                clue = box_clues[box, j]
                if left[clue] == free[clue]:
                    slot = 0
                    while slots_taken >> slot & 1:
                        slot += _SLOT_BITS
                    if slot == _SLOTS * _SLOT_BITS:
                        return TOO_WIDE
                    slots_taken |= 1 << slot
                    shift[clue] = slot
                    opening += need[clue] * (1 << slot)
                left[clue] -= size
                one_mine += 1 << shift[clue]
                closing += (left[clue] == 0) << shift[clue]
            slots_taken -= closing

            end, buckets = states, 16
            while buckets < 2 * min((end - begin) * (size + 1), max_edges):
                buckets *= 2
            while cleared < buckets:
                table[cleared] = -1
                cleared += 1
            for state in range(begin, end):
                word = words[state] + opening
                fewest, most = 0, size
                for j in range(degree):
                    clue = box_clues[box, j]
                    wanted = word >> shift[clue] & 7
                    fewest, most = max(fewest, wanted - left[clue]), min(most, wanted)
                if edges + most - fewest >= max_edges or stop[0]:
                    return TOO_WIDE
                for placed in range(fewest, most + 1):
                    after = word - placed * one_mine
                    bucket = ((after ^ after >> 29) * _HASH_FACTOR >> 36) & (buckets - 1)
                    while table[bucket] >= end and words[table[bucket]] != after:
                        bucket = (bucket + 1) & (buckets - 1)
                    if table[bucket] < end:
                        table[bucket], words[states] = states, after
                        states += 1
                    source[edges], target[edges], mines[edges] = state, table[bucket], placed
                    edges += 1
            if states == end:
                return NO_LAYOUT
            begin = end
    first_state[len(starts) - 1], first_edge[len(layer_box)] = states, edges
    return FITS


@subkernel
def _drop_dead_ends(graph: Graph) -> None:
    _, _, first_state, _, _, first_edge, source, target, mines = graph
    live = np.empty(first_state[-1], np.int32)
    for state in range(len(live)):
        live[state] = 0
    for component in range(1, len(first_state)):
        live[first_state[component] - 1] = 1
    for edge in range(first_edge[-1] - 1, -1, -1):
        live[source[edge]] |= live[target[edge]]
    kept = begin = 0
    for layer in range(1, len(first_edge)):
        for edge in range(begin, first_edge[layer]):
            source[kept], target[kept], mines[kept] = source[edge], target[edge], mines[edge]
            kept += live[target[edge]]
        begin, first_edge[layer] = first_edge[layer], kept
