"""Finding the grid among lines of text, and the cells in each line."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sapper.board.board import Board
from sapper.board.symbols import MATRIX, Row, Symbols, plain, quoted, spelling
from sapper.errors import InvalidBoardError, TooLargeError
from sapper.options import MAX_SIDE
from sapper.result import Notice

_MAX_LINES = 4 * MAX_SIDE  # room for a header, comments, and a second grid that is never read
_SAMPLE = 2 * MAX_SIDE  # enough of a line to tell prose from cells
_NOT_CELLS = str.maketrans('\t,;"', "    ")


class Line(NamedTuple):
    """A line that is not blank, numbered from 1 as in an editor."""

    number: int
    text: str


def split_lines(text: str) -> list[Line]:
    texts = plain(text).splitlines()
    # Tabs alone are a row of empty cells, but only in a grid whose cells are separated by tabs.
    blank = " " if "\t" in text and _delimiter(texts[:_MAX_LINES]) == "\t" else None
    numbers = [number for number, line in enumerate(texts, 1) if line.strip(blank)]
    if len(numbers) > _MAX_LINES:
        raise TooLargeError(f"The text has {len(numbers)} lines; a board has at most {MAX_SIDE} rows.")
    return [Line(number, texts[number - 1]) for number in numbers]


def read_grid(lines: Sequence[Line], symbols: Symbols) -> Board:
    """The grid in these lines. Text around it is skipped only where it cannot be a mistyped row."""
    likely = [index for index, line in enumerate(lines) if is_mostly_symbols(line.text, symbols)]
    first, last = (likely[0], likely[-1]) if likely else (0, len(lines) - 1)
    delimiter = _delimiter([line.text for line in lines[first : last + 1]])
    rows = [_cells(line.text, delimiter, " " in symbols.legend) for line in lines]
    spacing = min((b.number - a.number for a, b in pairwise(lines[first : last + 1])), default=1)

    def touches_next(index: int) -> bool:
        return lines[index + 1].number - lines[index].number <= spacing

    def fits(index: int) -> bool:
        width = len(rows[first])
        return len(rows[index]) == width or (
            isinstance(rows[first], str) and len(lines[index].text.strip()) == width
        )

    while first > 0 and touches_next(first - 1) and fits(first - 1):
        first -= 1
    while last < len(lines) - 1 and (touches_next(last) or fits(last + 1)):
        last += 1
    grid = rows[first : last + 1]
    canonical = symbols.translate(grid)
    if gaps := [lines[index].number for index in range(first, last) if not touches_next(index)]:
        raise InvalidBoardError(
            f"Line {gaps[0] + 1} is blank, in the middle of the grid. Remove it, or fill in the missing row."
        )
    warnings = skipped([*lines[:first], *lines[last + 1 :]]) + _empty_edges(grid, canonical)
    return Board(canonical, warnings=warnings)


def is_mostly_symbols(text: str, symbols: Symbols) -> bool:
    known = {*symbols.own, *symbols.legend}
    words = [spelling(word) for word in text.strip()[:_SAMPLE].translate(_NOT_CELLS).split()]
    hits = sum(
        len(word) if word in known or word in MATRIX else sum(map(known.__contains__, word)) for word in words
    )
    return not words or 2 * hits > sum(map(len, words))


def skipped(lines: Sequence[Line]) -> tuple[Notice, ...]:
    if not lines:
        return ()
    texts = ", ".join(quoted(line.text.strip(), 80) for line in lines[:5])
    more = f" and {len(lines) - 5} more lines" if len(lines) > 5 else ""
    return (Notice("skipped_text", f"Skipped as not part of the board: {texts}{more}."),)


def _delimiter(texts: Sequence[str]) -> str | None:
    """What separates cells, if not spaces. Tabs that only surround rows of several cells are indentation."""
    counts = {mark: sum(mark in text for text in texts) for mark in ",;\t"}
    if not any("\t" in text.strip() for text in texts) and any(
        "\t" in text and len(text.strip()) > 1 and text.strip() not in MATRIX for text in texts
    ):
        del counts["\t"]
    mark = max(counts, key=counts.__getitem__)
    return mark if counts[mark] else None


def _cells(text: str, delimiter: str | None, space_is_cell: bool) -> Row:
    if delimiter and delimiter in text:
        return text.split(delimiter)
    if space_is_cell:
        return text
    words = text.strip().strip('"').split()
    return words[0] if len(words) == 1 else words


def _empty_edges(grid: Sequence[Row], canonical: Sequence[str]) -> tuple[Notice, ...]:
    """Where hidden cells are otherwise written out, an edge of empty ones may be a spreadsheet's padding."""
    edges = {
        "first row": grid[0],
        "last row": grid[-1],
        "first column": [row[0] for row in grid],
        "last column": [row[-1] for row in grid],
    }
    empty = [name for name, cells in edges.items() if not any(map(spelling, cells))]
    pairs = (pair for row in zip(grid, canonical, strict=True) for pair in zip(*row, strict=True))
    if not empty or not any(meaning == "." and spelling(cell) for cell, meaning in pairs):
        return ()
    text = f"The empty cells of the {' and '.join(empty)} count as hidden. Remove any that are padding."
    return (Notice("empty_edge", text),)
