"""Reading a binary file from front to back."""

import re
import struct
from typing import Any

from sapper.errors import InvalidReplayError


class Cursor:
    """Numbers are big-endian. Reading past the end raises InvalidReplayError, which names `part`."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0
        self.part = "header"

    def take(self, size: int) -> bytes:
        if self.offset + size > len(self.data):
            raise self.cut_short()
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f">{layout}", self.take(struct.calcsize(f">{layout}")))

    def pairs(self, count: int) -> list[tuple[int, int]]:
        return list(struct.iter_unpack("BB", self.take(2 * count)))

    def until(self, end: bytes = b"\0") -> bytes:
        """The bytes before the next `end`, which is passed too."""
        if (found := self.data.find(end, self.offset)) < 0:
            raise self.cut_short()
        return self.take(found + len(end) - self.offset)[: -len(end)]

    def take_matching(self, pattern: re.Pattern[bytes]) -> bytes:
        match = pattern.match(self.data, self.offset)
        return self.take(len(match[0]) if match else 0)

    def cut_short(self) -> InvalidReplayError:
        return InvalidReplayError(f"The replay is cut short or damaged: it ends in its {self.part}.")
