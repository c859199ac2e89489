"""Estimating probabilities where the count does not fit."""

from sapper.sample.estimate import Estimate, estimate

__all__ = ["Estimate", "estimate"]
