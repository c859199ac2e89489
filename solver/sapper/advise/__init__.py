"""Choosing a move, ranking moves, and judging one that was made."""

from sapper.advise.move import best_move

__all__ = ["best_move"]
