import numpy as np
import pytest

from sapper_app.vision.marks import _component_boxes


def flooded_boxes(marked):
    waiting = set(map(tuple, np.argwhere(marked).tolist()))
    while waiting:
        reached = [waiting.pop()]
        for row, col in reached:
            near = waiting & {(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            waiting -= near
            reached += near
        rows, cols = zip(*reached, strict=True)
        yield [min(cols), min(rows), max(cols) + 1, max(rows) + 1]


@pytest.mark.parametrize("density", [0, 0.1, 0.3, 0.4, 0.5, 1])
def test_components_are_those_of_a_flood_fill(density):
    marked = np.random.default_rng(0).random((40, 57)) < density
    assert sorted(_component_boxes(marked).tolist()) == sorted(flooded_boxes(marked))
