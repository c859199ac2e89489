"""Telling from its first bytes what kind of file something is."""

import re

import filetype

# Stricter than `filetype`, which would take a text board that begins with "BM" for a bitmap.
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|BM....\0\0", re.DOTALL)


def is_picture(content: bytes) -> bool:
    """Whether it is a PNG, JPEG, WebP or BMP file."""
    return _PICTURE.match(content) is not None


def unread_kind(content: bytes) -> str | None:
    """What a file is, such as "a PDF file", if it is of a known kind that holds no readable board."""
    kind = filetype.guess(content)
    if kind is None or is_picture(content) or kind.extension == "bmp":
        return None
    name = kind.extension.upper()
    noun = {"image": "picture", "video": "video"}.get(kind.mime.partition("/")[0], "file")
    return f"{'an' if name.startswith(('A', 'E', 'I', 'O', 'X', 'MP', 'MK')) else 'a'} {name} {noun}"
