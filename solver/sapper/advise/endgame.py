"""Exact play over a list of layouts.

A set of layouts is worth the number of them that best play wins: 1 if no cell tells any apart, else the
best cell's sum over the subsets that its number makes.
"""

from typing import NamedTuple

import numpy as np

from sapper.advise.layouts import MINED, Shows
from sapper.runtime.arrays import Ints, Longs, Mask
from sapper.runtime.jit import kernel, subkernel

_WORK_PER_SET = 12  # besides one unit for each of its layouts

# What a frame of the search holds. Numba cannot cache a recursive function, so it keeps its own stack.
_COUNT, _KEY, _TO_BEAT, _BEST, _CELL, _BOUND, _NUMBERS, _LAST = range(8)


class Endgame(NamedTuple):
    column: int
    wins: int


def best_play(shows: Shows, work: int, stop: Mask) -> Endgame | None:
    """The best cell, and how many layouts it wins. None if the work runs out first.

    A tally has 16 bits, so there must be fewer than 65,536 layouts.
    """
    layouts, cells = shows.shape
    keys = np.asarray(np.random.PCG64(0).random_raw(layouts)).view(np.int64)
    memory = np.zeros((1 << min(layouts * 32, work // 32, 2**19).bit_length(), 2), np.int64)
    # Each level of the search opens a cell, so there are no more levels than cells.
    sets, tallies = np.empty((cells + 2, layouts), np.int32), np.empty((cells + 2, 2, cells), np.uint16)
    sets[0] = np.arange(layouts)
    column, wins = _search(shows, keys, memory, sets, tallies, np.zeros((cells + 2, 8), np.int64), work, stop)
    if wins == 1:
        column = int((shows == MINED).sum(axis=0).argmin())
    return Endgame(column, wins) if wins else None


@kernel
def _search(
    shows: Shows, keys: Longs, memory: Longs, sets: Ints, tallies: Shows, frames: Longs, work: int, stop: Mask
) -> tuple[int, int]:
    """Each frame finds its set's worth if that is above _TO_BEAT, else some upper bound that is not."""
    depth = column = 0
    frames[0, _COUNT], frames[0, _BEST], frames[0, _BOUND] = len(shows), 1, 1
    _tally(shows, sets, tallies, depth, len(shows))
    while work > 0 and not stop[0]:
        count, cell, bound = frames[depth, _COUNT], frames[depth, _CELL], frames[depth, _BOUND]
        to_beat, numbers = max(frames[depth, _BEST], frames[depth, _TO_BEAT]), frames[depth, _NUMBERS]
        if numbers and bound > to_beat:
            # The next subset of the cell in hand.
            number, size, key = numbers & -numbers, 0, 0
            frames[depth, _NUMBERS] -= number
            for i in range(count):
                layout = np.uint64(sets[depth, i])
                matches = shows[layout, cell] == number
                sets[depth + 1, np.uint64(size)] = layout
                size += matches
                key ^= keys[layout] * matches
            work -= count // 4
            needed, slot = to_beat - (bound - size), key & (len(memory) - 1)
            # A positive entry is a worth, and a negative one is minus an upper bound.
            if size > 1 and memory[slot, 0] == key and memory[slot, 1] >= -max(needed, 0):
                frames[depth, _BOUND] -= size - abs(memory[slot, 1])
            elif size > 1:
                depth += 1
                frames[depth, _COUNT], frames[depth, _KEY], frames[depth, _TO_BEAT] = size, key, needed
                frames[depth, _BEST] = frames[depth, _BOUND] = 1
                frames[depth, _NUMBERS] = frames[depth, _LAST] = 0
                _tally(shows, sets, tallies, depth, size)
                work -= size + _WORK_PER_SET
            continue

        if bound > frames[depth, _BEST]:
            frames[depth, _BEST], to_beat = bound, max(bound, to_beat)
            column = column if depth else cell
        cell, mines = (-1, count) if frames[depth, _LAST] else _safest_live(tallies, depth, count)
        if count - mines > to_beat:
            frames[depth, _CELL], frames[depth, _BOUND] = cell, count - mines
            frames[depth, _NUMBERS], tallies[depth, 1, cell] = tallies[depth, 1, cell] & (MINED - 1), 0
            frames[depth, _LAST] = mines == 0  # nothing beats learning something for free
            continue

        worth = max(frames[depth, _BEST], count - mines)
        if not depth:
            return column, worth
        key = frames[depth, _KEY]
        slot = key & (len(memory) - 1)
        memory[slot, 0], memory[slot, 1] = key, worth if worth > frames[depth, _TO_BEAT] else -worth
        depth -= 1
        frames[depth, _BOUND] -= count - worth
    return 0, 0


@subkernel
def _tally(shows: Shows, sets: Ints, tallies: Shows, depth: int, count: int) -> None:
    """For each cell, in how many of the set's layouts it is a mine, and all that it shows."""
    for cell in range(shows.shape[1]):
        tallies[depth, 0, cell] = tallies[depth, 1, cell] = 0
    for i in range(count):
        layout = np.uint64(sets[depth, i])
        for cell in range(shows.shape[1]):
            tallies[depth, 0, cell] += shows[layout, cell] == MINED
            tallies[depth, 1, cell] |= shows[layout, cell]


@subkernel
def _safest_live(tallies: Shows, depth: int, count: int) -> tuple[int, int]:
    """The cell with the fewest mines among those that can show two numbers and are still untried."""
    best = count << 16
    for cell in range(tallies.shape[2]):
        numbers = tallies[depth, 1, cell] & (MINED - 1)
        best = min(best, (tallies[depth, 0, cell] if numbers & (numbers - 1) else count) << 16 | cell)
    return best & 0xFFFF, best >> 16
