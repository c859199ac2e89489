"""Writing a board as text that `read_board` reads back unchanged."""

from sapper.board.board import Board
from sapper.errors import InvalidRequestError

_TO_MINE = str.maketrans(".*", "HI")


def write_text(board: Board) -> str:
    """Rows of canonical symbols, which leave out the total."""
    return "".join(f"{row}\n" for row in board.rows)


def write_mine(board: Board) -> str:
    """JSMinesweeper's `.mine` format."""
    if board.mines is None:
        raise InvalidRequestError("A .mine file holds the number of mines: give the total.")
    if any("S" in row for row in board.rows):
        raise InvalidRequestError("A .mine file has no symbol for an open cell without a number (S).")
    return f"{board.width}x{board.height}x{board.mines}\n{write_text(board).translate(_TO_MINE)}"
