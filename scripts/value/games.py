"""Self-play that labels positions with their chance of a win.

A game here never ends on a mine: the layout is drawn again so that the guess is safe, and the label is
scaled by the guess's safety instead. That reaches late positions even on boards that are seldom won.
"""

import functools
import math
from dataclasses import replace

import numpy as np

from sapper.advise.effort import LOOKAHEAD
from sapper.advise.expand import CHANCE, VALUE, Shortlist, expand
from sapper.advise.features import FEATURES, STUCK, describe
from sapper.advise.guess import Cropped, play_exactly
from sapper.advise.survey import survey_of
from sapper.advise.value import judge
from sapper.cell import BLANK, COUNTED, HIDDEN, MINE
from sapper.constraints import neighbours, reduce_grid
from sapper.count import FITS, quick_count
from sapper.game.logic import STUCK as NEEDS_GUESS
from sapper.game.logic import WON, play_logic
from sapper.game.rules import open_cell, write_numbers
from sapper.position import Position
from sapper.runtime.deadline import NEVER
from sapper.selfplay.play import Series

ENDGAME = replace(LOOKAHEAD, endgame_layouts=300)
SHORTLIST = Shortlist(12)
WALK = 4  # clicks

# How much of a label comes from what happened later, against the network's own look ahead.
TRUST, WALK_TRUST = 0.5, 0.9

PLAYED_WEIGHT = 0.1  # labels from play are noisy, but they tie those from walks to real outcomes


class Counted:
    """A search position with its count and its features."""

    def __init__(self, grid, stride, mines):
        reduced, self.chances, self.features = grid.copy(), np.empty(len(grid)), np.empty(FEATURES)
        known = reduce_grid(reduced, stride)
        self.outcome, log_layouts = quick_count(reduced, stride, mines - known, self.chances)
        self.log_layouts = max(log_layouts, 0.0)
        if self.outcome == FITS:
            describe(grid, stride, survey_of(grid, stride, self.chances), self.log_layouts, self.features)


def redraw(layout, view, stride, mines, safe, random):
    """Draw the layout afresh from those that fit the view and have no mine at `safe`, cell by cell."""
    grid, chances = view.copy(), np.empty(len(view))
    grid[safe] = BLANK
    while True:
        left = mines - reduce_grid(grid, stride)
        clues = np.flatnonzero((grid >= 0) & (grid < BLANK))
        if not len(clues):
            break
        quick_count(grid, stride, left, chances)
        near = neighbours(clues[:1], stride)[0]
        cell = near[grid[near] == HIDDEN][0]
        grid[cell] = MINE if random.random() < chances[cell] else BLANK
    grid[random.choice(np.flatnonzero(grid == HIDDEN), left, replace=False)] = COUNTED
    layout[layout == MINE] = 0
    layout[grid == COUNTED] = MINE
    write_numbers(layout, stride)


def after_click(cropped, cell, layout, view, stride):
    """The search position that the click leads to, and the number that it adds there."""
    near = neighbours(np.array([cropped.outer(cell)]), stride)
    number = int(np.count_nonzero((layout[near] == MINE) & (view[near] == HIDDEN)))
    grid = cropped.grid.copy()
    grid[cell] = number
    return Counted(grid, cropped.stride, cropped.mines), number


def value_after(cell, layout, view, table, network):
    """The network's value of the position in which logic ends after a safe click."""
    view = view.copy()
    open_cell(layout, view, table.stride, cell)
    if play_logic(layout, view, table.stride, table.mines, np.empty(len(view))) == WON:
        return 1.0
    cropped = Cropped(Position(view, table.stride, mines=table.mines))
    return judge(network, Counted(cropped.grid, cropped.stride, cropped.mines).features)


