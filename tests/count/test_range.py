"""Boards whose weights leave the range of a float, against closed forms."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

import sapper
from sapper.board import read_board
from sapper.count import Sweep, count_layouts
from sapper.count.boxes import find_boxes
from sapper.count.order import quick_order
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position
from tests.integration.boards import lattice

# Each `.1.1.` holds one mine in the middle, or two at its ends.
ROW = ".1.1.S" * 42 + "SSSS"
PARTS = 42 * 128


@pytest.mark.parametrize("spare", [0, 1, PARTS // 5, PARTS - 1])
def test_thousands_of_components_share_a_total(spare):
    rows = [ROW, "S" * 256] * 128
    result = sapper.analyze(rows, mines=PARTS + spare, exact_count=True, strategy="safest", time_limit=30)
    assert result.layouts == math.comb(PARTS, spare)
    assert result.layouts_log10 == pytest.approx(math.log10(result.layouts), abs=1e-7)
    odds = np.array(result.probabilities, float)
    np.testing.assert_allclose(odds[::2, 0:252:6], spare / PARTS, atol=1e-10)
    np.testing.assert_allclose(odds[::2, 2:252:6], 1 - spare / PARTS, atol=1e-10)
    assert len(result.safe_cells) == (0 if spare else 2 * PARTS)


def test_thousands_of_components_beside_a_wide_open_area():
    parts, off, mines = 42 * 64, 256 * 128, 12_000
    rows = [ROW, "S" * 256] * 64 + ["." * 256] * 128
    weight, weights = math.comb(off, mines - parts), []
    for doubled in range(parts + 1):
        weights.append(weight)
        left = mines - parts - doubled
        weight = weight * (parts - doubled) * left // ((doubled + 1) * (off - left + 1))
    mean = Fraction(sum(k * w for k, w in enumerate(weights)), sum(weights))
    result = sapper.analyze(rows, mines=mines, exact_count=True, strategy="safest", time_limit=30)
    assert result.layouts == sum(weights)
    assert result.probabilities[0][0] == pytest.approx(mean / parts, abs=1e-10)
    assert result.probabilities[-1][0] == pytest.approx((mines - parts - mean) / off, abs=1e-10)
    assert repr(result)


def test_one_component_with_more_layouts_than_a_float_holds():
    """Swept end to end as one, 1,008 parts have 2^1008 layouts, so the passes work in logs."""
    parts, spare = 42 * 24, 3
    position = Position.from_grid(read_board([ROW, "S" * 256] * 24).grid, parts + spare)
    boxes = find_boxes(position.system)
    sweep = Sweep.along(position.system, boxes, quick_order(boxes).as_one(), 10**6, Deadline())
    assert sweep.ways.in_logs.all()
    chances, log_layouts = sweep.chances(Deadline())
    assert log_layouts == pytest.approx(math.log(math.comb(parts, spare)))
    np.testing.assert_allclose(position.crop(chances)[::2, 0:252:6], spare / parts, atol=1e-10)
    assert count_layouts(sweep, Deadline()) == math.comb(parts, spare)
    assert set(replace(sweep, system=sweep.system._replace(mines=parts)).chances(Deadline())[0]) == {0, 1}


def test_a_tangled_board_counts_the_same_when_turned():
    request = lattice(15, 1)
    turned = ["".join(column) for column in zip(*request["board"], strict=True)]
    options = {"mines": request["mines"], "engine": "count", "exact_count": True, "time_limit": 30}
    one, other = sapper.analyze(request["board"], **options), sapper.analyze(turned, **options)
    assert one.layouts == other.layouts > 10**9
    np.testing.assert_allclose(np.array(one.probabilities, float), np.array(other.probabilities, float).T)
