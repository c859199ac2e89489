"""Constructed boards, replayed by an independent player."""

import random

import numpy as np
import pytest

import sapper
from sapper.board.topology import Topology
from sapper.noguess import dealer
from sapper.noguess.construct import construct
from sapper.runtime.randomness import stream
from tests.explain.checker import RULES
from tests.noguess.player import dealt, solve

TOPOLOGIES = ["square", "torus", "hex", "knight"]


@pytest.mark.parametrize("topology", TOPOLOGIES)
@pytest.mark.parametrize("size", [(16, 16, 150), (9, 9, 60), (9, 7, 10), (24, 20, 400)])
def test_logic_wins_with_the_stated_grade(size, topology):
    deal = dealt(*size, seed=1, method="construct", topology=topology)
    assert solve(deal.layout, deal.start, topology).grade == deal.hardest_rule
    assert (deal.layout[deal.start.row][deal.start.col], deal.uniform) == ("0", False)


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_every_attempt_is_sound_before_the_dealer_checks_it(topology):
    rng, built = random.Random(0), 0
    for seed in range(80):
        shape = Topology(topology, rng.randint(1, 8), rng.randint(1, 8))
        start, hardest = rng.randrange(shape.size), seed % 3
        mines = rng.randrange(shape.size - len(shape.around(start)))
        if layout := construct(shape, mines, start, hardest, stream(seed)):
            assert solve(layout.rows(), shape.cell(start), topology).grade in RULES[: hardest + 1]
            built += 1
    assert built > 40


def test_a_layout_that_needs_a_guess_is_never_dealt(monkeypatch):
    guessing = dealt(9, 9, 40, seed=0, no_guess=False)
    faulty = [dealer.Layout.of(np.array([list(row) for row in guessing.layout]) == "*")]
    monkeypatch.setattr(dealer, "construct", lambda *asked: faulty.pop() if faulty else construct(*asked))
    deal = dealt(9, 9, 40, seed=0, method="construct")
    assert (faulty, solve(guessing.layout, guessing.start).grade) == ([], None)
    assert solve(deal.layout, deal.start).grade


@pytest.mark.parametrize("rule", RULES[:3])
def test_a_requested_rule_and_start(rule):
    deal = dealt(14, 12, 100, seed=0, start=(11, 0), method="construct", hardest_rule=rule)
    assert (solve(deal.layout, (11, 0)).grade, deal.hardest_rule) == (rule, rule)


@pytest.mark.parametrize("size", [(50, 50, 2000), (256, 256, 40_000)])
def test_large_boards(size):
    deal = sapper.generate(*size, seed=0, method="construct", time_limit=60)
    assert "".join(deal.layout).count("*") == size[2]
    assert sapper.solvable(deal.layout, deal.start, time_limit=60).solvable


@pytest.mark.parametrize("size", [(16, 16, 150), (50, 50, 2000), (30, 16, 200)])
def test_mines_are_as_dense_at_the_rim_as_anywhere(size):
    deals = [sapper.generate(*size, seed=seed, method="construct", time_limit=60) for seed in range(40)]
    mined = np.array([[list(row) for row in deal.layout] for deal in deals]) == "*"
    for depth in (1, 3):
        band = np.ones(mined.shape[1:], bool)
        band[depth:-depth, depth:-depth] = False
        assert mined[:, band].mean() == pytest.approx(mined.mean(), abs=0.05)
    assert len({tuple(deal.layout) for deal in deals}) == 40


@pytest.mark.parametrize(
    ("size", "topology"),
    [
        ((1, 1, 0), "square"),
        ((9, 9, 0), "hex"),
        ((9, 9, 72), "square"),
        ((9, 9, 80), "torus"),
        ((3, 3, 0), "knight"),
    ],
)
def test_boards_at_the_limits(size, topology):
    deal = dealt(*size, seed=0, method="construct", topology=topology)
    assert solve(deal.layout, deal.start, topology).grade == deal.hardest_rule
