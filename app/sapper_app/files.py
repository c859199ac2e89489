"""Reading and analysing a file that may be text or a screenshot."""

from sapper.analysis import run
from sapper.board import Board, read_position
from sapper.errors import InconsistentBoardError, InvalidBoardError, NoBoardFoundError
from sapper.options import Options
from sapper.replay import replay_format
from sapper.result import Analysis
from sapper.runtime.deadline import Deadline, clock
from sapper_app import wire
from sapper_app.filetypes import is_picture, unread_kind

__all__ = ["analyze_file", "analyze_read", "is_picture", "read_file", "refuse_unread_kind"]


def refuse_unread_kind(content: bytes) -> None:
    """Name a replay, a PDF, an archive or the like, which would otherwise be taken for a strange text."""
    if kind := replay_format(content):
        raise InvalidBoardError(
            f"This is a replay ({kind}), not a board. Open it as a review: `sapper review`."
        )
    if kind := unread_kind(content):
        error = NoBoardFoundError if kind.endswith("picture") else InvalidBoardError
        raise error(f"This is {kind}. Send the board as text, or as a PNG, JPEG, WebP or BMP screenshot.")


def read_file(
    content: bytes, options: Options, deadline: Deadline
) -> tuple[Board, Options, wire.Json | None]:
    """The board, the options to analyse it with and, for a screenshot, what was read from it."""
    if not is_picture(content):
        refuse_unread_kind(content)
        return *read_position(content, options), None
    with clock.paused():
        from sapper_app.vision import position_of, recognize
    seen = recognize(content, time_limit=deadline.left)
    return *position_of(seen, options), wire.recognition(seen)


def analyze_file(content: bytes, options: Options, deadline: Deadline) -> tuple[Analysis, wire.Json | None]:
    board, options, recognition = read_file(content, options, deadline)
    return analyze_read(board, options, recognition, deadline), recognition


def analyze_read(
    board: Board, options: Options, recognition: wire.Json | None, deadline: Deadline
) -> Analysis:
    """Analyse what `read_file` gave. A conflict in a picture that may be cut off says so."""
    try:
        return run(board, options, deadline)
    except InconsistentBoardError as error:
        if not recognition or set(recognition["open_edges"]) <= set(options.open_edges or ()):
            raise
        advice = "The picture may show only a part of the board. If so, give no number of mines."
        raise InconsistentBoardError(f"{error} {advice}", error.cells, error.mine_range) from None
