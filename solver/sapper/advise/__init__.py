"""Choosing a move."""

from sapper.advise.move import best_move

__all__ = ["best_move"]
