"""One exception for each problem code of the contract."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from sapper.cell import Cell


class MineRange(NamedTuple):
    """The fewest and most mines that the clues allow. Not every total between them need fit."""

    min: int
    max: int


class SapperError(Exception):
    """A request that gets no answer. `str(error)` says what to do, and `cells` are the ones to blame."""

    code: ClassVar[str]

    def __init__(self, detail: str, cells: Iterable[Cell] = ()) -> None:
        super().__init__(detail)
        self.cells = list(cells)


class InvalidRequestError(SapperError):
    """An option is unknown, of the wrong type or out of range."""

    code = "invalid_request"


class InvalidBoardError(SapperError):
    """The board cannot be read, or is ambiguous."""

    code = "invalid_board"


class InconsistentBoardError(SapperError):
    """No layout fits. If the total is to blame, `mine_range` says what the clues allow."""

    code = "inconsistent_board"

    def __init__(self, detail: str, cells: Iterable[Cell] = (), mine_range: MineRange | None = None) -> None:
        super().__init__(detail, cells)
        self.mine_range = mine_range


class TooHardError(SapperError):
    """The work did not fit in the limits of time and memory."""

    code = "too_hard"


class NoBoardFoundError(SapperError):
    """The picture shows no readable board."""

    code = "no_board_found"


class TooLargeError(SapperError):
    """The input is past a stated size limit."""

    code = "too_large"
