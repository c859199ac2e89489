"""The soak test's long run: `python -m benchmarks.soak [HINTS [FIRST_SEED]]`. It stops at the first fault."""

import itertools
import sys
import time
from collections import Counter

import sapper
from tests.soak.games import SMALL, in_process, play

SIZES = [*SMALL * 3, (16, 16, 40), (30, 16, 99)]


def main(hints=100_000, first_seed=0):
    seen = Counter()
    for seed in itertools.count(first_seed):
        seen += play(in_process(sapper), seed, SIZES, variety=0.1)
        if seen["hints"] >= hints:
            break
        if seen["games"] % 100 == 0:
            print(f"{seen['hints']:,} hints in {seen['games']:,} games", file=sys.stderr)
    for name, count in sorted(seen.items()):
        print(f"{count:>10,} {name}")
    print(f"No fault, in {time.process_time():.0f} s of CPU time.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
