"""Metasweeper's `.evf`, versions 3 and 4."""

import re

import numpy as np

from sapper.errors import InvalidReplayError, TooLargeError
from sapper.replay.cursor import Cursor
from sapper.replay.recording import MAX_EVENTS, Kind, Recording, check_total, damaged, empty_board, name

_KINDS: dict[int, Kind] = {
    2: "lc",
    3: "lr",
    4: "rc",
    5: "rr",
    6: "mc",
    7: "mr",
    8: "pf",
    9: "cc",
    10: "l",
    11: "r",
    12: "m",
}
_COMPLETED, _TRANSCODED = 0x80, 0x08
_END, _END_UNSIGNED, _PAUSE, _NUMBER, _TEXT = 0, 255, 255, 200, 201
_GAME_STATES, _CELL_LOOKS = range(81, 100), range(100, 122)

_MOVES_3 = re.compile(rb"(?:\x01.{7})*+", re.DOTALL)
_MOVES_4 = re.compile(rb"(?:\x01.{5})*+", re.DOTALL)
_MOVE_4 = np.dtype([("code", "u1"), ("time", "u1"), ("x", ">i2"), ("y", ">i2")])


def is_evf(data: bytes) -> bool:
    """The format has no signature, so this goes by its version, its reserved bits and its sizes."""
    if len(data) < 10:
        return False
    version, summary, settings, height, width, _, _, cell_size, mode_high, _ = data[:10]
    reserved = summary & 0x07 | settings & 0x1F
    return (
        0 < version < 9
        and not reserved
        and min(height, width) > 0
        and cell_size >= 5
        and mode_high in (0, 255)
    )


def read_evf(data: bytes) -> Recording:
    """Read a file for which `is_evf` holds."""
    cursor = Cursor(data)
    # The setting for question marks is passed over: Metasweeper has none, yet writes that they are on.
    version, summary, height, width, total, cell_size, mode, bbbv = cursor.unpack("BBxBBHBHH")
    if version not in (3, 4):
        raise InvalidReplayError(f"This is version {version} of the EVF format; versions 3 and 4 are read.")
    seconds = cursor.number(3 if version == 3 else 4) / 1000
    if version == 3:
        program, player, *_ = [cursor.until() for _ in range(8)]
    else:
        cursor.take(18)  # the country, the start and the end
        program, *_, player, _, _ = [cursor.until() for _ in range(6 if summary & _TRANSCODED else 4)]
        cursor.take(cursor.number(2))
    cursor.part = "board"
    mined = empty_board(height, width)
    mined.flat[:] = np.unpackbits(np.frombuffer(cursor.take(-(-mined.size // 8)), np.uint8), count=mined.size)
    check_total(mined, total)
    recording = Recording(mined, cell_size, seconds=seconds, player=name(player), program=name(program))
    recording.result, recording.bbbv = "won" if summary & _COMPLETED else None, bbbv or None
    recording.set_mode(mode)
    cursor.part = "mouse events"
    (_read_events_3 if version == 3 else _read_events_4)(cursor, recording)
    return recording


def _read_events_3(cursor: Cursor, recording: Recording) -> None:
    while True:
        cursor.take_matching(_MOVES_3)
        if (code := cursor.number(1)) in (_END, _END_UNSIGNED):
            break
        time = cursor.number(3) / 1000
        x, y = cursor.unpack("HH")
        if code not in _KINDS:
            raise damaged(f"byte {cursor.offset - 8} is no mouse event")
        recording.add(_KINDS[code], x, y, time)
    cursor.part = "checksum"
    cursor.take(32 if code == _END else 0)


def _read_events_4(cursor: Cursor, recording: Recording) -> None:
    """Each event gives its time and place as a change from the last one's."""
    for _ in range(cursor.number(2)):  # the names of a program's own figures
        cursor.until()
    milliseconds = x = y = others = 0
    while True:
        if moves := cursor.take_matching(_MOVES_4):
            steps = np.frombuffer(moves, _MOVE_4)
            milliseconds += int(steps["time"].sum())
            x, y = x + int(steps["x"].sum()), y + int(steps["y"].sum())
        if (code := cursor.number(1)) == _END:
            break
        milliseconds += cursor.number(2 if code == _PAUSE else 1)
        if code in _KINDS:
            across, down = cursor.unpack("hh")
            x, y = x + across, y + down
            recording.add(_KINDS[code], x, y, milliseconds / 1000)
            continue
        if (others := others + 1) > MAX_EVENTS:
            raise TooLargeError(f"The replay has over {MAX_EVENTS:,} events that are not the mouse's.")
        if code in _CELL_LOOKS:
            cursor.take(2)
        elif code == _NUMBER:
            cursor.take(10)
        elif code == _TEXT:
            cursor.take(2)
            cursor.until()
        elif code != _PAUSE and code not in _GAME_STATES:
            cursor.take(4)  # a move that the file's end cuts in two is not matched either
            raise damaged(f"byte {cursor.offset - 6} is no event")
    cursor.part = "checksum"
    cursor.take(cursor.number(2))
