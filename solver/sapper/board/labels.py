"""Row and column labels, such as console games and spreadsheets print around a board."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from sapper.board.lines import Line, find_delimiter, is_mostly_symbols, split_cells
from sapper.board.symbols import MATRIX, Symbols, spelling
from sapper.result import Notice

_ROW_LABEL = re.compile(r' *+\|? *+["\[(]?([0-9]{1,3}|[A-Za-z])"?( *+[|:)\]>,;\t]:?|\.? )(.*)')
_TIGHT_ROW_LABEL = re.compile(r" *+([0-9A-Za-z])()(\S++) *")
_LETTERS = [first + second for first in ["", *"ABCDEFGHI"] for second in ascii_uppercase]
_NOT_LABELS = str.maketrans(dict.fromkeys('\t,;"|:[]()', " "))


class Labelled(NamedTuple):
    """The lines without their labels. `rows` are those that had one, and `width` counts the columns'."""

    lines: list[Line]
    rows: Sequence[Line] = ()
    width: int | None = None
    warnings: tuple[Notice, ...] = ()


class _Rows(NamedTuple):
    lines: list[Line]
    labels: list[str]
    set_off: bool
    """Whether the labels are written unlike cells."""


def without_labels(lines: list[Line], dashed: Sequence[Line], symbols: Symbols) -> Labelled:
    """Take off the labels that cannot be clues. `dashed` are the lines that may be rows or ruled lines."""
    body = [line for line in lines if line not in dashed]
    top = next((index for index, line in enumerate(body) if _is_of_grid(line, symbols)), len(body))
    heading = body[top : top + 1 + _is_tens(body[top : top + 2], symbols)]
    if heading and (labelled := _by_columns(lines, heading, body[top + len(heading) :], symbols)):
        return labelled
    end = max((index for index, line in enumerate(body) if _is_of_grid(line, symbols)), default=top)
    if end > top and (labelled := _by_columns(lines, [body[end]], body[top:end], symbols)):
        return labelled
    rows = _row_labels(body[top:], None, symbols, _ROW_LABEL)
    if rows and len(rows.lines) > 1 and (rows.set_off or _cannot_be_clues(rows.labels, False, symbols)):
        return _labelled(lines, [], rows, [], sure=rows.set_off)
    return Labelled(lines)


def _by_columns(
    lines: list[Line], heading: list[Line], rest: list[Line], symbols: Symbols
) -> Labelled | None:
    """If `heading` holds column labels, for the rows that `rest` begins with."""
    columns, corner = _column_labels(heading[-1].text, symbols)
    if not columns or not rest:
        return None
    words = _words(heading[-1].text)
    repeated = [line for line in rest[1:] if _words(line.text) == words][-1:]
    rest = [line for line in rest if line not in repeated]
    run_together = len(words) < len(columns)
    for pattern in (_ROW_LABEL, _TIGHT_ROW_LABEL)[: 1 + run_together]:
        if not (rows := _row_labels(rest, len(columns), symbols, pattern)):
            continue
        width = _width(rows.lines, symbols)
        if columns[0] == "0" and rows.labels[:3] == ["1", "2", "3"] and width == len(columns) - 1 > 2:
            return _labelled(lines, heading + repeated, rows, columns[1:], sure=True)  # 0 is the corner
        if width == len(columns) > 2 or (rows.set_off and pattern is _ROW_LABEL):
            return _labelled(lines, heading + repeated, rows, columns, sure=True)
    # Beside empty cells, which may be hidden ones, a few numbers do not span the wall.
    spans = len(columns) > 6 or len(re.findall("[,;\t]", heading[-1].text)) < len(columns)
    if corner or not spans or not _cannot_be_clues(columns, run_together, symbols):
        return None
    return _labelled(lines, heading + repeated, None, columns, sure=columns[0].isalpha())


def _is_of_grid(line: Line, symbols: Symbols) -> bool:
    has_labels = _column_labels(line.text, symbols)[0] or ("|" in line.text and _ROW_LABEL.match(line.text))
    return bool(has_labels) or is_mostly_symbols(line.text, symbols)


def _words(text: str) -> list[str]:
    return text.upper().translate(_NOT_LABELS).split()


def _counts(labels: Sequence[str], symbols: Symbols) -> bool:
    """Whether these count from 0, 1 or A. Numbers may show their last digit alone."""
    if all(label.isascii() and label.isdecimal() and len(label) < 4 for label in labels):
        numbers = [int(label) for label in labels]
        expected = range(numbers[0], numbers[0] + len(numbers))
        return numbers[0] < 2 and numbers in (list(expected), [number % 10 for number in expected])
    return list(labels) == _LETTERS[: len(labels)] and "A" not in symbols.legend


