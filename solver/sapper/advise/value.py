"""The chance of a win, judged from a position's features by a small network fitted on self-play."""

import functools
from importlib import resources
from typing import NamedTuple

import numpy as np

from sapper.advise.features import COINS, FEATURES, NEEDED_GUESS
from sapper.runtime.arrays import Floats
from sapper.runtime.jit import kernel

DENSE = 0.29
"""From this share of mines on, a board is judged by the network that was fitted on dense ones."""

_LARGEST_FITTED = 1000  # cells; past that the features leave the range that the networks have seen


class Network(NamedTuple):
    """Two layers of rectifiers beside a linear term give the log of the chance. Each ends in its bias."""

    first: Floats
    second: Floats
    last: Floats
    linear: Floats


@kernel
def judge(network: Network, features: Floats) -> float:
    first, second, last, linear = network
    inner, outer, log_chance = first[-1].copy(), second[-1].copy(), linear[-1]
    for i in range(len(features)):
        feature = features[i]
        if feature:
            log_chance += feature * linear[i]
            for j in range(len(inner)):
                inner[j] += feature * first[i, j]
    for i in range(len(inner)):
        signal = inner[i]
        if signal > 0:
            for j in range(len(outer)):
                outer[j] += signal * second[i, j]
    for j in range(len(outer)):
        log_chance += max(outer[j], 0.0) * last[j]
    return float(np.exp(min(log_chance, 0.0)))


def network_for(cells: int, mines: int) -> Network:
    if cells > _LARGEST_FITTED:
        return rule_of_thumb()
    return fitted("dense" if mines >= DENSE * cells else "sparse")


@functools.cache
def fitted(name: str) -> Network:
    with (resources.files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as saved:
        return Network(*(saved[field].astype(np.float64) for field in Network._fields))


@functools.cache
def rule_of_thumb() -> Network:
    """The chance of surviving the next guess, if one is needed, and the 50/50s in sight."""
    linear = np.zeros(FEATURES + 1)
    linear[NEEDED_GUESS : NEEDED_GUESS + 2] = 0.8, 0.2
    linear[COINS] = 1
    return Network(np.zeros((FEATURES + 1, 0)), np.zeros((1, 0)), np.zeros(0), linear)
