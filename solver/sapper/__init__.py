"""Sapper: proofs, probabilities, explanations and guesses for Minesweeper.

The names exported here are the public interface. The modules behind them may change in any release.
"""

from sapper.analysis import analyze
from sapper.analysis.constraints import analyze_constraints
from sapper.analysis.formulas import export
from sapper.analysis.odds import probabilities
from sapper.cell import Cell
from sapper.errors import (
    InconsistentBoardError,
    InvalidBoardError,
    InvalidReplayError,
    InvalidRequestError,
    MineRange,
    NoBoardFoundError,
    SapperError,
    TooHardError,
    TooLargeError,
)
from sapper.game.game import Game, GameMove, View
from sapper.noguess.bulk import generate_many
from sapper.noguess.generator import Deal, generate
from sapper.noguess.judge import Verdict, solvable
from sapper.replay.result import Review, ReviewedMove
from sapper.replay.review import review
from sapper.result import Action, Analysis, Candidate, ConstraintAnalysis, Move, Notice, Step
from sapper.selfplay.errors import StrategyError, WorkerError
from sapper.selfplay.results import Plan, Simulation, Tally
from sapper.selfplay.simulation import simulate

__version__ = "0.2.0"

__all__ = [
    "Action",
    "Analysis",
    "Candidate",
    "Cell",
    "ConstraintAnalysis",
    "Deal",
    "Game",
    "GameMove",
    "InconsistentBoardError",
    "InvalidBoardError",
    "InvalidReplayError",
    "InvalidRequestError",
    "MineRange",
    "Move",
    "NoBoardFoundError",
    "Notice",
    "Plan",
    "Review",
    "ReviewedMove",
    "SapperError",
    "Simulation",
    "Step",
    "StrategyError",
    "Tally",
    "TooHardError",
    "TooLargeError",
    "Verdict",
    "View",
    "WorkerError",
    "__version__",
    "analyze",
    "analyze_constraints",
    "export",
    "generate",
    "generate_many",
    "probabilities",
    "review",
    "simulate",
    "solvable",
]
