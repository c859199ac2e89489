"""Telling covered cells from open empty ones.

In a flat skin only colour parts them, and which colour is which is the skin's choice. So blank cells are
judged a region at a time: by their own look, by whether they have the numbers' ground, by what the numbers
around them need, and by their likeness to the regions that those have settled.
"""

from collections import Counter

import numpy as np

from sapper.runtime.arrays import Floats, Longs, Mask
from sapper_app.vision.grounds import around, distances, grounds, sure_numbers
from sapper_app.vision.network import Pixels, Reals
from sapper_app.vision.tiles import CELL, COVERED, FLAG, MARGIN, MINE, QUESTION

ALIKE = 14.0  # root mean square difference of two tiles, in levels of 255
UNKNOWN = 9.0  # the difference assumed from a kind of cell of which there is no example
SETTLED = 4.0  # log odds
MOST_EXAMPLES = 400


def covered_odds(tiles: Pixels, chances: Reals, kinds: Longs) -> Floats:
    """The log odds that each blank cell is covered, and 0 for other cells."""
    blank = (kinds == 0) | (kinds == COVERED)
    odds = np.zeros(kinds.shape)
    if not blank.any():
        return odds
    own = np.log((chances[..., COVERED] + 1e-9) / (chances[..., 0] + 1e-9)).clip(-4, 4)
    own += _ground_evidence(tiles, chances, kinds, blank)
    looks = _looks(tiles)
    regions = _regions(blank, own > 0, looks)
    members = regions[blank]
    scores = np.bincount(members, own[blank]) / np.bincount(members)
    scores += _rule_evidence(regions, kinds, chances, scores < 0)
    if not np.any((kinds > 0) & (kinds < COVERED)):
        scores += 3  # an opening has numbers around it
    odds[blank] = (scores + _likeness(looks[blank], members, scores))[members]
    return odds


def _ground_evidence(tiles: Pixels, chances: Reals, kinds: Longs, blank: Mask) -> Floats:
    """In most flat skins the empty cells are just those with the numbers' ground. See if the rules agree."""
    numbers, colours = sure_numbers(chances), grounds(tiles)
    apart = distances(colours, colours[numbers])
    empty, covered = blank & (apart <= 4), blank & (apart > 7)
    closed = covered | (~blank & (kinds > COVERED))
    short = numbers & (around(~numbers & ~empty, True).sum(axis=2) < kinds)
    breaches = short.sum() + np.sum(empty & around(closed, False).any(axis=2))
    # Where the numbers' ground is theirs alone, as when each has its tint, it tells nothing.
    if not empty.any() or not covered.any() or breaches > 0.08 * numbers.sum():
        return np.zeros(kinds.shape)
    return np.asarray(7.0 * covered - 7.0 * empty)


def _looks(tiles: Pixels) -> Reals:
    """Each cell at half size, scaled so that the distance between two is their typical difference."""
    inner = tiles[:, :, MARGIN:-MARGIN, MARGIN:-MARGIN].astype(np.float32)
    halved = inner[:, :, ::2] + inner[:, :, 1::2]
    halved = (halved[:, :, :, ::2] + halved[:, :, :, 1::2]).reshape(*tiles.shape[:2], -1)
    return np.asarray((halved - 512) / (4 * 3**0.5 * CELL / 2), np.float32)


def _regions(blank: Mask, seems_covered: Mask, looks: Reals) -> Longs:
    """Number the regions of touching blank cells, with -1 elsewhere.

    Opening an empty cell opens all around it, so as a rule a region is all open or all covered.
    It is parted only where both the network and the pixels see a change.
    """
    regions = np.full(blank.shape, -1)
    waiting, count = set(map(tuple, np.argwhere(blank).tolist())), 0
    while waiting:
        reached = [waiting.pop()]
        for cell in reached:
            regions[cell] = count
            near = {(cell[0] + down, cell[1] + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            for other in near & waiting:
                same = seems_covered[other] == seems_covered[cell]
                if same or np.linalg.norm(looks[other] - looks[cell]) < ALIKE:
                    waiting.remove(other)
                    reached.append(other)
        count += 1
    return regions


def _rule_evidence(regions: Longs, kinds: Longs, chances: Reals, seem_open: Mask) -> Floats:
    """A region is covered if numbers need it for their mines, and open if many touch it and none does."""
    numbers = chances[..., 1:COVERED].max(axis=2) > 0.97
    near = around(regions, -1)
    # Past the edge counts as room, since the picture may be a crop.
    spares = (around(~numbers, True).sum(axis=2) - kinds)[numbers].tolist()
    besides = [Counter(region for region in each if region >= 0) for each in near[numbers].tolist()]
    touching, needing = np.zeros((2, len(seem_open)))
    for beside, spare in zip(besides, spares, strict=True):
        for region, cells in beside.items():
            touching[region] += 1
            needing[region] += 0 <= spare < cells
    # Along a straight frontier either side has room for the mines, and then neither need be open.
    no_room = seem_open & (needing == 0)
    for beside, spare in zip(besides, spares, strict=True):
        for region in beside:
            if spare < sum(cells for other, cells in beside.items() if other == region or no_room[other]):
                touching[region] = 0
    beside_marks = near[np.isin(kinds, (FLAG, QUESTION, MINE))]
    touching[beside_marks[beside_marks >= 0]] = 0
    return np.where(needing > 0, np.minimum(10, 2 + 3 * needing), -np.minimum(6, touching / 3))


def _likeness(looks: Reals, members: Longs, scores: Floats) -> Floats:
    """For each region, how much more its cells resemble settled covered regions than settled open ones."""
    # Lighting changes a cell's overall colour from one end of some boards to the other, but not its shape.
    pixels = looks.reshape(len(looks), -1, 3)
    looks = (pixels - pixels.mean(axis=1, keepdims=True) / 2).reshape(looks.shape)
    covered, opened = (_nearest(looks, members, sign * scores[members] > SETTLED) for sign in (1, -1))
    votes = (4 * np.log((opened + 2) / (covered + 2))).clip(-8, 8)
    return np.bincount(members, votes) / np.bincount(members)


def _nearest(looks: Reals, members: Longs, examples: Mask) -> Reals:
    """The distance from each cell to the closest example in another region; UNKNOWN if there is none."""
    chosen = np.flatnonzero(examples)
    chosen = chosen[:: 1 + len(chosen) // MOST_EXAMPLES]
    lengths = np.einsum("ij,ij->i", looks, looks)
    squares = lengths[:, None] + lengths[chosen] - 2 * looks @ looks[chosen].T
    squares[members[:, None] == members[chosen]] = np.inf
    nearest = np.sqrt(squares.min(axis=1, initial=np.inf).clip(0))
    return np.where(np.isfinite(nearest), nearest, np.float32(UNKNOWN))
