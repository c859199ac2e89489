"""Choosing a move."""

from sapper.advise.choose import best_move

__all__ = ["best_move"]
