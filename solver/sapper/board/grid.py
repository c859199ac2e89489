"""Finding the grid among lines of text."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sapper.board.board import Board
from sapper.board.frames import without_frame
from sapper.board.lines import (
    Line,
    find_delimiter,
    is_mostly_symbols,
    skipped,
    split_cells,
    split_columns,
    symbol_share,
)
from sapper.board.padding import without_empty_edges, without_padded_notes
from sapper.board.symbols import Row, Symbols
from sapper.board.translate import is_rectangular, translate
from sapper.errors import InvalidBoardError
from sapper.result import Notice

HEX_ROWS = Notice("hex_rows", "Read as a hex board, because every other row is indented by half a cell.")


def read_grid(lines: Sequence[Line], symbols: Symbols) -> Board:
    """The grid in these lines. Text around it is skipped only where it cannot be a mistyped row."""
    lines, notes = without_padded_notes(list(lines), symbols)
    lines, _, labelled_width, warnings = without_frame(lines, symbols)
    if not lines:
        raise InvalidBoardError("The board is empty.")
    first, last = _likely_rows(lines, symbols)
    delimiter = find_delimiter([line.text for line in lines[first : last + 1]], symbols)
    by_column = " " in symbols.legend and not delimiter
    rows = [line.text if by_column else split_cells(line.text, delimiter) for line in lines]
    steps = [below.place - above.place for above, below in pairwise(lines)]
    spacing = min(steps[first:last]) if last - first > 1 else 1  # two rows cannot show a habit

    def fits(index: int) -> bool:
        run_together = lines[index].text.strip() if isinstance(rows[first], str) else rows[index]
        return len(rows[first]) in (len(rows[index]), len(run_together))

    while first > 0 and steps[first - 1] <= spacing and fits(first - 1):
        first -= 1
    while last < len(steps) and (steps[last] <= spacing or fits(last + 1)):
        last += 1
    texts = [line.text for line in lines[first : last + 1]]
    grid: Sequence[Row] = rows[first : last + 1]
    if delimiter:
        grid, padding = without_empty_edges(grid, symbols)
        warnings += padding
    elif by_column or _has_blank_cells(texts, grid):
        grid = split_columns(texts)
    elif _is_hex(texts, grid, symbols):
        symbols, warnings = replace(symbols, topology="hex"), (*warnings, HEX_ROWS)
    board = translate(grid, symbols)
    if gaps := [lines[index].number for index in range(first, last) if steps[index] > spacing]:
        raise InvalidBoardError(
            f"Line {gaps[0] + 1} is blank, in the middle of the grid. Remove it, or fill in the missing row."
        )
    if labelled_width not in (None, board.width):
        raise InvalidBoardError(
            f"There are {labelled_width} column labels, but a row has {board.width} cells."
        )
    return replace(
        board,
        warnings=skipped(sorted([*notes, *lines[:first], *lines[last + 1 :]])) + warnings + board.warnings,
    )


def _likely_rows(lines: Sequence[Line], symbols: Symbols) -> tuple[int, int]:
    """The first and last line that is mostly symbols, but for a title such as a date above a blank line."""
    likely = [index for index, line in enumerate(lines) if is_mostly_symbols(line.text, symbols)]
    if not likely:
        return 0, len(lines) - 1
    last = likely[-1]
    block = [index for index in likely if lines[last].place - lines[index].place == last - index]
    length = len(lines[last].text.strip())

    def is_title(line: Line) -> bool:
        return symbol_share(line.text, symbols) < 1 and len(line.text.strip()) != length

    titled = len(block) > 1 and all(is_title(lines[index]) for index in likely if index < block[0])
    return block[0] if titled else likely[0], last


def _has_blank_cells(texts: Sequence[str], grid: Sequence[Row]) -> bool:
    """Whether the rows line up only if a space is a cell. The error then offers a legend for it."""
    readable = is_rectangular(grid) and len({isinstance(row, str) for row in grid}) == 1
    if readable or not any(" " in text for text in texts):
        return False
    columns = split_columns(texts)
    return is_rectangular(columns) and any(" " in row for row in columns)


def _is_hex(texts: Sequence[str], grid: Sequence[Row], symbols: Symbols) -> bool:
    """Whether the indentation makes this a hex board, where the caller has named no topology."""
    indents = [len(text) - len(text.lstrip()) for text in texts]
    evens, odds = set(indents[::2]), set(indents[1::2])
    if len(evens) != 1 or len(odds) != 1 or evens == odds or symbols.topology not in (None, "hex"):
        return False
    shift = indents[1] - indents[0]
    if symbols.topology is None:
        spaced = all(isinstance(row, list) and all(len(cell) == 1 for cell in row) for row in grid)
        if len(texts) < 3 or not spaced or abs(shift) * (len(grid[0]) - 1) >= len(texts[0].strip()) - 1:
            return False
    if shift < 0:
        raise InvalidBoardError(
            "The even rows (counting from 0) are indented, but on a hex board the odd ones lie to the right. "
            "Put a row of S on top, or give the topology square."
        )
    return symbols.topology is None
