"""Sapper: proofs, probabilities, explanations and guesses for Minesweeper.

The names exported here are the public interface. The modules behind them may change in any release.
"""

from sapper.analysis import analyze
from sapper.cell import Cell
from sapper.errors import (
    InconsistentBoardError,
    InvalidBoardError,
    InvalidRequestError,
    NoBoardFoundError,
    SapperError,
    TooHardError,
    TooLargeError,
)
from sapper.noguess.generator import generate
from sapper.noguess.judge import solvable
from sapper.odds import probabilities
from sapper.result import Analysis
from sapper.selfplay.simulation import simulate

__all__ = [
    "Analysis",
    "Cell",
    "InconsistentBoardError",
    "InvalidBoardError",
    "InvalidRequestError",
    "NoBoardFoundError",
    "SapperError",
    "TooHardError",
    "TooLargeError",
    "analyze",
    "generate",
    "probabilities",
    "simulate",
    "solvable",
]
