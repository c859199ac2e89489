"""Analyses large lattices again and again in one process, which is what crashes a faulty build of a solver.

Every proof is held against the layout. Run `python -m scripts.check_lattices`.
"""

import itertools
import sys
import time

import sapper
from sapper.warmup import warm_up
from tests.integration.boards import lattice, lattice_mines

SIDES = (61, 81, 101, 151)
SEEDS = range(3)
ENGINES = ("auto", "sat")
TIME_LIMIT = 2


def main():
    warm_up()
    print("| Side | Seed | Engine | Cells proven | Seconds |\n|---|---|---|---|---|")
    for seed, side, engine in itertools.product(SEEDS, SIDES, ENGINES):
        start, mines = time.perf_counter(), lattice_mines(side, seed)
        try:
            result = sapper.analyze(**lattice(side, seed), engine=engine, time_limit=TIME_LIMIT)
        except sapper.TooHardError:
            proven = "too hard"
        else:
            if any(mines[cell] for cell in result.safe_cells) or not all(mines[c] for c in result.mine_cells):
                sys.exit(f"A proof is wrong on side {side}, seed {seed}, with {engine}.")
            proven = len(result.safe_cells) + len(result.mine_cells)
        print(f"| {side} | {seed} | {engine} | {proven} | {time.perf_counter() - start:.1f} |", flush=True)


if __name__ == "__main__":
    main()
