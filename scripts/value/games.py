"""Self-play that labels positions with their chance of a win.

A game here never ends on a mine: the layout is drawn again so that the guess is safe, and the label is
scaled by the guess's safety instead. That reaches late positions even on boards that are seldom won.
"""

import functools
import math
from dataclasses import replace

import numpy as np

from sapper.advise.effort import LOOKAHEAD
from sapper.advise.endgame import Endgame
from sapper.advise.expand import Shortlist, expand
from sapper.advise.subgame import subgame_of
from sapper.advise.value import evaluate
from sapper.cell import BLANK, MINE
from sapper.count import Sweep, quick_count
from sapper.game import logic
from sapper.game.rules import open_cell, write_numbers
from sapper.runtime.deadline import NEVER, Deadline
from sapper.runtime.randomness import stream
from sapper.selfplay.play import Series
from sapper.system.position import Position
from sapper.system.propagate import reduced
from scripts.value.walks import add, clicked, look_at, no_examples, walk

ENDGAME = replace(LOOKAHEAD, endgame_layouts=300)
SHORTLIST = Shortlist(10)
NONE = np.empty(0, np.int32)


def position_of(layout, view):
    return Position.from_grid(view.reshape(layout.topology.height, -1), layout.mines)


def redraw(layout, view, safe, random):
    """Draw the layout afresh from those that fit the view and have no mine at `safe`."""
    system = position_of(layout, view).system
    facts = system.value.copy()
    facts[safe] = BLANK
    mined = Sweep.of(reduced(system, facts), Deadline()).draw(stream(random.integers(2**62)))
    layout.grid[:] = np.where(mined, MINE, 0)
    write_numbers(layout.grid, layout.topology.neighbours)


def play(series, number, network, played_weight, walks, expanded, examples):
    """Label one game, and return an unbiased estimate of its chance of a win.

    At each guess, `walks` candidates are followed. Labels from the game's own outcome are far noisier, and
    get `played_weight`, but they tie the others to what really happens.
    """
    random = np.random.default_rng([series.seed, number])
    layout, view = series.start(number)
    neighbours, chances, steps, label = layout.topology.neighbours, np.empty(len(view)), [], 1.0
    while (outcome := logic.play_quickly(layout.grid, view, neighbours, layout.mines, chances)) != logic.WON:
        if outcome == logic.UNCOUNTED:
            return math.nan
        game = subgame_of(position_of(layout, view))
        features, clicks = look_at(game.system, game.pairs)[0], expanded(view.tobytes(), series)
        scores = clicks.scores if clicks.scores.any() else np.nan_to_num(clicks.win_chances)
        if not scores.any():
            return math.nan
        # A little noise shows the network the positions that second-best clicks lead to.
        ranked = np.argsort(-scores * np.exp(random.normal(0, 0.005, len(scores))))[
            : np.count_nonzero(scores)
        ]
        own, *others = clicks.cells[[*ranked[:2], *random.permutation(ranked[2:])]].tolist()
        for other in others[: max(walks - 1, 0)]:
            walk(game, other, layout.grid[game.cells] == MINE, False, network, examples)
        if layout.grid[cell := game.cells[own]] == MINE:
            redraw(layout, view, cell, random)
        mined = layout.grid[game.cells] == MINE
        if walks:
            walk(game, own, mined, True, network, examples)

        log_layouts = quick_count(game.system, np.empty(len(game.cells)))[1]
        endgame = Endgame.of(game.system, log_layouts, ENDGAME, NEVER)
        if endgame and (exact := endgame.best_play()):
            add(examples, features, label := exact.wins / endgame.layouts, 1.0)
            break
        child = look_at(clicked(game.system, own, mined), game.pairs)[0]
        steps.append((features, child, 1 - chances[cell], scores[ranked[0]]))
        open_cell(layout.grid, view, neighbours, cell)

    for features, child, safety, score in reversed(steps):
        add(examples, child, label, played_weight)
        label = score + safety * (label - evaluate(network, child))
        add(examples, features, label, played_weight)
    return label


def play_games(boards, seed, network, played_weight, walks, games):
    """The rows of features, each position's row count, label and weight, and each game's estimate."""

    @functools.lru_cache(maxsize=500)
    def expanded(view, series):
        grid = np.frombuffer(view, np.int8).reshape(series.height, -1)
        game = subgame_of(Position.from_grid(grid, series.mines))
        return expand(game.system, game.pairs, NONE, SHORTLIST, NONE, network, NEVER)

    examples, kinds = no_examples(500 * len(games)), [Series(*board, seed) for board in boards]
    estimates = [
        play(kinds[n % len(kinds)], n, network, played_weight, walks, expanded, examples) for n in games
    ]
    count = examples.count[0]
    return (
        examples.features[: examples.start[count]].astype(np.float16),
        np.diff(examples.start[: count + 1]),
        examples.labels[:count].astype(np.float32),
        examples.weights[:count].astype(np.float32),
        np.array(estimates),
    )
