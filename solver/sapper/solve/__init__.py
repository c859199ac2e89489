"""From a system to its solution: proofs and probabilities, by whichever engines fit."""

from sapper.solve.solution import Solution
from sapper.solve.stages import solve

__all__ = ["Solution", "solve"]
