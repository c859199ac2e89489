"""What each symbol means, and the mixtures that other tools read in different ways."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from sapper.board.board import VALUES, check_size
from sapper.cell import Cell
from sapper.errors import InvalidBoardError, InvalidRequestError

Row = str | list[str]
"""A row as it was written: a string where its cells are run together, else a list of them."""


def table(meanings: Mapping[str, str]) -> dict[str, str]:
    """The digits, and each canonical symbol's spellings, as a map from spelling to canonical symbol."""
    digits = {digit: digit for digit in "012345678"}
    return digits | {symbol: meaning for meaning, symbols in meanings.items() for symbol in symbols.split()}


COMMON = table({".": ". ? X H U # ⬜ ❓", "F": "F M ! 🚩", "*": "* 💣 💥", "S": "S"})
MATRIX = table({".": "-1 10 12 NULL", "F": "9 11 14", "*": "15 16"}) | {"": "."}
"""The symbols that need a separator between cells."""

# Keycaps are a digit and two marks; editors put an ellipsis for three dots, and curl the quotes.
_PLAIN = str.maketrans(
    dict.fromkeys("\ufe0e\ufe0f\u20e3\ufeff\u200b\u200e\u200f\u2060", "")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | {"\u2026": "...", "\u2212": "-", "\u201c": '"', "\u201d": '"'}
    | {chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)}
)
_WHOLE_FLOAT = re.compile(r"-?\d{1,2}(\.0+|(\.0+)?E\+00)|1(\.\d0*)?E\+01")


def plain(text: str) -> str:
    """The text with full-width and keycap characters as ASCII, and without invisible ones."""
    return text if text.isascii() else text.translate(_PLAIN)


def quoted(text: str, limit: int = 20) -> str:
    """A user's text as it goes into a message: short, and with control characters spelt out."""
    return repr(text[:limit] + "..." * (len(text) > limit))


def spelling(cell: str) -> str:
    """The key under which a table holds this cell."""
    key = plain(cell).strip().strip('"').strip().upper()
    return str(int(float(key))) if _WHOLE_FLOAT.fullmatch(key) else key


def checked_legend(legend: Mapping[str, str]) -> dict[str, str]:
    checked: dict[str, str] = {}
    for symbol, meaning in legend.items():
        key = " " if symbol == " " else spelling(str(symbol))
        value = str(meaning).upper()
        if value not in VALUES:
            raise InvalidRequestError(
                f"legend: {quoted(key)} must stand for one of . F * S or 0 to 8, not {quoted(str(meaning))}."
            )
        if checked.setdefault(key, value) != value:
            raise InvalidRequestError(f"legend: {quoted(key)} has two meanings; letter case does not matter.")
    return checked


@dataclass(frozen=True)
class Symbols:
    """A format's own symbols, and the user's legend, which comes before them."""

    own: Mapping[str, str]
    legend: Mapping[str, str]

    def translate(self, rows: Sequence[Row]) -> tuple[str, ...]:
        """The rows in canonical symbols, or an error that names the first fault."""
        check_size(len(rows), max(map(len, rows), default=0))
        separated = not all(isinstance(row, str) for row in rows)
        known = {**(MATRIX if separated else {}), **self.own, **self.legend}
        keys = {cell: cell if cell in known else spelling(cell) for cell in set(chain(*rows))}
        if unknown := {cell for cell, key in keys.items() if key not in known}:
            raise _unknown_symbol(rows, unknown)
        _check_rectangular(rows)
        meanings = {cell: known[key] for cell, key in keys.items()}
        if self.own is COMMON:
            _check_unambiguous(set(keys.values()) - set(self.legend), "." in meanings.values())
        return tuple("".join(map(meanings.__getitem__, row)) for row in rows)


def _unknown_symbol(rows: Sequence[Row], unknown: set[str]) -> InvalidBoardError:
    row, col, cell = next(
        (row, col, cell) for row, line in enumerate(rows) for col, cell in enumerate(line) if cell in unknown
    )
    if "\ufffd" in cell or "\0" in cell:
        advice = "Save the board as UTF-8 text."
    elif len(cell) > 1:
        advice = "Separate all of a row's cells or none, and remove any text that is not part of the board."
    else:
        legend = json.dumps({cell: "."}, ensure_ascii=not cell.isprintable())
        advice = f"Correct it, or say what it means with a legend such as {legend}."
    return InvalidBoardError(
        f"Row {row}, column {col} (counting from 0) has {quoted(cell)}, which is no board symbol. {advice}",
        [Cell(row, col)],
    )


def _check_rectangular(rows: Sequence[Row]) -> None:
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for row, width in enumerate(widths):
        if width != usual:
            raise InvalidBoardError(
                f"Row {row} (counting from 0) is {width} wide, but row {widths.index(usual)} is {usual}. "
                "All rows must be equally long, with 0 for an open cell that shows no number."
            )


def _check_unambiguous(used: set[str], any_hidden: bool) -> None:
    """`used` holds the symbols that the legend leaves to their usual meaning."""
    if "." in used and (others := sorted(used & {"X", "H", "U", "#"})):
        raise _ambiguous(
            f"The board has both '.' and {others[0]!r}, and other tools disagree about which is hidden.",
            {
                "'.' is an open zero": {".": "0"} | dict.fromkeys(others, "."),
                f"{others[0]!r} is a mine": dict.fromkeys(others, "*"),
                "both are hidden": dict.fromkeys(others, "."),
            },
        )
    if (low := used & {"-1", "9"}) and (high := used & {"10", "11"}):
        raise _ambiguous(
            f"The matrix has both {min(low)} and {min(high)}, which come from different tools' codes.",
            {"9 is a mine, 10 hidden and 11 a flag": {"-1": ".", "9": "*", "10": ".", "11": "F"}},
        )
    if (flags := sorted(used & {"9", "11", "14"})) and not any_hidden:
        raise _ambiguous(
            f"The matrix has flags ({flags[0]}) and no hidden cell; in some tools {flags[0]} is hidden.",
            {"they are hidden": dict.fromkeys(flags, "."), "they are flags": dict.fromkeys(flags, "F")},
        )


def _ambiguous(cause: str, legends: Mapping[str, Mapping[str, str]]) -> InvalidBoardError:
    offers = "; ".join(f"{json.dumps(legend)} if {case}" for case, legend in legends.items())
    return InvalidBoardError(f"{cause} Give a legend: {offers}.")
