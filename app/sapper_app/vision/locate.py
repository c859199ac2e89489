"""Finding the board: regular edges or digits propose lattices, and the look of their cells decides."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from sapper.runtime.arrays import Floats, Mask
from sapper.runtime.deadline import Deadline
from sapper_app.vision.extent import FEWEST_CELLS, Follower
from sapper_app.vision.glyph_grid import glyph_lattices
from sapper_app.vision.grounds import palette_of, sure_numbers, with_buttons, with_plain_cells
from sapper_app.vision.lattice import Lattice
from sapper_app.vision.lines import fitted, within
from sapper_app.vision.network import Pixels, Reals
from sapper_app.vision.spacing import Patch, regular_patches
from sapper_app.vision.tiles import COVERED, OTHER, classify, cut

MOST_TRIES = 60
FEW_STRANGE = 0.05  # of a board's tiles, those that look like no cell


@dataclass(frozen=True, eq=False)
class Candidate:
    """A lattice that may be a board, its tiles, and the chances of what each shows."""

    lattice: Lattice
    tiles: Pixels
    chances: Reals

    @cached_property
    def weight(self) -> float:
        """How much of a board it is. Empty cells say little: any ruled paper has them."""
        shown = self.chances[..., 1:COVERED].sum() * 3 + self.chances[..., COVERED:OTHER].sum()
        return float(shown - self.chances[..., OTHER].sum())

    @cached_property
    def convincing(self) -> bool:
        cells = self.lattice.rows * self.lattice.cols
        return self.weight > max(40, 0.5 * cells) and bool(self.chances[..., OTHER].mean() < FEW_STRANGE)


def survey(picture: Image.Image, lattice: Lattice) -> Candidate:
    tiles = cut(picture, lattice)
    return Candidate(lattice, tiles, with_plain_cells(tiles, with_buttons(tiles, classify(tiles))))


def find_boards(picture: Image.Image, deadline: Deadline) -> list[Candidate]:
    """Every lattice of cells in the picture, the likeliest board first."""
    grey = picture.convert("L")
    levels = np.asarray(grey)
    follower = Follower(picture, levels, deadline)
    patches, tries = regular_patches(grey), MOST_TRIES
    found, most_strange = [], 0.3
    while len(patches) and tries:
        patch, tries = Patch(*patches[0].tolist()), tries - 1
        patches = patches[~_alike(patch, patches)]
        if candidate := _from_patch(follower, levels, patch, most_strange):
            found.append(candidate)
            patches = _unexplained(patches, candidate)
            if candidate.convincing:  # a wallpaper would take longer to follow than the board did
                tries, most_strange = min(tries, MOST_TRIES // 6), FEW_STRANGE
    # Where cells have no lines between them, the digits give the better fit.
    best = [each for each in found if each.convincing]
    if all(len(palette_of(each.tiles, each.chances).covered) for each in best):
        for lattice in glyph_lattices(picture)[: 1 if best else None]:
            seed = within(lattice, *picture.size)
            if min(seed.rows, seed.cols) >= 2 and (candidate := _from_glyphs(follower, seed)):
                found.append(candidate)
    return sorted(found, key=lambda candidate: (not candidate.convincing, -candidate.weight))


def _from_patch(follower: Follower, grey: Pixels, patch: Patch, most_strange: float) -> Candidate | None:
    """The whole board of which this patch is a part, if it is one."""
    rows, cols = round(patch.side / patch.down), round(patch.side / patch.across)
    x, y = patch.x - cols * patch.across / 2, patch.y - rows * patch.down / 2
    lattice = fitted(grey, Lattice(x, y, patch.across, patch.down, rows, cols), 0.07, 0.5)
    lattice = within(lattice.part((rows - 3) // 2, (cols - 3) // 2, 3, 3), *grey.shape[::-1])
    if min(lattice.rows, lattice.cols) < 2:
        return None
    chances = follower.look(lattice)[1]
    if chances[..., OTHER].mean() > most_strange and sure_numbers(chances).sum() < 3:
        return None
    lattice = follower.along_lines(lattice)
    return _completed(follower, follower.refitted(lattice)) if min(lattice.rows, lattice.cols) >= 3 else None


def _from_glyphs(follower: Follower, seed: Lattice) -> Candidate | None:
    merged = len(palette_of(*follower.look(seed)).covered)
    return _completed(follower, seed if merged else follower.along_lines(seed, shift=0.02))


def _completed(follower: Follower, seed: Lattice) -> Candidate | None:
    tiles, chances = follower.look(seed)
    lattice = follower.over_plain_cells(seed, tiles, chances)
    if min(lattice.rows, lattice.cols) < FEWEST_CELLS:
        return None
    if lattice != seed:
        tiles, chances = follower.look(lattice)
    chances = with_plain_cells(tiles, chances)
    return Candidate(lattice, tiles, chances) if chances[..., OTHER].mean() < 0.4 else None


def _unexplained(patches: Floats, candidate: Candidate) -> Floats:
    """Those off the lattice, and those of another spacing if it may be ruled paper with a board on it."""
    lattice = candidate.lattice
    _, x, y, _, across, down = patches.T
    left, top, right, bottom = lattice.part(-1, -1, lattice.rows + 2, lattice.cols + 2).box
    on_it = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    in_step = np.maximum(abs(across / lattice.cell_width - 1), abs(down / lattice.cell_height - 1)) < 0.07
    explained: Mask = on_it & (candidate.convincing | in_step)
    return patches[~explained]


def _alike(one: Patch, others: Floats) -> Mask:
    """For which the same try does: they overlap it, or repeat its pattern, as a wallpaper does."""
    score, x, y, _, across, down = others.T
    near = np.maximum(abs(one.x - x), abs(one.y - y)) < 0.7 * one.side
    in_step = np.maximum(abs(across / one.across - 1), abs(down / one.down - 1)) <= 0.07
    alike: Mask = in_step & (near | (one.score - score < 0.003))
    return alike
