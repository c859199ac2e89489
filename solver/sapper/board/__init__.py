"""Boards, and the text formats they are read from and written in."""

from sapper.board.board import Board
from sapper.board.read import BoardSource, read_board

__all__ = ["Board", "BoardSource", "read_board"]
