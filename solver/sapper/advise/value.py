"""Judges the chance of a win from a position's features, by a small network fitted on self-play."""

import functools
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapper.advise.features import FEATURES, NEXT_GUESS
from sapper.advise.tallies import PAIR_LOSS
from sapper.board.topology import Topology
from sapper.runtime.arrays import Floats
from sapper.runtime.jit import inner_loop, kernel

DENSE = 0.29
"""From this share of mines on, a board is judged by the network that was fitted on dense ones."""

_LARGEST_FITTED = 1000  # cells; past that the features leave the range that the networks have seen


Weights = NDArray[np.float32]


class Network(NamedTuple):
    """Two layers of rectifiers beside a linear term give a region's log chance. Each ends in its bias."""

    first: Weights
    second: Weights
    last: Weights
    linear: Weights


@kernel
def evaluate(network: Network, regions: Floats) -> float:
    """The chance of winning all the regions. Sums keep their order, so it is the same on any machine."""
    first, second, last, linear = network.first, network.second, network.last, network.linear
    log_chance = 0.0
    for features in regions:
        inner, outer = first[-1].copy(), second[-1].copy()
        log_chance += linear[-1]
        for i in range(len(features)):
            feature = np.float32(features[i])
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


@inner_loop
def error_of(value: float, log_layouts: float) -> float:
    """Roughly the standard error of a value. With few layouts left, details matter that no feature shows."""
    if log_layouts < 1:  # two layouts are one 50/50, or no risk
        return 0.02 * (1 - value)
    return float(
        2 * np.sqrt(value * (1 - value) * min(1, 4 * value)) * (0.005 + 0.15 / np.sqrt(log_layouts + 1))
    )


def fitted_network(topology: Topology, mines: int) -> Network | None:
    """The network for such a board, if one was fitted."""
    if topology.size > _LARGEST_FITTED or topology.name != "square":
        return None
    return load("dense" if mines >= DENSE * topology.size else "sparse")


@functools.cache
def load(name: str) -> Network:
    with (resources.files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as saved:
        return checked(
            Network(*(np.ascontiguousarray(saved[field], np.float32) for field in Network._fields))
        )


def checked(network: Network) -> Network:
    """Raises ValueError unless the layers fit the features and each other: `evaluate` checks no bounds."""
    inner, outer = network.first.shape[-1], network.second.shape[-1]
    expected = [(FEATURES + 1, inner), (inner + 1, outer), (outer,), (FEATURES + 1,)]
    if [layer.shape for layer in network] != expected or not all(
        np.isfinite(layer).all() for layer in network
    ):
        raise ValueError(
            "The weights that judge positions are damaged, or of another version. Install Sapper again."
        )
    return network


@functools.cache
def rule_of_thumb() -> Network:
    """The chance of surviving the next guess, if one is needed, and the 50/50s in sight."""
    linear = np.zeros(FEATURES + 1)
    linear[NEXT_GUESS : NEXT_GUESS + 2] = 0.8, 0.2
    linear[PAIR_LOSS : PAIR_LOSS + 2] = -1, -0.77  # about the log of what each loss leaves
    layers = np.zeros((FEATURES + 1, 0)), np.zeros((1, 0)), np.zeros(0), linear
    return Network(*(layer.astype(np.float32) for layer in layers))