def walk(cropped, clicks, click, network, random):
    """Labels along a few sampled clicks. Each is an exact expectation over numbers, so luck hardly enters."""
    grid, steps = cropped.grid.copy(), []
    for _ in range(WALK):
        table = clicks.tables[click]
        number = np.searchsorted(table[CHANCE].cumsum(), random.random() * table[CHANCE].sum(), side="right")
        grid[clicks.cells[click]], safety = number, table[CHANCE].sum()
        clicks = expand(grid, cropped.stride, cropped.mines, Shortlist(6), network, NEVER)
        here = Counted(grid, cropped.stride, cropped.mines)
        if here.outcome != FITS:
            break
        if not clicks.scores.any():
            if here.log_layouts < 3 and here.features[STUCK]:  # nothing but blind guesses is left
                steps.append((here.features, math.exp(-here.log_layouts), safety, table[VALUE, number]))
            break
        click = clicks.scores.argmax()
        steps.append((here.features, clicks.scores[click], safety, table[VALUE, number]))
    surprise = 0.0
    for features, score, safety, foreseen in reversed(steps):
        label = score + WALK_TRUST * surprise
        surprise = safety * (label - foreseen)
        yield features, label, 1.0


def play(table, game, network, stage, expanded):
    """One game's (features, label, weight) triples, and an unbiased estimate of its chance of a win."""
    fitted = stage != "outcomes"
    random = np.random.default_rng([table.seed, game])
    (layout, view), stride = table.start(game), table.stride
    chances, steps, examples, label = np.empty(len(view)), [], [], 1.0
    while (outcome := play_logic(layout, view, stride, table.mines, chances)) == NEEDS_GUESS:
        cropped = Cropped(Position(view, stride, mines=table.mines))
        now = Counted(cropped.grid, cropped.stride, cropped.mines)
        if exact := play_exactly(
            cropped.grid, cropped.stride, cropped.mines, now.log_layouts, ENDGAME, NEVER
        ):
            label = exact.wins / exact.layouts
            examples.append((now.features, label, PLAYED_WEIGHT))
            break
        clicks = expanded(cropped.grid.tobytes(), cropped.stride, cropped.mines)
        if not clicks.scores.any():  # every candidate is dead
            clicks = clicks._replace(scores=(clicks.tables[:, CHANCE] * clicks.tables[:, VALUE]).sum(axis=1))
        if not clicks.scores.any():
            return [], math.nan
        # A little noise shows the network the positions that second-best clicks lead to.
        ranked = np.argsort(-clicks.scores * np.exp(random.normal(0, 0.01, len(clicks.scores))))
        others = [i for i in ranked[1:] if clicks.scores[i]] if fitted else []
        for i in [*ranked[: stage == "walks"], *others[:2], *random.permutation(others[2:])[:2]]:
            if stage == "walks":
                examples += walk(cropped, clicks, i, network, random)
            elif layout[cell := cropped.outer(clicks.cells[i])] != MINE:
                child, _ = after_click(cropped, clicks.cells[i], layout, view, stride)
                if not child.features[STUCK]:
                    examples.append(
                        (child.features, value_after(cell, layout, view, table, network), PLAYED_WEIGHT)
                    )
        best = ranked[0]
        if layout[cell := cropped.outer(clicks.cells[best])] == MINE:
            redraw(layout, view, stride, table.mines, cell, random)
        child, number = after_click(cropped, clicks.cells[best], layout, view, stride)
        safety, foreseen = 1 - chances[cell], clicks.tables[best, VALUE, number] or clicks.scores[best]
        steps.append(
            (now.features, child.features, safety, clicks.scores[best], clicks.scores.max(), foreseen)
        )
        open_cell(layout, view, stride, cell)
    if outcome not in (WON, NEEDS_GUESS):
        return [], math.nan

    estimate = label
    for features, child, safety, score, top_score, foreseen in reversed(steps):
        if not child[STUCK]:
            examples.append((child, label, PLAYED_WEIGHT))
        label = top_score + TRUST * safety * (label - foreseen) if fitted else safety * label
        estimate = score + safety * (estimate - foreseen) if fitted else label
        examples.append((features, label, PLAYED_WEIGHT))
    return examples, estimate


def play_games(boards, seed, network, stage, games):
    @functools.lru_cache(maxsize=500)
    def expanded(grid, stride, mines):
        return expand(np.frombuffer(grid, np.int8).copy(), stride, mines, SHORTLIST, network, NEVER)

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
