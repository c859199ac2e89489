"""Plays an endgame exactly, over a list of its layouts.

A set of layouts is worth the number of them that best play wins: 1 if no cell tells any apart, else the
best cell's sum over the subsets that its number makes.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sapper.advise.effort import Effort
from sapper.advise.layouts import MINED, Shows, list_layouts
from sapper.runtime.arrays import Ints, Longs, Mask
from sapper.runtime.jit import inner_loop, kernel
from sapper.system.system import System

_WORK_PER_SET = 12  # besides one unit for each of its layouts

# What a frame of the search holds. Numba cannot cache a recursive function, so it keeps its own stack.
_COUNT, _KEY, _TO_BEAT, _BEST, _CELL, _BOUND, _NUMBERS, _LAST = range(8)


class Play(NamedTuple):
    cell: int
    wins: int  # layouts


class Endgame:
    """A subgame with few enough layouts to list. Each question may take the effort's work, or gets None."""

    def __init__(self, cells: Longs, shows: Shows, work: int, stop: Mask) -> None:
        self._cells, self._shows, self._work, self._stop = cells, shows, work, stop
        self.layouts = len(shows)
        self._keys = np.asarray(np.random.PCG64(0).random_raw(self.layouts)).view(np.int64)
        self._memory = np.zeros((1 << min(self.layouts * 32, work // 32, 2**19).bit_length(), 2), np.int64)

    @classmethod
    def of(cls, system: System, log_layouts: float, effort: Effort, stop: Mask) -> "Endgame | None":
        """A tally has 16 bits, so the effort must allow fewer than 65,536 layouts."""
        layouts = round(math.exp(min(log_layouts, 30)))
        if layouts > effort.endgame_layouts or layouts * len(system.value) > 200 * effort.endgame_layouts:
            return None
        listed = list_layouts(system, layouts) if len(system.value) else None
        return listed and cls(*listed, effort.endgame_work, stop)

    def best_play(self) -> Play | None:
        column, wins = self._search(np.arange(self.layouts))
        if wins == 1:  # no cell tells anything
            column = int((self._shows == MINED).sum(axis=0).argmin())
        return Play(int(self._cells[column]), wins) if wins else None

    def wins_after(self, cells: Sequence[int]) -> int | None:
        """How many layouts best play wins after these cells have been opened."""
        shown = self._shows[:, np.isin(self._cells, cells)]
        alive = np.flatnonzero((shown != MINED).all(axis=1))
        numbers, groups = np.unique(shown[alive], axis=0, return_inverse=True)
        wins = [self._search(alive[groups.ravel() == group])[1] for group in range(len(numbers))]
        return sum(wins) if all(wins) else None

    def _search(self, layouts: Longs) -> tuple[int, int]:
        # Each level of the search opens a cell and leaves fewer layouts.
        cells = len(self._cells)
        levels = min(cells, len(layouts)) + 2
        sets, tallies = np.empty((levels, len(layouts)), np.int32), np.empty((levels, 2, cells), np.uint16)
        sets[0], frames = layouts, np.zeros((levels, 8), np.int64)
        return _search(self._shows, self._keys, self._memory, sets, tallies, frames, self._work, self._stop)


@kernel
def _search(
    shows: Shows, keys: Longs, memory: Longs, sets: Ints, tallies: Shows, frames: Longs, work: int, stop: Mask
) -> tuple[int, int]:
    """Each frame finds its set's worth if that is above _TO_BEAT, else some upper bound that is not."""
    depth = column = 0
    frames[0, _COUNT], frames[0, _BEST], frames[0, _BOUND] = sets.shape[1], 1, 1
    _tally(shows, sets, tallies, depth, sets.shape[1])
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


@inner_loop
def _tally(shows: Shows, sets: Ints, tallies: Shows, depth: int, count: int) -> None:
    """For each cell, in how many of the set's layouts it is a mine, and all that it shows."""
    for cell in range(shows.shape[1]):
        tallies[depth, 0, cell] = tallies[depth, 1, cell] = 0
    for i in range(count):
        layout = np.uint64(sets[depth, i])
        for cell in range(shows.shape[1]):
            tallies[depth, 0, cell] += shows[layout, cell] == MINED
            tallies[depth, 1, cell] |= shows[layout, cell]


@inner_loop
def _safest_live(tallies: Shows, depth: int, count: int) -> tuple[int, int]:
    """The cell with the fewest mines among those that can show two numbers and are still untried."""
    best = count << 16
    for cell in range(tallies.shape[2]):
        numbers = tallies[depth, 1, cell] & (MINED - 1)
        best = min(best, (tallies[depth, 0, cell] if numbers & (numbers - 1) else count) << 16 | cell)
    return best & 0xFFFF, best >> 16
