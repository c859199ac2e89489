"""Analysing a file that may be text or a screenshot."""

import re

from sapper.analysis import run
from sapper.board import read_board
from sapper.options import Options
from sapper.result import Analysis
from sapper.runtime.deadline import Deadline, clock
from sapper_app import wire

# How PNG, JPEG, WebP and BMP files begin; then GIF, TIFF and HEIC, so that they are refused as pictures.
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM....\0\0|GIF8[79]a|II\*\0|MM\0\*|\0...ftyp", re.DOTALL
)


def is_picture(content: bytes) -> bool:
    return _PICTURE.match(content) is not None


def analyze_file(content: bytes, options: Options, deadline: Deadline) -> tuple[Analysis, wire.Json | None]:
    """The analysis and, for a screenshot, what was read from it."""
    if not is_picture(content):
        return run(read_board(content, options.legend), options, deadline), None
    with clock.paused():
        from sapper_app.vision import analyze_recognition, recognize
    seen = recognize(content, time_limit=deadline.left)
    return analyze_recognition(seen, options, deadline), wire.recognition(seen)
