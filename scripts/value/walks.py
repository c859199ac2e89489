"""Labels the positions along a run of clicks, each by the network's value of what follows it.

Where few cells are safe, that is an exact expectation over the next number, so luck hardly enters.
"""

from typing import NamedTuple

import numba
import numpy as np

from sapper.advise.expand import NO_CLICK, Shortlist, expand
from sapper.advise.features import FEATURES, describe
from sapper.advise.subgame import opened
from sapper.advise.survey import looks_dead, survey_of
from sapper.advise.value import evaluate
from sapper.count import FITS, quick_count
from sapper.runtime.table import row

STEPS = 6
MANY_SAFE = 5  # with this many safe cells that teach something, one step opens them all
SHORTLIST = Shortlist(4)

# For a step by expectation, and for one that opens many cells: the weight of its label, and how much of its
# surprise goes into the label before it.
WEIGHTS, TRUSTS = (1.0, 0.2), (0.75, 0.4)


class Examples(NamedTuple):
    """Position `i` has the rows `features[start[i]:start[i + 1]]`. `count[0]` positions are filled in."""

    features: np.ndarray
    start: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    count: np.ndarray


def no_examples(room):
    features = np.empty((4 * room, FEATURES), np.float32)
    return Examples(features, np.zeros(room + 1, np.int64), np.empty(room), np.empty(room), np.zeros(1, int))


@numba.njit
def add(examples, features, label, weight):
    i = examples.count[0]
    end = examples.start[i] + len(features)
    if len(features) and i < len(examples.labels) and end <= len(examples.features):
        for region in range(len(features)):
            for feature in range(FEATURES):
                examples.features[examples.start[i] + region, feature] = features[region, feature]
        examples.start[i + 1], examples.labels[i], examples.weights[i] = end, label, weight
        examples.count[0] += 1


@numba.njit
def look_at(system, pairs):
    """A subgame's features, none if it is won or too wide, and its safe cells that teach something."""
    chances, live = np.empty(len(system.value)), [0 for _ in range(0)]
    outcome, log_layouts = quick_count(system, chances)
    if outcome != FITS:
        return np.empty((0, FEATURES)), live
    survey = survey_of(system, chances)
    live = [cell for cell in range(len(chances)) if survey.safe[cell] and not looks_dead(survey, cell)]
    return describe(system, pairs, survey, max(log_layouts, 0.0)), live


@numba.njit
def clicked(system, cell, mined):
    """The subgame after a safe click, with the layout's number."""
    number = 0
    for other in row(system.scopes, cell):
        number += mined[other]
    return opened(system, cell, number)


@numba.njit
def walk(game, cell, mined, to_next_guess, network, examples):
    """Click `cell` of the subgame and then the best cells, for STEPS steps or on to the next guess."""
    if mined[cell]:
        return
    none, never, system = np.empty(0, np.int32), np.zeros(1, np.bool_), clicked(game.system, cell, mined)
    features, live = look_at(system, game.pairs)
    steps = []
    while len(features) and (len(steps) < STEPS or to_next_guess):
        value, to_next_guess = evaluate(network, features), to_next_guess and len(live) > 0
        if len(live) >= MANY_SAFE:
            for safe in live:
                system = clicked(system, safe, mined)
            later, live = look_at(system, game.pairs)
            steps.append((features, value, evaluate(network, later), 1))
            features = later
            continue
        clicks = expand(system, game.pairs, none, SHORTLIST, none, network, never)
        click = clicks.best
        if click == NO_CLICK and len(clicks.cells):  # every candidate is dead
            click = np.argmax(clicks.win_chances)
        if click == NO_CLICK or np.isnan(clicks.win_chances[click]):
            break
        steps.append((features, value, clicks.win_chances[click], 0))
        if mined[clicks.cells[click]]:
            break
        system = clicked(system, np.int64(clicks.cells[click]), mined)
        features, live = look_at(system, game.pairs)
    surprise = 0.0
    for features, value, onward, kind in steps[::-1]:
        add(examples, features, onward + surprise, WEIGHTS[kind])
        surprise = TRUSTS[kind] * (onward + surprise - value)
