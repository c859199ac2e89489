"""How much worse than the best a searched guess is, in positions that are also solved exactly.

Run `python -m benchmarks.regret`. The positions come from games of `safest`, so no tuning changes them. The
player is kept from solving them itself, and so stands in for its play where there are too many layouts.
"""

import argparse
import itertools
import math
import time
from dataclasses import replace

import numpy as np

from sapper.advise.effort import DEEP, LOOKAHEAD
from sapper.advise.endgame import Endgame
from sapper.advise.guess import choose_guess
from sapper.advise.subgame import subgame_of
from sapper.count import quick_count
from sapper.runtime.deadline import NEVER, Deadline
from sapper.selfplay.play import Series, turns

SERIES = Series(30, 16, 99, "opening", seed=8)
FEWEST_LAYOUTS = 300
SOLVER = replace(DEEP, endgame_layouts=20_000, endgame_work=30_000_000)
PLAYERS = {
    "`safest`": None,
    "One click, by the rule of thumb": replace(LOOKAHEAD, search_work=0, fitted=False),
    "One click": replace(LOOKAHEAD, search_work=0),
    "`lookahead`": LOOKAHEAD,
    "`deep`": DEEP,
}


def solved_positions():
    """Each with its chances, its endgame, and the layouts that best play wins."""
    for number in itertools.count():
        for position, chances, *_ in turns(SERIES, *SERIES.start(number), None):
            game = subgame_of(position)
            log_layouts = quick_count(game.system, np.empty(len(game.cells)))[1]
            endgame = log_layouts > math.log(FEWEST_LAYOUTS) and Endgame.of(
                game.system, log_layouts, SOLVER, NEVER
            )
            if endgame and (best := endgame.best_play()):
                yield position, chances, endgame, best.wins


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=2000)
    regrets, seconds = {name: [] for name in PLAYERS}, dict.fromkeys(PLAYERS, 0.0)
    for position, chances, endgame, best in itertools.islice(
        solved_positions(), parser.parse_args().positions
    ):
        wins = {}
        for name, effort in PLAYERS.items():
            start = time.thread_time()
            cell = choose_guess(
                position, chances, effort and replace(effort, endgame_layouts=0), "opening", Deadline()
            ).cell
            seconds[name] += time.thread_time() - start
            if cell not in wins:
                wins[cell] = endgame.wins_after([int(subgame_of(position).cells.searchsorted(cell))])
            regrets[name].append(100 * (best - (wins[cell] or math.nan)) / endgame.layouts)
    solved = ~np.isnan(list(regrets.values())).any(axis=0)
    print(f"{solved.sum():,} positions")
    print("| Player | Not the best | Points lost a guess | ms a guess |\n|---|---|---|---|")
    for name, lost in regrets.items():
        lost = np.array(lost)[solved]
        error, each = 1.96 * lost.std() / math.sqrt(len(lost)), 1000 * seconds[name] / len(solved)
        print(f"| {name} | {np.mean(lost > 0):.0%} | {lost.mean():.2f} ± {error:.2f} | {each:.1f} |")


if __name__ == "__main__":
    main()
