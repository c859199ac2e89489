"""What a player knows part of the way through a proof."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sapper.cell import BLANK, HIDDEN, MINE
from sapper.constraints import neighbours
from sapper.position import Position
from sapper.result import Rule
from sapper.runtime.arrays import Grid

Cells = frozenset[int]
NONE: Cells = frozenset()


class Clue(NamedTuple):
    """The `number` shown `at` a cell, which still needs `need` mines among the undecided `cells`."""

    at: int
    number: int
    need: int
    cells: Cells

    @property
    def spare(self) -> int:
        """How many of its cells are safe."""
        return len(self.cells) - self.need


@dataclass(frozen=True)
class Deduction:
    """A step, with its cells as indices into the position's grid."""

    rule: Rule
    clues: tuple[Clue, ...]
    safe: Cells
    mines: Cells
    text: str
    pattern: str | None = None


class Knowledge:
    """The position with the cells of earlier steps filled in. `targets` are the cells left to explain.

    Clues are read on demand, so the cost follows the size of the proof and not that of the board.
    """

    def __init__(self, position: Position, proven: Grid) -> None:
        self.position = position
        self.grid: list[int] = position.grid.tolist()
        on_board = np.zeros(proven.shape, np.bool_)
        position.crop(on_board)[:] = True
        targets = np.flatnonzero(on_board & (position.grid == HIDDEN) & (proven != HIDDEN))
        self.targets: dict[int, bool] = dict(
            zip(targets.tolist(), (proven[targets] == MINE).tolist(), strict=True)
        )
        self.withheld = False
        stride = position.stride
        self._around = [down * stride + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
        self._around.remove(0)
        self._clues: dict[int, Clue] = {}
        self._touching: dict[int, list[int]] = {}

    def clue(self, at: int) -> Clue:
        if at not in self._clues:
            grid = self.grid
            cells = frozenset([at + step for step in self._around if grid[at + step] == HIDDEN])
            self._clues[at] = Clue(at, grid[at], grid[at] - len(self.mines_around(at)), cells)
        return self._clues[at]

    def mines_around(self, at: int) -> list[int]:
        return [at + step for step in self._around if self.grid[at + step] == MINE]

    def touching(self, cell: int) -> list[int]:
        """Where the clues around a cell are."""
        if cell not in self._touching:
            grid = self.grid
            self._touching[cell] = [cell + step for step in self._around if 0 <= grid[cell + step] < BLANK]
        return self._touching[cell]

    def clues_near(self, cells: Iterable[int]) -> list[int]:
        return sorted({at for cell in cells for at in self.touching(cell)})

    def live_clues(self, decisive: bool = False) -> list[int]:
        """Where the clues that touch an undecided cell are; if `decisive`, only those that decide theirs."""
        grid = np.array(self.grid, np.int8)
        places = np.flatnonzero((grid >= 0) & (grid < BLANK))
        near = grid[neighbours(places, self.position.stride)]
        free, need = (near == HIDDEN).sum(axis=1), grid[places] - (near == MINE).sum(axis=1)
        live: list[int] = places[(free > 0) & ((need == 0) | (need == free) | (not decisive))].tolist()
        return live

    def outward(self, cell: int) -> Iterator[Clue]:
        """The clues of a cell's component, nearest first."""
        queue = list(self.touching(cell))
        seen = set(queue)
        for at in queue:
            clue = self.clue(at)
            yield clue
            further = [other for other in self.clues_near(clue.cells) if other not in seen]
            seen.update(further)
            queue += further

    def claimable(self, cells: Cells) -> Cells:
        """The forced cells that a step may list: not those past an open edge, nor any left undecided."""
        kept = frozenset(cell for cell in cells if cell in self.targets)
        self.withheld |= kept != cells
        return kept

    def learn(self, deduction: Deduction) -> list[int]:
        """Fill in a step's cells, and return where the clues that this changes are."""
        for cells, value in ((deduction.safe, BLANK), (deduction.mines, MINE)):
            for cell in cells:
                if self.targets.pop(cell) != (value == MINE):
                    raise AssertionError(f"A step and the proof disagree about {self.position.cell(cell)}.")
                self.grid[cell] = value
        changed = self.clues_near(deduction.safe | deduction.mines)
        for at in changed:
            self._clues.pop(at, None)
        return changed


def cells_of(clues: Iterable[Clue]) -> Cells:
    return NONE.union(*(clue.cells for clue in clues))


def twins(cell: int, clues: Sequence[Clue]) -> Cells:
    """The cells that touch the same of these clues as `cell`: the clues cannot tell them apart."""
    near = [clue.cells for clue in clues if cell in clue.cells]
    far = [clue.cells for clue in clues if cell not in clue.cells]
    return frozenset.intersection(*near).difference(*far)
