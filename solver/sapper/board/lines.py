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


def split_lines(text: str, symbols: Symbols) -> list[Line]:
    texts = plain(text).splitlines()
    # Spaces or tabs alone are a row where a space is a cell, or where tabs separate empty ones.
    blank = "" if " " in symbols.legend else None
    if "\t" in text and not _tabs_are_indentation(
        [line for line in texts[:_MAX_LINES] if is_mostly_symbols(line, symbols)]
    ):
        blank = " "
    numbers = [number for number, line in enumerate(texts, 1) if line.strip(blank)]
    if len(numbers) > _MAX_LINES:
        raise TooLargeError(f"The text has {len(numbers)} lines; a board has at most {MAX_SIDE} rows.")
    return [Line(number, texts[number - 1]) for number in numbers]


def read_grid(lines: Sequence[Line], symbols: Symbols) -> Board:
    """The grid in these lines. Text around it is skipped only where it cannot be a mistyped row."""
    first, last = _likely_rows(lines, symbols)
    delimiter = _delimiter([line.text for line in lines[first : last + 1]])
    rows = [_cells(line.text, delimiter, " " in symbols.legend) for line in lines]
    steps = [below.number - above.number for above, below in pairwise(lines)]
    spacing = min(steps[first:last]) if last - first > 1 else 1  # two rows cannot show a habit

    def fits(index: int) -> bool:
        run_together = lines[index].text.strip() if isinstance(rows[first], str) else rows[index]
        return len(rows[first]) in (len(rows[index]), len(run_together))

    while first > 0 and steps[first - 1] <= spacing and fits(first - 1):
        first -= 1
    while last < len(steps) and (steps[last] <= spacing or fits(last + 1)):
        last += 1
    grid = rows[first : last + 1]
    canonical = symbols.translate(grid)
    if gaps := [lines[index].number for index in range(first, last) if steps[index] > spacing]:
        raise InvalidBoardError(
            f"Line {gaps[0] + 1} is blank, in the middle of the grid. Remove it, or fill in the missing row."
        )
    warnings = skipped([*lines[:first], *lines[last + 1 :]]) + _empty_edges(grid, canonical)
    return Board(canonical, warnings=warnings)


def _likely_rows(lines: Sequence[Line], symbols: Symbols) -> tuple[int, int]:
    """The first and last line that is mostly symbols, but for a title such as a date above a blank line."""
    likely = [index for index, line in enumerate(lines) if is_mostly_symbols(line.text, symbols)]
    if not likely:
        return 0, len(lines) - 1
    last = likely[-1]
    block = [index for index in likely if lines[last].number - lines[index].number == last - index]
    length = len(lines[last].text.strip())

    def is_title(line: Line) -> bool:
        return len(line.text.strip()) != length and _symbol_share(line.text, symbols) < 1

    titled = len(block) > 1 and all(is_title(lines[index]) for index in likely if index < block[0])
    return block[0] if titled else likely[0], last


def is_mostly_symbols(text: str, symbols: Symbols) -> bool:
    return _symbol_share(text, symbols) > 0.5


def _symbol_share(text: str, symbols: Symbols) -> float:
    known = {*symbols.own, *symbols.legend}
    words = text.strip()[:_SAMPLE].upper().translate(_NOT_CELLS).split()
    whole = {word for word in set(words) if word in known or spelling(word) in MATRIX}
    hits = sum(len(word) if word in whole else sum(map(known.__contains__, word)) for word in words)
    return hits / sum(map(len, words)) if words else 1


def skipped(lines: Sequence[Line]) -> tuple[Notice, ...]:
    if not lines:
        return ()
    texts = ", ".join(quoted(line.text.strip(), 80) for line in lines[:5])
    more = f" and {len(lines) - 5} more lines" if len(lines) > 5 else ""
    return (Notice("skipped_text", f"Skipped as not part of the board: {texts}{more}."),)


def _delimiter(texts: Sequence[str]) -> str | None:
    """What separates cells, if not spaces."""
    marks = ",;" if _tabs_are_indentation(texts) else ",;\t"
    counts = {mark: sum(mark in text for text in texts) for mark in marks}
    mark = max(counts, key=counts.__getitem__)
    return mark if counts[mark] else None


def _tabs_are_indentation(texts: Sequence[str]) -> bool:
    """Whether tabs only ever surround the lines' text, and that is more than one cell."""
    inner = [spelling(text) for text in texts]
    return not any("\t" in text for text in inner) and any(
        len(text) > 1 and text not in MATRIX for text in inner
    )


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
