"""Finding the board: regular edges propose lattices, and the look of their cells decides among them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from sapper.errors import TooHardError, TooLargeError
from sapper.options import MAX_SIDE, Side
from sapper.runtime.arrays import Floats, Mask
from sapper.runtime.deadline import Deadline
from sapper_app.vision.lattice import LEVEL, SIDES, Lattice
from sapper_app.vision.lines import FAINTEST, dividers, fitted, within
from sapper_app.vision.spacing import Patch, regular_patches
from sapper_app.vision.tiles import COVERED, OTHER, Reals, classify, cut

MOST_TRIES = 60
FEWEST_CELLS = 4  # along a side


@dataclass(frozen=True, eq=False)
class Candidate:
    """A lattice, and the chances of what each of its cells shows."""

    lattice: Lattice
    chances: Reals

    @cached_property
    def weight(self) -> float:
        """How much of a board it is. Empty cells say little: any ruled paper has them."""
        return float(self.chances[..., 1:COVERED].sum() * 3 + self.chances[..., COVERED:OTHER].sum())

    @cached_property
    def convincing(self) -> bool:
        cells = self.lattice.rows * self.lattice.cols
        return self.weight > max(40, 0.5 * cells) and bool(self.chances[..., OTHER].mean() < 0.05)


def _check_time(deadline: Deadline) -> None:
    if deadline.expired:
        raise TooHardError(
            "Time ran out while reading the picture. Crop it to the game, or raise time_limit."
        )


def find_boards(picture: Image.Image, deadline: Deadline) -> list[Candidate]:
    """Every lattice of cells in the picture, the likeliest board first."""
    grey = picture.convert("L")
    finder = _Finder(picture, np.asarray(grey), deadline)
    patches, tries = regular_patches(grey), MOST_TRIES
    found = []
    while len(patches) and tries:
        patch, tries = Patch(*patches[0].tolist()), tries - 1
        patches = patches[~_alike(patch, patches)]
        if candidate := finder.follow(patch):
            found.append(candidate)
            patches = _unexplained(patches, candidate)
            tries = min(tries, MOST_TRIES // 4) if candidate.convincing else tries
    return sorted(found, key=lambda candidate: (not candidate.convincing, -candidate.weight))


def _unexplained(patches: Floats, candidate: Candidate) -> Floats:
    """Those off the lattice, and those of another spacing if it may be ruled paper with a board on it."""
    lattice = candidate.lattice
    _, x, y, _, spacing = patches.T
    left, top, right, bottom = lattice.part(-1, -1, lattice.rows + 2, lattice.cols + 2).box
    on_it = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    explained: Mask = on_it & (candidate.convincing | (abs(spacing / lattice.cell_width - 1) < 0.07))
    return patches[~explained]


def _alike(one: Patch, others: Floats) -> Mask:
    """For which the same try does: they overlap it, or repeat its pattern, as a wallpaper does."""
    score, x, y, _, spacing = others.T
    near = np.maximum(abs(one.x - x), abs(one.y - y)) < 0.7 * one.side
    alike: Mask = (abs(one.spacing - spacing) <= 0.07 * one.spacing) & (near | (one.score - score < 0.003))
    return alike


class _Finder:
    def __init__(self, picture: Image.Image, grey: np.ndarray, deadline: Deadline) -> None:
        self._picture = picture
        self._grey = grey
        self._deadline = deadline

    def follow(self, patch: Patch) -> Candidate | None:
        """The whole board of which this patch is a part, if it is one."""
        _check_time(self._deadline)
        count = round(patch.side / patch.spacing)
        half = count * patch.spacing / 2
        rough = Lattice(patch.x - half, patch.y - half, patch.spacing, patch.spacing, count, count)
        lattice = fitted(self._grey, rough, 0.07, 0.5)
        lattice = within(lattice.part((count - 3) // 2, (count - 3) // 2, 3, 3), *self._picture.size)
        if min(lattice.rows, lattice.cols) < 2 or self._look(lattice)[..., OTHER].mean() > 0.3:
            return None
        lattice = self._trimmed(self._grown(lattice))
        if min(lattice.rows, lattice.cols) < FEWEST_CELLS:
            return None
        lattice = self._refitted(lattice)
        chances = self._look(lattice)
        return Candidate(lattice, chances) if chances[..., OTHER].mean() < 0.4 else None

    def _look(self, lattice: Lattice) -> Reals:
        _check_time(self._deadline)
        return classify(cut(self._picture, lattice))

    def _refitted(self, lattice: Lattice) -> Lattice:
        shortest = min(lattice.rows, lattice.cols)
        return fitted(self._grey, lattice, 0.25 / shortest, 0.2) if shortest >= FEWEST_CELLS else lattice

    def _grown(self, lattice: Lattice) -> Lattice:
        """Add rows and columns while they look like more of the board, correcting the spacing on the way."""
        fitted_cells, sides = 25, SIDES
        while True:
            _check_time(self._deadline)
            growing = []
            for side in sides:
                if self._goes_on(lattice, side):
                    lattice = lattice.extended(side, 1)
                    growing.append(side)
            if not growing and sides == SIDES:
                return lattice
            # A side that has stopped is costly to look at, so it waits for a refit or for the others to stop.
            sides = tuple(growing) or SIDES
            if max(lattice.rows, lattice.cols) > MAX_SIDE:
                raise TooLargeError(f"The board in the picture has over {MAX_SIDE} rows or columns.")
            if lattice.rows * lattice.cols > 1.5 * fitted_cells:
                lattice, fitted_cells, sides = self._refitted(lattice), lattice.rows * lattice.cols, SIDES

    def _goes_on(self, lattice: Lattice, side: Side) -> bool:
        line = lattice.extended(side, 1).rim(side)
        visible = within(line, *self._picture.size)
        if not visible.rows * visible.cols:
            return False
        parted = dividers(self._grey, line, side in LEVEL) > FAINTEST
        if parted.mean() > 0.75:
            return True
        # Some skins draw no line between open cells, and a dialog may cover most of a row.
        chances = self._look(line).reshape(len(parted) + 1, -1)
        cells = chances[:, OTHER] < 0.1
        if np.mean(parted & cells[1:] & cells[:-1]) > 0.25:
            return True
        shown = np.nonzero(chances[:, 1:OTHER] > 0.95)[1] + 1
        if len(set(shown[shown < COVERED])) > 5:  # the rows or columns are numbered
            return False
        return bool(cells.mean() > 0.75 or len(shown) >= max(2, 0.15 * len(cells)))

    def _trimmed(self, lattice: Lattice) -> Lattice:
        """Without the outer rows and columns that have lines but no cells, such as a patterned frame."""
        for side in SIDES * 2:
            while min(lattice.rows, lattice.cols) >= FEWEST_CELLS:
                chances = self._look(lattice.rim(side))
                if np.mean(chances[..., OTHER] < 0.3) > 0.25 or np.sum(chances[..., 1:OTHER] > 0.95) > 1:
                    break
                lattice = lattice.extended(side, -1)
        return lattice
