"""How long hints are to read. Run `python -m benchmarks.hints [GAMES]`.

Seeded no-guess Expert games are played by hints alone, with no flags. Only the public interface is used, so
that any release can be measured.
"""

import re
import statistics
import sys

import sapper
from tests.explain.checker import RULES, ring


def hints(seed):
    deal = sapper.generate(30, 16, 99, seed=seed, time_limit=60)
    rows, todo = [["."] * 30 for _ in range(16)], [deal.start]
    while True:
        while todo:
            row, col = todo.pop()
            if 0 <= row < 16 and 0 <= col < 30 and rows[row][col] == ".":
                rows[row][col] = deal.layout[row][col]
                todo += ring((row, col)) if rows[row][col] == "0" else []
        result = sapper.analyze(["".join(row) for row in rows], mines=99, explain="next", time_limit=60)
        if not result.safe_cells:
            return
        yield result.explanations
        todo = [cell for cell in result.explanations[-1].safe_cells if cell in result.safe_cells]
        todo = todo or result.safe_cells[:1]


def words(steps):
    """A cell, such as (3, 4), is one word."""
    return sum(len(re.sub(r"\(\d+, \d+\)", "cell", step.text).split()) for step in steps)


def main(games=100):
    every = [steps for seed in range(games) for steps in hints(seed)]
    groups = {"any": every}
    for steps in every:
        groups.setdefault(max((step.rule for step in steps), key=RULES.index), []).append(steps)
    print(f"| Hardest rule | Hints | Steps, mean | Most | Words, mean | Most |\n{'|---' * 6}|")
    for name in filter(groups.__contains__, ["any", *RULES]):
        lengths = [list(map(measure, groups[name])) for measure in (len, words)]
        figures = " | ".join(f"{statistics.mean(each):.2f} | {max(each)}" for each in lengths)
        print(f"| {name} | {len(groups[name]):,} | {figures} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
