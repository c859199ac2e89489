"""Self-play that labels positions with their chance of a win.

A game here never ends on a mine: the layout is drawn again so that the guess is safe, and the label is
scaled by the guess's safety instead. That reaches late positions even on boards that are seldom won.
"""

import functools
import math
from dataclasses import replace

import numba
import numpy as np

from sapper.advise.effort import LOOKAHEAD
from sapper.advise.endgame import Endgame
from sapper.advise.expand import Shortlist, expand
from sapper.advise.features import FEATURES, NEEDS_GUESS, describe
from sapper.advise.subgame import opened, subgame_of
from sapper.advise.survey import survey_of
from sapper.advise.value import evaluate
from sapper.cell import BLANK, HIDDEN, MINE
from sapper.count import FITS, Sweep, quick_count
from sapper.game import logic
from sapper.game.rules import open_cell, write_numbers
from sapper.runtime.deadline import NEVER, Deadline
from sapper.runtime.randomness import stream
from sapper.selfplay.play import Series
from sapper.system.position import Position
from sapper.system.propagate import reduced

ENDGAME = replace(LOOKAHEAD, endgame_layouts=300)
SHORTLIST = Shortlist(12)
WALK = 4  # clicks

# How much of a label comes from what happened later, against the network's own look ahead.
TRUST, WALK_TRUST = 0.5, 0.9

PLAYED_WEIGHT = 0.1  # labels from play are noisy, but they tie those from walks to real outcomes


NONE = np.empty(0, np.int32)


@numba.njit
def fill_features(system, pairs, chances, log_layouts, features):
    describe(system, pairs, survey_of(system, chances), log_layouts, features)


class Counted:
    """A subgame with its count and its features."""

    def __init__(self, game):
        chances, self.features = np.empty(len(game.cells)), np.empty(FEATURES)
        self.outcome, log_layouts = quick_count(game.system, chances)
        self.log_layouts = max(log_layouts, 0.0)
        if self.outcome == FITS:
            fill_features(game.system, game.pairs, chances, self.log_layouts, self.features)


def position_of(layout, view):
    return Position.from_grid(view.reshape(layout.topology.height, -1), layout.mines)


def clicked(game, cell, number):
    return game._replace(system=opened(game.system, int(cell), int(number)))


def play_logic(layout, view, chances):
    return logic.play_quickly(layout.grid, view, layout.topology.neighbours, layout.mines, chances)


def redraw(layout, view, safe, random):
    """Draw the layout afresh from those that fit the view and have no mine at `safe`."""
    system = position_of(layout, view).system
    facts = system.value.copy()
    facts[safe] = BLANK
    mined = Sweep.of(reduced(system, facts), Deadline()).draw(stream(random.integers(2**62)))
    layout.grid[:] = np.where(mined, MINE, 0)
    write_numbers(layout.grid, layout.topology.neighbours)


def after_click(game, cell, layout, view):
    """The subgame that the click leads to, and the number that it adds there."""
    near = layout.topology.around(game.cells[cell])
    number = int(np.count_nonzero((layout.grid[near] == MINE) & (view[near] == HIDDEN)))
    return Counted(clicked(game, cell, number)), number


def value_after(cell, layout, view, network):
    """The network's value of the position in which logic ends after a safe click."""
    view = view.copy()
    open_cell(layout.grid, view, layout.topology.neighbours, cell)
    if play_logic(layout, view, np.empty(len(view))) == logic.WON:
        return 1.0
    return evaluate(network, Counted(subgame_of(position_of(layout, view))).features)


def walk(game, clicks, click, network, random):
    """Labels along a few sampled clicks. Each is an exact expectation over numbers, so luck hardly enters."""
    steps = []
    for _ in range(WALK):
        chances, values = clicks.chances[click], clicks.values[click]
        number = np.searchsorted(chances.cumsum(), random.random() * chances.sum(), side="right")
        game, safety = clicked(game, clicks.cells[click], number), chances.sum()
        clicks = expand(game.system, game.pairs, NONE, Shortlist(6), NONE, network, NEVER)
        here = Counted(game)
        if here.outcome != FITS:
            break
        if not clicks.scores.any():
            if here.log_layouts < 3 and here.features[NEEDS_GUESS]:  # nothing but blind guesses is left
                steps.append((here.features, math.exp(-here.log_layouts), safety, values[number]))
            break
        click = clicks.scores.argmax()
        steps.append((here.features, clicks.scores[click], safety, values[number]))
    surprise = 0.0
    for features, score, safety, foreseen in reversed(steps):
        label = score + WALK_TRUST * surprise
        surprise = safety * (label - foreseen)
        yield features, label, 1.0


