"""The networks and the search, against endgames that are solved exactly."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from sapper.advise import value
from sapper.advise.effort import DEEP, LOOKAHEAD
from sapper.advise.endgame import Endgame
from sapper.advise.guess import search_in
from sapper.advise.subgame import subgame_of
from sapper.count import quick_count
from sapper.runtime.deadline import NEVER
from sapper.selfplay.play import Series, turns

BOARDS = {"sparse": (9, 9, 20), "dense": (7, 7, 17)}


def endgames(name):
    """Positions of played games, each with its subgame and its endgame."""
    series = Series(*BOARDS[name], "opening", seed=3)
    for number in itertools.count():
        for turn in turns(series, *series.start(number), None):
            game = subgame_of(turn.position)
            log_layouts = quick_count(game.system, np.empty(len(game.cells)))[1]
            if log_layouts > 3 and (endgame := Endgame.of(game.system, log_layouts, LOOKAHEAD, NEVER)):
                yield turn.position, game, endgame


def mean_errors(name, effort, count=150):
    """Of the chance of a win that the search gives its pick, and the chance that the pick gives up."""
    errors = []
    for position, game, endgame in itertools.islice(endgames(name), count):
        if (best := endgame.best_play()) and (pick := search_in(position, game, effort, NEVER).pick()):
            wins = endgame.wins_after([pick.cell]) / endgame.layouts
            errors.append((abs(pick.win_chances[pick.cell] - wins), best.wins / endgame.layouts - wins))
    return np.mean(errors, axis=0)


@pytest.mark.parametrize("name", BOARDS)
def test_a_network_foretells_endgames_and_a_zeroed_one_does_not(name, monkeypatch):
    one_click = replace(LOOKAHEAD, search_work=0)
    assert mean_errors(name, one_click)[0] < 0.05
    zeroed = value.Network(*map(np.zeros_like, value.load(name)))
    monkeypatch.setattr(value, "load", lambda _: zeroed)
    assert mean_errors(name, one_click)[0] > 0.1


@pytest.mark.parametrize("name", BOARDS)
def test_a_deeper_search_gives_up_less(name):
    assert mean_errors(name, DEEP)[1] < 0.6 * mean_errors(name, replace(DEEP, search_work=0))[1]


@pytest.mark.parametrize("layer", value.Network._fields)
def test_weights_of_the_wrong_shape_are_refused(layer):
    network = value.load("sparse")
    with pytest.raises(ValueError, match="damaged"):
        value.checked(network._replace(**{layer: getattr(network, layer)[1:]}))
