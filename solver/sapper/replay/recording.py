"""What every replay format holds: a layout, and what the player did with the mouse."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from sapper.board.board import check_size
from sapper.cell import Cell
from sapper.errors import InvalidReplayError, TooLargeError
from sapper.runtime.arrays import Mask

MAX_EVENTS = 200_000
"""Presses and releases. Moves of the pointer are not kept."""

Kind = Literal["lc", "lr", "rc", "rr", "mc", "mr", "sc", "cc", "l", "r", "m", "pf", "mt"]
"""The formats' own names. The left, right or middle button's click (its press) or release; `sc`, a left press
with Shift; `cc`, a press of whichever button makes both down; `l`, `r` and `m`, a press or else a release;
`pf`, a flag from before the recording; and `mt`, which turns question marks on or off."""

# Arbiter and older Viennasweepers write a name in the player's Windows code page, and do not say which.
# A name is too short to tell all of them apart, so these are the ones of the two ranking sites.
_ENCODINGS = ["utf_8", "gb2312", "gb18030", "cp1252"]
_LONGEST_NAME = 120


class Event(NamedTuple):
    """`cell` is None off the board, and `time` is in seconds from any start."""

    kind: Kind
    cell: Cell | None
    time: float


@dataclass
class Recording:
    """`seconds`, `result` and `bbbv` are what the file says, if it does."""

    mined: Mask
    cell_size: int = 16
    events: list[Event] = field(default_factory=list)
    seconds: float | None = None
    result: Literal["won", "lost"] | None = None
    bbbv: int | None = None
    player: str | None = None
    program: str | None = None
    question_marks: bool = False
    left_chords: bool = False  # a left click on a number chords
    may_be_cut: bool = False  # the format marks no end, and the events stop before the game's time does
    random_layout: bool = True  # false where the program chose or moved the mines to spare a guess

    def add(self, kind: Kind, x: int, y: int, time: float) -> None:
        """Add an event at a pixel, counted from the board's top left corner."""
        if len(self.events) == MAX_EVENTS:
            raise TooLargeError(f"The replay is over the limit of {MAX_EVENTS:,} presses and releases.")
        row, col = y // self.cell_size, x // self.cell_size
        inside = 0 <= row < self.mined.shape[0] and 0 <= col < self.mined.shape[1]
        self.events.append(Event(kind, Cell(row, col) if inside else None, time))

    def set_mode(self, mode: int) -> None:
        """Take note of a game mode, which RMV and EVF number alike."""
        if 11 <= mode <= 16:
            raise InvalidReplayError(
                "The game was played with recursive chords or flags, which are not replayed."
            )
        self.random_layout = not 5 <= mode <= 10


def damaged(cause: str) -> InvalidReplayError:
    return InvalidReplayError(f"The replay is damaged: {cause}.")


def empty_board(height: int, width: int) -> Mask:
    if min(height, width) < 1:
        raise damaged(f"its board has {height} rows and {width} columns")
    check_size(height, width)
    return np.zeros((height, width), np.bool_)


def with_mines(height: int, width: int, mines: Iterable[tuple[int, int]]) -> Mask:
    mined = empty_board(height, width)
    for row, col in mines:
        if not (0 <= row < height and 0 <= col < width) or mined[row, col]:
            raise damaged(f"its mine at row {row}, column {col} is off the board or listed twice")
        mined[row, col] = True
    return mined


def check_total(mined: Mask, total: int) -> None:
    if mined.sum() != total:
        raise damaged(f"it says {total} mines, but its board has {mined.sum()}")


def name(data: bytes) -> str | None:
    """A player's or a program's name as one line of text."""
    from charset_normalizer import from_bytes  # takes longer to import than a review does

    text = str(from_bytes(data[: 4 * _LONGEST_NAME], threshold=1, cp_isolation=_ENCODINGS).best() or "")
    return "".join(filter(str.isprintable, text)).strip()[:_LONGEST_NAME] or None
