"""Seeded positions for the explainer."""

import random

from tests.explain.checker import ring


def scattered(seed):
    """A small board with clues at random cells, and its total: rich in every rule."""
    rng = random.Random(seed)
    height, width, density = rng.randint(2, 6), rng.randint(3, 7), rng.uniform(0.15, 0.5)
    cells = [(r, c) for r in range(height) for c in range(width)]
    mines = {cell for cell in cells if rng.random() < density}
    shown = rng.uniform(0.25, 0.6)

    def symbol(cell):
        if cell in mines:
            return rng.choices(".*F", (8, 1, 1))[0]
        if rng.random() < shown:
            return str(len(mines.intersection(ring(cell))))
        return rng.choices(".SF", (12, 4, 1))[0]

    return ["".join(symbol((r, c)) for c in range(width)) for r in range(height)], len(mines)
