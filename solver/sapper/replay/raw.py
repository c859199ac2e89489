"""RAW text (`.rawvf`): lines of `Key: value`, the board, and a line for each event."""

import json
import re
from collections.abc import Mapping
from typing import Literal, cast

import numpy as np

from sapper.board.symbols import quoted
from sapper.replay.recording import Kind, Recording, check_total, damaged, empty_board, name

_HEADER_SIZE = 2**14
_SIGNATURE = re.compile(rb"^[ \t]*+RawVF_Version[ \t]*+:", re.IGNORECASE | re.MULTILINE)
_BOARD = re.compile(rb"^[ \t]*+Board[ \t]*+:", re.IGNORECASE | re.MULTILINE)
_TIME = rb"-?[0-9]{1,7}(?:[.,][0-9]{1,9})?"
# Moves of the pointer, and what the program drew, are passed over.
_BUTTON_LINE = re.compile(rb"\n[ \t]*+(\S++)[ \t]++([lrms]c|[lrm]r|mt|cc|pf)\b([^\n]*+)", re.IGNORECASE)
_PIXEL = re.compile(rb"[^(]*+\(\s*+(-?[0-9]{1,9})\s++(-?[0-9]{1,9})\s*+\)")
_TIMED_LINE = re.compile(rb"\n[ \t]*+(" + _TIME + rb")[ \t]")
_RESULTS: dict[bytes, Literal["won", "lost"]] = {
    b"won": "won",
    b"win": "won",
    b"lost": "lost",
    b"blast": "lost",
}


def is_raw(data: bytes) -> bool:
    return _SIGNATURE.search(_narrow(data[:1024])) is not None


def read_raw(data: bytes) -> Recording:
    data = _narrow(data)
    if not (board := _BOARD.search(data, 0, _HEADER_SIZE)):
        raise damaged("it has no line 'Board:'")
    pairs = (line.partition(b":") for line in data[: board.start()].split(b"\n"))
    fields = {key.strip().lower().decode("latin-1"): value.strip() for key, _, value in pairs}
    mined = empty_board(_whole(fields, "Height"), _whole(fields, "Width"))
    rows = data[board.end() :].split(maxsplit=len(mined))[: len(mined)]
    if len(rows) < len(mined) or any(len(row) != mined.shape[1] or row.strip(b"*012345678.") for row in rows):
        raise damaged(f"its board is not {len(mined)} rows of {mined.shape[1]} cells, each 0 or *")
    mined.flat[:] = np.frombuffer(b"".join(rows), np.uint8) == ord("*")
    if "mines" in fields:
        check_total(mined, _whole(fields, "Mines"))
    switched_on = {key for key, value in fields.items() if value.lower() == b"on"}
    recording = Recording(
        mined,
        _whole(fields, "SquareSize") if "squaresize" in fields else 16,
        seconds=_seconds(fields.get("time", b"")),
        result=_RESULTS.get(fields.get("status", b"").lower()),
        player=name(fields.get("player", b"")),
        program=name(fields.get("program", b"") + b" " + fields.get("version", b"")),
        question_marks=bool(switched_on & {"marks", "questionmarks"}),
        left_chords="superclick" in switched_on,
        random_layout=not re.search(rb"\bng\b|lucky|solvable|guessable", fields.get("mode", b"").lower()),
    )
    if not recording.cell_size:
        raise damaged("its SquareSize is 0")
    for line in _BUTTON_LINE.finditer(data, board.end()):
        kind, time, pixel = line[2].lower().decode(), _seconds(line[1]), _PIXEL.match(line[3])
        if time is None or not (pixel or kind == "mt"):
            raise damaged(f"{quoted(line[0].strip().decode('latin-1'), 40)} is no mouse event")
        x, y = (int(pixel[1]), int(pixel[2])) if pixel else (0, 0)
        recording.add(cast(Kind, kind), x, y, time)
    recording.may_be_cut = _ends_early(data, recording)
    return recording


def _narrow(data: bytes) -> bytes:
    """With one byte to an ASCII character, and LF. PowerShell writes a converter's output as UTF-16."""
    if (encoding := json.detect_encoding(data)) != "utf-8":
        data = data.decode(encoding, "replace").encode()
    return data.replace(b"\r", b"\n")


def _whole(fields: Mapping[str, bytes], key: str) -> int:
    value = fields.get(key.lower(), b"")
    if not value.isdigit() or len(value) > 9:
        raise damaged(f"its line '{key}:' needs a whole number, not {quoted(value.decode('latin-1'))}")
    return int(value)


def _seconds(text: bytes) -> float | None:
    return float(text.replace(b",", b".")) if re.fullmatch(_TIME, text) else None


def _ends_early(data: bytes, recording: Recording) -> bool:
    times = [_seconds(time) or 0 for time in _TIMED_LINE.findall(data[-1024:])]
    last = max(times + [event.time for event in recording.events[-1:]], default=-1)
    return (recording.seconds or 0) > last + 0.01 or not recording.events
