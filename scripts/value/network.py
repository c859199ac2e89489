"""Fitting the network to labelled positions."""

import math

import numpy as np

from sapper.advise.features import FEATURES
from sapper.advise.value import Network

HIDDEN_UNITS = 64, 16


def fit(features, labels, importance, random, steps, decay, batch=1024):
    """AdamW on the gamma-Poisson deviance, under which rare wins count in proportion and stay unbiased."""
    sample = features[:: 1 + len(features) // 100_000].astype(np.float32)
    mean, scale = sample.mean(axis=0), sample.std(axis=0) + 0.02
    inner, outer = HIDDEN_UNITS
    shapes = [(FEATURES + 1, inner), (inner + 1, outer), (outer,), (FEATURES + 1,)]
    weights = [
        random.normal(0, size / math.sqrt(shape[0]), shape).astype(np.float32)
        for shape, size in zip(shapes, (0.5, 1, 0.1, 0), strict=True)
    ]
    first, second, last, linear = weights
    linear[-1] = math.log(labels.mean())
    moments = [np.zeros((2, *shape), np.float32) for shape in shapes]
    by_importance, floor = (importance / importance.sum()).cumsum(dtype=np.float64), 0.3 * labels.mean()
    x, h = np.ones((batch, FEATURES + 1), np.float32), np.ones((batch, inner + 1), np.float32)
    for step in range(1, steps + 1):
        rows = by_importance.searchsorted(np.sort(random.random(batch)) * by_importance[-1])
        x[:, :-1] = (features[rows] - mean) / scale
        h[:, :-1] = np.maximum(x @ first, 0)
        g = np.maximum(h @ second, 0)
        value = np.exp(np.clip(g @ last + x @ linear, -30, 1))
        error = np.clip((value - labels[rows]) / (value + floor), -5, 5) / batch
        to_second = np.outer(error, last) * (g > 0)
        to_first = to_second @ second[:-1].T * (h[:, :-1] > 0)
        rate = 0.003 * min(step / 200, 1 - step / steps)
        for w, (m, v), slope in zip(
            weights, moments, (x.T @ to_first, h.T @ to_second, error @ g, error @ x), strict=True
        ):
            slope += 1e-12  # or a dead unit's numbers decay into denormals, which are slow
            m += 0.1 * (slope - m)
            v += 0.002 * (slope * slope - v)
            w -= rate * (m / (np.sqrt(v / (1 - 0.998**step)) + 1e-8) + (decay * w if w.ndim == 2 else 0))
    for w in (first.T, linear):
        w[..., :-1] /= scale
        w[..., -1] -= w[..., :-1] @ mean
    return Network(*(w.astype(np.float64) for w in weights))
