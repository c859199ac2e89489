"""Reading a number in an ordinary font that stands beside a flag or mine icon."""

import re

import numpy as np
from PIL import Image

from sapper.runtime.arrays import Longs
from sapper_app.vision.lattice import Lattice
from sapper_app.vision.marks import find_marks
from sapper_app.vision.network import Pixels
from sapper_app.vision.symbols import FLAG, INKED, MINE, ink_of, read_symbols

REACH = 7  # cells from the board
WORKING_SIDE = 50  # pixels of a cell, above which the picture is reduced
MOST_MARKS = 1500
SMALLEST = 9  # pixels of an icon


def read_caption(picture: Image.Image, lattice: Lattice) -> str | None:
    """The text of the one such counter near the board, as `17` or `16/40`; None if there is not just one."""
    pixels, side = _surroundings(picture, lattice)
    marks = find_marks(pixels)
    sizes = marks[:, 2:] - marks[:, :2]
    marks = marks[(sizes.max(axis=1) >= 3) & (sizes[:, 1] < 2.5 * side) & (sizes[:, 0] < 6 * side)]
    if len(marks) > MOST_MARKS:
        return None
    icons = _icons(marks)
    texts = []
    for icon, symbol in zip(icons, read_symbols([ink_of(_cut(pixels, icon)) for icon in icons]), strict=True):
        words = _words_beside(icon, marks) if symbol in (FLAG, MINE) else []
        untimed = [text for word in words if ":" not in (text := _text(pixels, word))]
        texts += untimed if len(untimed) == 1 else []
    # A leading zero is the way of a clock.
    numbers = [text for text in texts if re.fullmatch(r"(0|[1-9]\d{0,2})(/[1-9]\d{0,2})?", text)]
    return numbers[0] if len(numbers) == 1 else None


def _surroundings(picture: Image.Image, lattice: Lattice) -> tuple[Pixels, float]:
    """The pixels around the board with the board itself blanked, and the height of a cell in them."""
    outer = lattice.part(-REACH, -REACH, lattice.rows + 2 * REACH, lattice.cols + 2 * REACH)
    left, top, right, bottom = np.clip(outer.box, 0, picture.size * 2).astype(int).tolist()
    factor = max(1, int(lattice.cell_height / WORKING_SIDE))
    area = picture.reduce(factor, (left, top, right, bottom))
    x0, y0, x1, y1 = map(round, lattice.shifted(-left, -top).scaled(1 / factor).box)
    area.paste(0, (x0, y0, x1, y1))
    return np.asarray(area), lattice.cell_height / factor


def _icons(marks: Longs) -> Longs:
    """The marks that are about square, and not a part of another such, as a clock's dial is."""
    width, height = (marks[:, 2:] - marks[:, :2]).T
    square: Longs = marks[(height >= SMALLEST) & (width > 0.55 * height) & (width < 1.5 * height)]
    inside = np.all((square[:, None, :2] >= square[:, :2]) & (square[:, None, 2:] <= square[:, 2:]), axis=2)
    return np.compress(inside.sum(axis=1) == 1, square, axis=0)


def _words_beside(icon: Longs, marks: Longs) -> list[Longs]:
    """The box of the word nearest to the icon, on either side or below it, and of any nearly as near."""
    left, top, right, bottom = icon
    size, (x0, y0, x1, y1) = bottom - top, marks.T
    level = np.abs(y0 + y1 - top - bottom) < 0.8 * size
    under = (x0 < right) & (x1 > left) & (y0 >= bottom)
    tall = (y1 - y0 > 0.2 * size) & (y1 - y0 < 1.4 * size)
    ways = [(level & (x0 >= right), x0 - right), (level & (x1 <= left), left - x1), (under, y0 - bottom)]
    gaps = np.array([np.where(way & tall, gap, np.inf) for way, gap in ways])
    nearest = gaps.min(axis=1)
    firsts = gaps.argmin(axis=1)[nearest <= min(2 * size, 1.4 * nearest.min() + 2)]
    return [_word_from(marks[first], marks[(x1 <= left) | (x0 >= right) | under]) for first in firsts]


def _word_from(word: Longs, marks: Longs) -> Longs:
    height = word[3] - word[1]
    in_line = marks[(marks[:, 1] > word[1] - 0.4 * height) & (marks[:, 3] < word[3] + 0.4 * height)]
    while True:
        near = in_line[(in_line[:, 0] < word[2] + 0.7 * height) & (in_line[:, 2] > word[0] - 0.7 * height)]
        grown = np.concatenate([near[:, :2].min(axis=0), near[:, 2:].max(axis=0)])
        if np.array_equal(grown, word):
            return word
        word = grown


def _text(pixels: Pixels, word: Longs) -> str:
    ink = ink_of(_cut(pixels, word))
    gaps = np.flatnonzero(np.diff(np.pad((ink >= INKED).any(axis=0), 1)))
    glyphs = [ink[:, max(0, start - 1) : end + 1].copy() for start, end in gaps.reshape(-1, 2)]
    inked = [np.flatnonzero((glyph >= INKED).any(axis=1)) for glyph in glyphs]
    tallest = max(map(len, inked), default=0)
    low = [rows for rows in inked if len(rows) < max(7, 0.7 * tallest)]
    # What is lower than a digit is a colon if it has two parts, and otherwise a point or a minus sign.
    if low:
        return ":" if any(np.ptp(rows) >= len(rows) for rows in low) else ""
    return read_symbols(glyphs)


def _cut(pixels: Pixels, box: Longs) -> Pixels:
    left, top, right, bottom = box
    return pixels[max(0, top - 1) : bottom + 1, max(0, left - 1) : right + 1]
