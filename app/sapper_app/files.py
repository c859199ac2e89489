"""Analysing a file that may be text or a screenshot."""

from sapper.analysis import run
from sapper.board import read_board
from sapper.errors import InvalidBoardError, NoBoardFoundError
from sapper.options import Options
from sapper.result import Analysis
from sapper.runtime.deadline import Deadline, clock
from sapper_app import wire
from sapper_app.filetypes import is_picture, unread_kind

__all__ = ["analyze_file", "is_picture", "refuse_unread_kind"]


def refuse_unread_kind(content: bytes) -> None:
    """Name a PDF, an archive or the like, which would otherwise be taken for a very strange text."""
    if kind := unread_kind(content):
        error = NoBoardFoundError if kind.endswith("picture") else InvalidBoardError
        raise error(f"This is {kind}. Send the board as text, or as a PNG, JPEG, WebP or BMP screenshot.")


def analyze_file(content: bytes, options: Options, deadline: Deadline) -> tuple[Analysis, wire.Json | None]:
    """The analysis and, for a screenshot, what was read from it."""
    if not is_picture(content):
        refuse_unread_kind(content)
        return run(read_board(content, options.legend), options, deadline), None
    with clock.paused():
        from sapper_app.vision import analyze_recognition, recognize
    seen = recognize(content, time_limit=deadline.left)
    return analyze_recognition(seen, options, deadline), wire.recognition(seen)
