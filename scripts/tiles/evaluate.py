"""How whole screenshots of each family of drawn skins are read. Run it from the project's root."""

import argparse
import random
import sys
from collections import Counter

import numpy as np

sys.path.append(".")

from screens import any_screen
from skins import HELD_OUT, TRAINED

from sapper import NoBoardFoundError
from sapper_app.screen import recognize

OUTCOMES = ("Exact", "Marked as doubtful", "Refused", "Misread in silence")


def outcome(screen):
    """One of the OUTCOMES, and whether a total was given."""
    try:
        seen = recognize(screen.picture, time_limit=60)
    except NoBoardFoundError:
        return "Refused", False
    read, truth = (np.array([list(row) for row in board]) for board in (seen.board, screen.board))
    if read.shape != truth.shape or seen.mines not in (None, screen.mines):
        return "Misread in silence", False
    wrong = set(map(tuple, np.argwhere(read != truth).tolist()))
    if not wrong.issubset(seen.uncertain_cells):
        return "Misread in silence", False
    exact = not wrong and not seen.open_edges and len(seen.uncertain_cells) <= truth.size // 10
    return "Exact" if exact else "Marked as doubtful", seen.mines is not None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screens", type=int, default=50, help="for each family")
    parser.add_argument("--seed", default="test")
    args = parser.parse_args()
    print(f"| Family | {' | '.join(OUTCOMES)} | Total read |\n{'|---' * 6}|")
    for family in (*HELD_OUT, *TRAINED):
        tally = Counter()
        for number in range(args.screens):
            random.seed(f"{args.seed}/{family.__name__}/{number}")
            tally.update(outcome(any_screen(family)))
        name = family.__name__ + " (held out)" * (family in HELD_OUT)
        print(f"| {name} | {' | '.join(str(tally[each]) for each in (*OUTCOMES, True))} |", flush=True)


if __name__ == "__main__":
    main()
