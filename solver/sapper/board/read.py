"""Reading a board from rows of canonical symbols."""

from collections.abc import Mapping, Sequence

from sapper.board.board import VALUES, Board, check_size
from sapper.errors import InvalidBoardError

BoardSource = Board | str | Sequence[str]


def read_board(source: BoardSource, legend: Mapping[str, str] | None = None) -> Board:
    if isinstance(source, Board):
        return source
    rows = tuple(source.split() if isinstance(source, str) else source)
    check_size(len(rows), max(map(len, rows), default=0))
    if len(set(map(len, rows))) > 1 or not set("".join(rows)) <= set(VALUES):
        raise InvalidBoardError("The board must be equally long rows of canonical symbols.")
    return Board(rows)
