"""Minesweeper Arbiter's `.avf`, which FreeSweeper writes too."""

import re

from sapper.replay.cursor import Cursor
from sapper.replay.recording import Kind, Recording, damaged, name, with_mines

_LEVELS = {3: (8, 8, 10), 4: (16, 16, 40), 5: (30, 16, 99)}
_CUSTOM = 6
_KINDS: dict[int, Kind] = {
    3: "lc",
    5: "lr",
    21: "lr",
    9: "rc",
    17: "rr",
    145: "rr",
    33: "mc",
    65: "mr",
    193: "mr",
    11: "sc",
}
_MARKS_ON = 17

# Random filler lies between the parts. The summary is `[level|start|end|B<3BV>T<seconds + 1>]`.
_SUMMARY = re.compile(rb".{0,200}?(.).\[[0-3]\|([^\]]{0,200})\]", re.DOTALL)
_SCORE = re.compile(rb"B([0-9]{1,5})T([0-9]{1,5})[.,]([0-9]{1,3})$")
# An event is its kind, x's high byte, the second's low byte, x's low byte, hundredths, y's high byte, the
# second's high byte and y's low byte. Seconds count from 1, and an event in second 0 ends the list.
_BEFORE_EVENTS = re.compile(rb".{0,200}?(?=.[\x00-\x02]\x01)", re.DOTALL)
_POINTER_MOVES = re.compile(rb"(?:\x01(?!.\0...\0).{7})*+", re.DOTALL)
_CHECKSUM_SIZE = 16


def is_avf(data: bytes) -> bool:
    if len(data) < 10 or data[5] not in (*_LEVELS, _CUSTOM):
        return False
    after_mines = 10 + 2 * int.from_bytes(data[8:10]) if data[5] == _CUSTOM else 6 + 2 * _LEVELS[data[5]][2]
    return _SUMMARY.match(data, after_mines) is not None


def read_avf(data: bytes) -> Recording:
    """Read a file for which `is_avf` holds."""
    cursor = Cursor(data)
    (level,) = cursor.unpack("5xB")
    if level == _CUSTOM:
        last_col, last_row, total = cursor.unpack("BBH")
        width, height = last_col + 1, last_row + 1
    else:
        width, height, total = _LEVELS[level]
    recording = Recording(with_mines(height, width, ((row - 1, col - 1) for row, col in cursor.pairs(total))))
    marks, summary = _SUMMARY.findall(cursor.take_matching(_SUMMARY))[0]
    recording.question_marks = marks[0] == _MARKS_ON
    if score := _SCORE.search(summary):
        recording.bbbv = int(score[1]) or None
        recording.seconds = max(0, round(float(score[2] + b"." + score[3]) - 1, 3))
    _read_events(cursor, recording)
    cursor.part = "footer"
    cursor.until(b"cs=")
    cursor.take(_CHECKSUM_SIZE)
    lines = data[cursor.offset :].rstrip(b"\r\n\0").rsplit(b"\r", 2)
    if len(lines) < 2 or b"sweeper" not in lines[-1].lower():
        raise cursor.cut_short()
    if len(lines) > 2 and not lines[-2].startswith((b"Skin: ", b"RealTime: ")):
        recording.player = name(lines[-2])
    recording.program = name(lines[-1].partition(b". Copyright")[0])
    return recording


def _read_events(cursor: Cursor, recording: Recording) -> None:
    cursor.part = "mouse events"
    cursor.take_matching(_BEFORE_EVENTS)
    while True:
        cursor.take_matching(_POINTER_MOVES)
        code, x_high, second_low, x_low, hundredths, y_high, second_high, y_low = cursor.take(8)
        second = second_high << 8 | second_low
        if not second:
            return
        if code not in _KINDS:
            raise damaged(f"byte {cursor.offset - 8} is no mouse event")
        recording.add(_KINDS[code], x_high << 8 | x_low, y_high << 8 | y_low, second - 1 + hundredths / 100)
