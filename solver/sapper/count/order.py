"""The order of the sweep. Its cost is exponential in how many clues are half-decided at once."""

from typing import NamedTuple

import numpy as np

from sapper.count.boxes import Boxes
from sapper.runtime.arrays import Floats, Ints
from sapper.runtime.deadline import Deadline
from sapper.runtime.jit import kernel, subkernel

_GREEDY_TRIES = 12
_WIDEST_LOOK = 32  # candidates for the next clue; a front this wide is past counting anyway


class Order(NamedTuple):
    """Component `c` is `boxes[starts[c]:starts[c + 1]]`, swept from left to right."""

    boxes: Ints
    starts: Ints

    def only(self, components: list[int]) -> "Order":
        parts = [self.boxes[self.starts[c] : self.starts[c + 1]] for c in components]
        starts = np.cumsum([0, *map(len, parts)], dtype=np.int32)
        return Order(np.concatenate([self.boxes[:0], *parts]), starts)


@kernel
def greedy_order(boxes: Boxes, seeds: Ints) -> Order:
    """Split into components, and in each keep finishing the clue that opens the fewest others.

    A component starts from its clue in `seeds`, or else from its first.
    """
    clue_degree, clue_boxes = boxes.clue_degree, boxes.clue_boxes
    box_degree, box_clues = boxes.box_degree, boxes.box_clues
    count, clues = len(boxes.size), len(boxes.need)
    order, starts = np.empty(count, np.int32), np.empty(clues + 1, np.int32)
    swept = np.empty(count, np.int32)
    left, front, seen = np.empty(clues, np.int32), np.empty(clues, np.int32), np.empty(clues, np.int32)
    for box in range(count):
        swept[box] = False
    for clue in range(clues):
        left[clue], seen[clue] = clue_degree[clue], 0
    opened = 2**31 - 1  # in `seen`, which otherwise holds the last look that met the clue
    placed = components = look = 0
    for turn in range(len(seeds) + clues):
        seed = seeds[turn] if turn < len(seeds) else turn - len(seeds)
        if seen[seed] == opened:
            continue
        starts[components] = placed
        components += 1
        front[0], seen[seed], width = seed, opened, 1
        while width:
            best, fewest = front[0], opened
            for i in range(min(width, _WIDEST_LOOK) if width > 1 else 0):
                clue, new = front[i], 0
                look += 1
                for j in range(clue_degree[clue]):
                    box = clue_boxes[clue, j]
                    for k in range(0 if swept[box] else box_degree[box]):
                        other = box_clues[box, k]
                        if seen[other] < look:
                            seen[other] = look
                            new += 1
                if new < fewest:
                    best, fewest = clue, new
                    if not new:
                        break
            for j in range(clue_degree[best]):
                box = clue_boxes[best, j]
                if swept[box]:
                    continue
                swept[box], order[placed] = True, box
                placed += 1
                for k in range(box_degree[box]):
                    other = box_clues[box, k]
                    left[other] -= 1
                    if seen[other] != opened:
                        seen[other], front[width] = opened, other
                        width += 1
            kept = 0
            for i in range(width):
                front[kept] = front[i]
                kept += left[front[i]] > 0
            width = kept
    starts[components] = placed
    return Order(order, starts[: components + 1])


@subkernel
def as_one(order: Order) -> Order:
    """With the components end to end as one, so that a path through the graph is a whole layout."""
    starts = np.empty(2, np.int32)
    starts[0], starts[1] = 0, len(order.boxes)
    return Order(order.boxes, starts)


@kernel
def sweep_costs(boxes: Boxes, order: Order) -> Floats:
    """For each component, an upper bound on the states of its sweep."""
    left = boxes.free.copy()
    costs = np.empty(len(order.starts) - 1, np.float64)
    for component in range(len(costs)):
        costs[component] = log_states = 0.0
        for layer in range(order.starts[component], order.starts[component + 1]):
            box = order.boxes[layer]
            for j in range(boxes.box_degree[box]):
                clue = boxes.box_clues[box, j]
                need, free = boxes.need[clue], boxes.free[clue]
                before = min(need, left[clue]) - max(0, need - (free - left[clue])) + 1
                left[clue] -= boxes.size[box]
                after = min(need, left[clue]) - max(0, need - (free - left[clue])) + 1
                log_states += np.log(after / before)
            costs[component] += np.exp(min(log_states, 600.0))
    return costs


def quick_order(boxes: Boxes) -> Order:
    return greedy_order(boxes, np.empty(0, np.int32))


def careful_order(boxes: Boxes, stride: int, deadline: Deadline) -> Order:
    """For each component, the cheapest of several greedy orders and of straight sweeps along each axis."""
    best = quick_order(boxes)
    cheapest, lengths = sweep_costs(boxes, best), np.diff(best.starts)
    component = np.repeat(np.arange(len(lengths)), lengths)
    rows, cols = np.divmod(boxes.box_cell[best.boxes], stride)
    straight = [best.boxes[np.lexsort((*axes, component))] for axes in ((rows, cols), (cols, rows))]
    random = np.random.default_rng(0)
    for attempt in range(len(straight) + _GREEDY_TRIES):
        if deadline.expired:
            break
        if attempt < len(straight):
            other = Order(straight[attempt], best.starts)
        else:
            seeds = boxes.box_clues[best.boxes[best.starts[:-1] + random.integers(lengths)], 0]
            other = greedy_order(boxes, seeds)
        costs = sweep_costs(boxes, other)
        best = Order(np.where((costs < cheapest)[component], other.boxes, best.boxes), best.starts)
        cheapest = np.minimum(costs, cheapest)
    return best
