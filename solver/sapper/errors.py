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
    """No layout fits. If the total is to blame, `mine_range` says what the clues allow.

    For bare constraints, `constraints` has the indices of a minimal set that conflict.
    """

    code = "inconsistent_board"

    def __init__(
        self,
        detail: str,
        cells: Iterable[Cell] = (),
        mine_range: MineRange | None = None,
        constraints: Iterable[int] = (),
    ) -> None:
        super().__init__(detail, cells)
        self.mine_range, self.constraints = mine_range, list(constraints)


class TooHardError(SapperError):
    """The work did not fit in the limits of time and memory."""

    code = "too_hard"


class NoBoardFoundError(SapperError):
    """The picture shows no readable board."""

    code = "no_board_found"


class InvalidReplayError(SapperError):
    """The replay file is damaged, or of a format that is not read."""

    code = "invalid_replay"


class TooLargeError(SapperError):
    """The input is past a stated size limit."""

    code = "too_large"


class FalseProofError(RuntimeError):
    """Two parts of Sapper disagree about a cell. That is a bug, so no answer is given."""

    def __str__(self) -> str:
        return f"{super().__str__()} This is a bug in Sapper."
