"""Answers by trying every assignment. Nothing here comes from Sapper."""

import functools
import itertools

import numpy as np
from hypothesis import strategies as st

TOPOLOGIES = ["square", "torus", "hex", "knight"]


def around(rows, row, col, topology="square"):
    """By distance, and not by steps as Sapper does it."""
    height, width = len(rows), len(rows[0])

    def touches(r, c):
        down, across = abs(r - row), abs(c - col)
        if topology == "torus":
            down, across = min(down, height - down), min(across, width - across)
        if topology == "hex":
            return (down, abs(2 * c + r % 2 - 2 * col - row % 2)) in ((0, 2), (1, 1))
        return down * across == 2 if topology == "knight" else max(down, across) == 1

    near = itertools.product(range(row - 2, row + 3), range(col - 2, col + 3))
    return sorted(cell for cell in {(r % height, c % width) for r, c in near} if touches(*cell))


def cells_with(rows, symbols):
    return [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol in symbols]


def layouts(rows, mines=None, known="*", topology="square"):
    """The hidden cells, and a row of 0s and 1s over them for each layout that fits."""
    hidden, given = cells_with(rows, set(".F") - set(known)), set(cells_with(rows, known))
    table = (np.arange(2 ** len(hidden))[:, None] >> np.arange(len(hidden))) & 1
    for row, col in cells_with(rows, "012345678"):
        near = around(rows, row, col, topology)
        columns = [i for i, cell in enumerate(hidden) if cell in near]
        table = table[table[:, columns].sum(axis=1) + len(given.intersection(near)) == int(rows[row][col])]
    return hidden, table if mines is None else table[table.sum(axis=1) + len(given) == mines]


def dealt(random, height, width, density, hidden, topology="square"):
    """Rows with at most `hidden` hidden cells that some layout fits, and that layout's total."""
    mined = random.random((height, width)) < density
    rows = [["*" if mine else "S" for mine in row] for row in mined]
    for row, col in np.argwhere(~mined & (random.random(mined.shape) < random.uniform(0.3, 1))):
        rows[row][col] = str(sum(mined[cell] for cell in around(rows, row, col, topology)))
    for index in np.argsort(random.random(mined.size) - 0.4 * mined.ravel())[:hidden]:
        rows[index // width][index % width] = "F" if random.random() < 0.1 else "."
    return ["".join(row) for row in rows], int(mined.sum())


@st.composite
def positions(draw, typos=0):
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    size = draw(st.integers(1, 5)), draw(st.integers(2, 6))
    rows, mines = dealt(random, *size, draw(st.sampled_from([0.3, 0.15, 0.5])), draw(st.integers(5, 13)))
    for row, col in random.permutation(cells_with(rows, "012345678"))[:typos]:
        rows[row] = f"{rows[row][:col]}{random.integers(5)}{rows[row][col + 1 :]}"
    return rows, mines


def wins_by_first_click(rows, mines, topology="square"):
    """For each hidden cell, how many layouts best play wins after it; and how many there are. No pruning."""
    hidden, table = layouts(rows, mines, topology=topology)
    near = [
        [j for j, other in enumerate(hidden) if other in around(rows, *cell, topology)] for cell in hidden
    ]
    shows = [tuple(None if row[i] else row[near[i]].sum() for i in range(len(hidden))) for row in table]

    def after(group, cell):
        alive = sorted((layout for layout in group if layout[cell] is not None), key=lambda x: x[cell])
        return [frozenset(same) for _, same in itertools.groupby(alive, key=lambda x: x[cell])]

    @functools.cache
    def worth(group):
        splits = (after(group, cell) for cell in range(len(hidden)))
        return max((sum(map(worth, parts)) for parts in splits if parts != [group]), default=0) or 1

    return {cell: sum(map(worth, after(shows, i))) for i, cell in enumerate(hidden)}, len(table)


def outcomes(rows, mines, cell, topology="square"):
    """If the cell is safe: the chance that its number proves another safe, and whether it is dead."""
    hidden, table = layouts(rows, mines, topology=topology)
    unproven = table.any(axis=0) & [other != cell for other in hidden]
    table = table[table[:, hidden.index(cell)] == 0]
    numbers = table[:, [other in around(rows, *cell, topology) for other in hidden]].sum(axis=1)
    proves = [(unproven & ~table[numbers == number].any(axis=0)).any() for number in numbers]
    return np.mean(proves), len(set(numbers)) == 1


def seeded(count, topology="square", hidden=11, size=(3, 6)):
    """Positions without flags, each with its total."""
    for seed in range(count):
        rows, mines = dealt(np.random.default_rng(seed), *size, 0.3, hidden, topology)
        yield [row.replace("F", ".") for row in rows], mines
