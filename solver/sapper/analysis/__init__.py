"""The library's ways in: a board or bare constraints to an answer."""

from sapper.analysis.pipeline import analyze, run

__all__ = ["analyze", "run"]