def play(series, number, network, stage, expanded):
    """One game's (features, label, weight) triples, and an unbiased estimate of its chance of a win."""
    fitted = stage != "outcomes"
    random = np.random.default_rng([series.seed, number])
    layout, view = series.start(number)
    chances, steps, examples, label = np.empty(len(view)), [], [], 1.0
    while (outcome := play_logic(layout, view, chances)) == logic.NEEDS_GUESS:
        game = subgame_of(position_of(layout, view))
        now = Counted(game)
        endgame = Endgame.of(game.system, now.log_layouts, ENDGAME, NEVER)
        if endgame and (exact := endgame.best_play()):
            label = exact.wins / endgame.layouts
            examples.append((now.features, label, PLAYED_WEIGHT))
            break
        clicks = expanded(view.tobytes(), series.height, series.mines)
        if not clicks.scores.any():  # every candidate is dead
            clicks = clicks._replace(scores=(clicks.chances * clicks.values).sum(axis=1))
        if not clicks.scores.any():
            return [], math.nan
        # A little noise shows the network the positions that second-best clicks lead to.
        ranked = np.argsort(-clicks.scores * np.exp(random.normal(0, 0.01, len(clicks.scores))))
        others = [i for i in ranked[1:] if clicks.scores[i]] if fitted else []
        for i in [*ranked[: stage == "walks"], *others[:2], *random.permutation(others[2:])[:2]]:
            if stage == "walks":
                examples += walk(game, clicks, i, network, random)
            elif layout.grid[cell := game.cells[clicks.cells[i]]] != MINE:
                child, _ = after_click(game, clicks.cells[i], layout, view)
                if not child.features[NEEDS_GUESS]:
                    examples.append((child.features, value_after(cell, layout, view, network), PLAYED_WEIGHT))
        best = ranked[0]
        if layout.grid[cell := game.cells[clicks.cells[best]]] == MINE:
            redraw(layout, view, cell, random)
        child, shown = after_click(game, clicks.cells[best], layout, view)
        safety, foreseen = 1 - chances[cell], clicks.values[best, shown] or clicks.scores[best]
        steps.append(
            (now.features, child.features, safety, clicks.scores[best], clicks.scores.max(), foreseen)
        )
        open_cell(layout.grid, view, layout.topology.neighbours, cell)
    if outcome not in (logic.WON, logic.NEEDS_GUESS):
        return [], math.nan

    estimate = label
    for features, child, safety, score, top_score, foreseen in reversed(steps):
        if not child[NEEDS_GUESS]:
            examples.append((child, label, PLAYED_WEIGHT))
        label = top_score + TRUST * safety * (label - foreseen) if fitted else safety * label
        estimate = score + safety * (estimate - foreseen) if fitted else label
        examples.append((features, label, PLAYED_WEIGHT))
    return examples, estimate


def play_games(boards, seed, network, stage, games):
    @functools.lru_cache(maxsize=500)
    def expanded(view, height, mines):
        game = subgame_of(Position.from_grid(np.frombuffer(view, np.int8).reshape(height, -1), mines))
        return expand(game.system, game.pairs, NONE, SHORTLIST, NONE, network, NEVER)

    examples, estimates = [], []
    for game in games:
        found, estimate = play(Series(*boards[game % len(boards)], seed), game, network, stage, expanded)
        examples += found
        estimates.append(estimate)
    features, labels, weights = zip(*examples, strict=True)
    return (
        np.array(features, np.float16),
        np.array(labels, np.float32),
        np.array(weights, np.float32),
        estimates,
    )
