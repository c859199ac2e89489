"""Viennasweeper's `.rmv`, versions 1 and 2."""

import re

from sapper.errors import InvalidReplayError
from sapper.replay.cursor import Cursor
from sapper.replay.recording import Kind, Recording, damaged, name, with_mines

SIGNATURE = b"*rmv"

_KINDS: dict[int, Kind] = {2: "lc", 3: "lr", 4: "rc", 5: "rr", 6: "mc", 7: "mr"}
_BLAST, _WIN, _OTHER_END = 15, 16, 17
# A move of the pointer, in its long and its short form; a change in a cell's look; a change of the clock.
_NO_BUTTONS = re.compile(rb"(?:\x01.{8}|[\x1c\x09-\x0e\x12-\x1b]..|\0.{4})*+", re.DOTALL)
_WINDOW_OFFSET = (12, 56)  # version 1 counts pixels from the window's corner, not the board's


def read_rmv(data: bytes) -> Recording:
    cursor = Cursor(data)
    (version,) = cursor.unpack("4xH")
    if version == 1:
        result_size, program_size, flags_size, properties_size, checksum_size = cursor.unpack("4xHH4xHH4xH")
        cursor.take(result_size)
    elif version == 2:
        program_size, flags_size, properties_size, checksum_size = cursor.unpack("6xH4xHH6xH")
    else:
        raise InvalidReplayError(f"This is version {version} of the RMV format; versions 1 and 2 are read.")
    program = re.split(rb"Copyright|\([cC]\)", cursor.take(program_size))[0]
    names = [cursor.take(cursor.number(1)) for _ in range(cursor.number(2))]
    cursor.part = "board"
    width, height, total = cursor.unpack("4xBBH")
    recording = Recording(with_mines(height, width, ((row, col) for col, row in cursor.pairs(total))))
    recording.program, recording.player = name(program), name(next(filter(None, names[:2]), b""))
    flags = cursor.pairs(cursor.number(2)) if flags_size else []
    properties = cursor.take(properties_size)
    if len(properties) < (4 if version == 1 else 7) or (version == 2 and not properties[6]):
        raise damaged("its list of settings is incomplete")
    recording.question_marks = bool(properties[0])
    recording.set_mode(properties[2])
    if version == 2:
        recording.bbbv, recording.cell_size = int.from_bytes(properties[4:6], "little") or None, properties[6]
        for _ in range(2 * cursor.number(2)):  # the names and values of a program's own properties
            cursor.take(cursor.number(1))
    for col, row in flags:
        recording.add("pf", col * recording.cell_size, row * recording.cell_size, 0)
    _read_events(cursor, recording, _WINDOW_OFFSET if version == 1 else (0, 0))
    cursor.part = "checksum"
    cursor.take(checksum_size)
    return recording


def _read_events(cursor: Cursor, recording: Recording, origin: tuple[int, int]) -> None:
    cursor.part = "mouse events"
    while True:
        cursor.take_matching(_NO_BUTTONS)
        if (code := cursor.number(1)) not in _KINDS:
            break
        time = cursor.number(3) / 1000
        x, y = cursor.unpack("xhh")
        recording.add(_KINDS[code], x - origin[0], y - origin[1], time)
    if code not in (_BLAST, _WIN, _OTHER_END):
        cursor.take(8)  # an event that the file's end cuts in two is not matched either
        raise damaged(f"byte {cursor.offset - 9} is no event")
    recording.result = "won" if code == _WIN else "lost" if code == _BLAST else None
    recording.seconds = cursor.number(3) / 1000