def _column_labels(text: str, symbols: Symbols) -> tuple[list[str], bool]:
    """The labels in this line, if it holds nothing else but a corner's caption, and whether it has one."""
    words = _words(text)
    for corner in (False, True):
        labels = [words[0][1:]] if corner and len(words) == 1 else words[corner:]
        labels = list(labels[0]) if len(labels) == 1 else labels
        if len(labels) > 1 and _counts(labels, symbols):
            return labels, corner or text.lstrip(' "')[0] in ",;\t"
    return [], False


def _is_tens(pair: Sequence[Line], symbols: Symbols) -> bool:
    """Whether the first line holds the tens of the column labels in the second."""
    units = _column_labels(pair[1].text, symbols)[0] if len(pair) == 2 else []
    if not units or not units[0].isdecimal() or int(units[0]) + len(units) <= 10:
        return False
    tens = "".join(str(number // 10) for number in range(int(units[0]), int(units[0]) + len(units)))
    digits = "".join(_words(pair[0].text)).lstrip("0")
    return digits in (tens.lstrip("0"), "".join(dict.fromkeys(tens.lstrip("0"))))


def _row_labels(
    lines: Sequence[Line], width: int | None, symbols: Symbols, pattern: re.Pattern[str]
) -> _Rows | None:
    """The leading lines without their labels, if those count up or down and no row is left without one."""
    matches = []
    for line in lines:
        if not (match := pattern.fullmatch(line.text)):
            break
        matches.append(match)
    labels = [match[1].upper() for match in matches]
    if not matches or any(is_mostly_symbols(line.text, symbols) for line in lines[len(matches) :]):
        return None
    if not _counts(labels, symbols) and not _counts(labels[::-1], symbols):
        return None
    # A bar after a label is also the frame's left side.
    rests = ["|" * match[2].endswith("|") + match[3] for match in matches]
    rows = [line._replace(text=rest) for line, rest in zip(lines, rests, strict=False)]
    ends = [re.search(rf"[ |,;\t]{match[1]}$", match[3].rstrip()) for match in matches]
    if all(ends):
        cut = [
            row._replace(text=row.text.rstrip()[: -len(label)])
            for row, label in zip(rows, labels, strict=True)
        ]
        if _width(cut, symbols) == width or all(row.text.count("|") == 2 for row in cut):
            rows = cut
    set_off = labels[0].isalpha() or all(map(_is_set_off, (match[2] for match in matches), rows))
    return _Rows(rows, labels, set_off)


def _is_set_off(mark: str, row: Line) -> bool:
    """Whether the mark after a label is not what separates the row's cells."""
    cells = row.text.strip().strip("|").strip()
    mark = mark.strip(" ") or " "
    return mark[0] in ":)]>." or (mark not in cells and len(cells) > 1 and spelling(cells) not in MATRIX)


def _width(rows: Sequence[Line], symbols: Symbols) -> int:
    texts = [row.text.strip(" ").removeprefix("|").removesuffix("|") for row in rows]
    delimiter = find_delimiter(texts, symbols)
    return min(len(split_cells(text, delimiter)) for text in texts)


def _cannot_be_clues(labels: Sequence[str], run_together: bool, symbols: Symbols) -> bool:
    """No wall of a square board has numbers that count along its whole length; other edges may, for a few."""
    walled = symbols.topology in (None, "square") and not symbols.crop
    return labels[0].isalpha() or len(labels) >= (4 if walled and not run_together else 6)


def _labelled(
    lines: list[Line], dropped: list[Line], rows: _Rows | None, columns: list[str], *, sure: bool
) -> Labelled:
    bare = {row.number: row for row in rows.lines} if rows else {}
    kept = [bare.get(line.number, line) for line in lines if line not in dropped]
    axes = {"column": columns, "row": rows.labels if rows else []}
    named = " and ".join(
        f"{axis} labels {labels[0]} to {labels[-1]}" for axis, labels in axes.items() if labels
    )
    as_sapper_counts = all(not labels[0].strip("0") for labels in axes.values() if labels)
    text = f"Took off the {named}. Answers count rows from the top and columns from the left, both from 0."
    warnings = () if sure and as_sapper_counts else (Notice("labels", text),)
    return Labelled(kept, list(bare.values()), len(columns) or None, warnings)
