"""The labels that the networks are fitted on, and the networks that ship."""

import numpy as np
import pytest

from sapper.advise import value
from scripts.value.games import play_games

BEGINNER, DENSE = (9, 9, 10, "safe"), (9, 9, 26, "opening")


@pytest.mark.parametrize("stage", ["outcomes", "rollouts", "walks"])
def test_labelling_estimates_the_known_win_rate(stage):
    features, labels, _, estimates = play_games([BEGINNER], 1, value.load("sparse"), stage, range(150))
    assert np.isfinite(features).all() and np.isfinite(labels).all()
    assert np.mean(estimates) == pytest.approx(0.917, abs=0.04)


@pytest.mark.parametrize(("name", "board"), [("sparse", (16, 16, 52, "opening")), ("dense", DENSE)])
def test_a_network_foretells_games_that_it_did_not_choose_the_moves_of(name, board):
    features, labels, _, _ = play_games([board], 1, value.rule_of_thumb(), "outcomes", range(80))
    foretold = np.array([value.evaluate(value.load(name), row) for row in features.astype(np.float64)])
    assert np.mean((foretold - labels) ** 2) < 0.7 * labels.var()
