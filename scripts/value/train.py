"""Fit the networks that judge positions: `python -m scripts.value.train sparse`, and `dense`.

Each round plays with the last round's network, labels the positions that it meets, and fits a new one.
"""

import argparse
import functools
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

import sapper.advise
from sapper.advise.value import rule_of_thumb
from scripts.value.games import play_games
from scripts.value.network import fit

EXPERT = [(30, 16, 99, "safe"), (30, 16, 99, "opening")]
BOARDS = {
    "sparse": EXPERT * 6
    + [(16, 16, 40, "safe")] * 3
    + [(9, 9, 10, "safe")] * 2
    + [(9, 9, 18, "safe"), (16, 16, 64, "opening"), (30, 20, 130, "opening")],
    "dense": [(9, 9, 32, "safe"), (9, 9, 32, "opening")] * 4
    + [(9, 9, 26, "opening"), (8, 8, 32, "opening"), (12, 12, 48, "opening")],
}

# Labels come first from outcomes, then from rollouts to the next guess, and last from walks.
ROUNDS = {
    "sparse": [("outcomes", 10_000), ("rollouts", 20_000), ("rollouts", 40_000), ("rollouts", 60_000)]
    + [("walks", 4000)] * 3
    + [("walks", 8000)] * 2,
    "dense": [("outcomes", 3000), ("rollouts", 3000)] + [("walks", 1000)] * 4 + [("walks", 2000)] * 2,
}
FIRST_SEED = 1_000_000  # published runs use seeds below this
BATCH = 500  # games


def joined(parts):
    return list(map(np.concatenate, zip(*parts, strict=True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=BOARDS)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    network, played, walked = rule_of_thumb(), [], []
    for turn, (stage, games) in enumerate(ROUNDS[args.name]):
        began = time.monotonic()
        job = functools.partial(play_games, BOARDS[args.name], FIRST_SEED + turn, network, stage)
        with ProcessPoolExecutor(args.workers) as pool:
            *examples, estimates = joined(
                pool.map(job, [range(n, n + BATCH) for n in range(0, games, BATCH)])
            )
        if stage == "walks":
            walked = [*walked[-1:], examples]
        else:
            played = [*played, examples] if turn > 1 else [examples]
        steps, decay = (15_000, 0.1) if walked else (8000, 1)
        network = fit(*joined(played + walked), np.random.default_rng(turn), steps, decay)
        weights = {name: values.astype(np.float32) for name, values in network._asdict().items()}
        np.savez_compressed(Path(sapper.advise.__file__).with_name(f"{args.name}.npz"), **weights)
        won, seconds = np.nanmean(estimates), time.monotonic() - began
        print(f"{stage}: {len(examples[0]):,} positions, {won:.2%} won, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
