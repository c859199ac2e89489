"""Rows of any symbols as canonical ones, and the mixtures that other tools read in different ways."""

import json
from collections.abc import Mapping, Sequence
from itertools import chain

from sapper.board.board import Board, check_size
from sapper.board.legends import QUESTION_MARKS, Readings
from sapper.board.symbols import COMMON, LAYOUT, MATRIX, MAX_SYMBOL, Row, Symbols, quoted, spelling
from sapper.cell import Cell
from sapper.errors import InvalidBoardError
from sapper.result import Notice

_MOST_UNKNOWN = 4  # with more, the text is hardly a board
_NULLS = {"NULL", "NAN"}
_NAMES = {".": "hidden", "0": "an open zero", "1": "a 1", "*": "a mine", "F": "a flag"}


def translate(rows: Sequence[Row], symbols: Symbols) -> Board:
    """The rows in canonical symbols, or an error that names the first fault."""
    check_size(len(rows), max(map(len, rows), default=0))
    separated = not all(isinstance(row, str) for row in rows)
    known = symbols.meanings(separated)
    keys = {cell: _key(cell, known, separated) for cell in dict.fromkeys(chain(*rows))}
    written = {key: cell if key == " " else cell.strip().strip('"') for cell, key in keys.items()}
    unknown = [key for key in written if key not in known]
    hidden = [key for key in written if known.get(key) == "." and key not in symbols.legend]

    def readings() -> Readings:
        return Readings([[keys[cell] for cell in row] for row in rows], known, symbols)

    def offers(legends: Sequence[Mapping[str, str]]) -> str:
        as_written = [{written[key]: meaning for key, meaning in legend.items()} for legend in legends]
        return _offers({_case(legend): legend for legend in as_written}, symbols)

    if unknown:
        can_offer = len(unknown) <= _MOST_UNKNOWN and is_rectangular(rows) and all(map(_is_symbol, unknown))
        doubtful = unknown + [key for key in hidden if key not in QUESTION_MARKS]
        legends = (readings().legends(doubtful) or [dict.fromkeys(unknown, ".")]) if can_offer else []
        raise _unknown_symbol(rows, {cell for cell in keys if keys[cell] not in known}, offers(legends))
    _check_rectangular(rows)
    warnings = []
    if symbols.own is LAYOUT and len(hidden) == 1 and {hidden[0]: "0"} in readings().legends(hidden)[:1]:
        raise InvalidBoardError(
            f"The layout has both numbers and {_named(written[hidden[0]])}, which is a hidden cell. "
            f"Give a legend: {offers([{hidden[0]: '0'}])}."
        )
    if symbols.own is COMMON or symbols.own is LAYOUT:
        codes = written.keys() - symbols.legend.keys() - symbols.own.keys()
        _check_codes(codes, any(known[key] == "." for key in written), symbols)
        if len(hidden) > 1:
            doubtful = [key for key in hidden if key not in QUESTION_MARKS]
            others = [legend for legend in readings().legends(doubtful) if set(legend.values()) - {"."}]
            listed = " and ".join(_named(written[key]) for key in hidden[:4])
            # A program that writes null means that it does not know, whatever else it writes.
            ambiguous = others and len(set(hidden) - _NULLS) > 1
            # Nobody asks about a game that is won, so question marks on its mines are a player's.
            if ambiguous and doubtful == ["."]:
                ambiguous = not readings().is_won(others[0])
            if ambiguous or ("." in hidden and set(hidden) & set("XHU#")):
                raise InvalidBoardError(
                    f"The board has {listed}, and other tools disagree about which is hidden. "
                    f"Give a legend: {offers([*others, dict.fromkeys(doubtful, '.')])}."
                )
            if others or len(set(doubtful) - set(MATRIX)) > 1:
                warnings.append(Notice("mixed_symbols", f"Read {listed} alike, as hidden cells."))
    meanings = {cell: known[key] for cell, key in keys.items()}
    return Board(tuple("".join(map(meanings.__getitem__, row)) for row in rows), warnings=tuple(warnings))


def is_rectangular(rows: Sequence[Row]) -> bool:
    return len(set(map(len, rows))) == 1


def _key(cell: str, known: Mapping[str, str], separated: bool) -> str:
    return cell if cell in known or (cell == " " and not separated) else spelling(cell[: 4 * MAX_SYMBOL])


def _is_symbol(key: str) -> bool:
    """Whether a legend can be the cure: it is one character, a shortcode or a matrix's code."""
    is_code = key.removeprefix("-").isdecimal() and len(key) <= 3
    return (len(key) == 1 and key not in "\ufffd\0") or is_code or key.startswith(":")


def _unknown_symbol(rows: Sequence[Row], unknown: set[str], offers: str) -> InvalidBoardError:
    row, col, cell = next(
        (row, col, cell) for row, line in enumerate(rows) for col, cell in enumerate(line) if cell in unknown
    )
    if "\ufffd" in cell or "\0" in cell:
        advice = "Save the board as UTF-8 text."
    elif offers:
        advice = f"Correct it, or give a legend: {offers}."
    elif len(cell.strip()) > 1:
        advice = "Separate all of a row's cells or none, and remove any text that is not part of the board."
    else:
        advice = "Correct it, and remove any text that is not part of the board."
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


def _check_codes(used: set[str], any_hidden: bool, symbols: Symbols) -> None:
    """Refuse a matrix whose codes differ between tools. `used` holds those that the legend leaves out."""
    if (low := used & {"-1", "9"}) and (high := used & {"10", "11"}):
        cause = f"The matrix has both {min(low)} and {min(high)}, which come from different tools' codes."
        legends = {"9 is a mine, 10 hidden and 11 a flag": {"-1": ".", "9": "*", "10": ".", "11": "F"}}
    elif (flags := sorted(used & {"9", "11", "14"})) and not any_hidden:
        cause = f"The matrix has flags ({flags[0]}) and no hidden cell; in some tools {flags[0]} is hidden."
        legends = {"they are hidden": dict.fromkeys(flags, "."), "they are flags": dict.fromkeys(flags, "F")}
    else:
        return
    raise InvalidBoardError(f"{cause} Give a legend: {_offers(legends, symbols)}.")


def _offers(legends: Mapping[str, Mapping[str, str]], symbols: Symbols) -> str:
    """Each legend as `{...} if ...`, which the page makes a button of. It keeps the user's own entries."""
    whole = {case: {**legend, **symbols.legend} for case, legend in legends.items()}
    return "; ".join(
        f"{json.dumps(legend, ensure_ascii=not ''.join(legend).isprintable())} if {case}"
        for case, legend in whole.items()
    )


def _case(legend: Mapping[str, str]) -> str:
    telling = {symbol: meaning for symbol, meaning in legend.items() if meaning != "."} or legend
    return " and ".join(f"{_named(symbol)} is {_NAMES[meaning]}" for symbol, meaning in telling.items())


def _named(symbol: str) -> str:
    return {"": "an empty cell", " ": "a space"}.get(symbol) or quoted(symbol)
