"""Ruled lines, side bars and brackets around a board's rows."""

import re
from collections.abc import Sequence

from sapper.board.labels import Labelled, without_labels
from sapper.board.lines import Line, find_delimiter, is_mostly_symbols, split_cells
from sapper.board.symbols import Symbols, spelling
from sapper.errors import InvalidBoardError

_RULED = re.compile(r"[-+=_:|\s\u2500-\u257f]+")
_DASHED = re.compile(r"[-|\s]+")
_JOINT = re.compile(r"[=\u2500-\u257f]{2}|\+ ?[-=][-= ]*+\+|-\+-|--\+|\+--")
_LONE_DASH = re.compile(r"(?<!-)-(?!-)")
_BETWEEN_BRACKETS = re.compile(r"\] ?\[")


def without_frame(lines: list[Line], symbols: Symbols) -> Labelled:
    """The lines without ruled lines, labels and side bars."""
    lines = _without(lines, [line for line in lines if _is_ruled(line.text, symbols)], symbols)
    # Underscores are a ruled line only beside rows that have side bars: elsewhere they may be cells.
    if all("|" in line.text for line in lines if is_mostly_symbols(line.text, symbols)) and any(
        "|" in line.text for line in lines
    ):
        lines = _without(lines, [line for line in lines if not line.text.strip(" _")], symbols)
    dashed = [line for line in lines if "-" in line.text and _DASHED.fullmatch(line.text)]
    labelled = without_labels(lines, dashed, symbols)
    rows = [line for line in labelled.lines if line not in dashed and is_mostly_symbols(line.text, symbols)]
    ruled = dashed if labelled.rows else _ruled_among(dashed, rows, labelled.width is not None, symbols)
    lines = _without(labelled.lines, ruled, symbols)
    return labelled._replace(lines=_without_sides(lines, symbols))


def _is_ruled(text: str, symbols: Symbols) -> bool:
    """Whether this is a ruled line whatever the rows are like: no row of `-` for hidden cells looks so."""
    marks = set(text) - set(" \t|")
    if not marks or not _RULED.fullmatch(text) or (marks - {"-"}) & set(symbols.legend):
        return False
    if marks == {"-"}:
        return "--" in text and len(text.replace("|", " ").split()) > 1 and not _LONE_DASH.search(text)
    if marks <= set("-_:"):
        return ":-" in text or "-:" in text  # under the heading of a Markdown table
    return bool(_JOINT.search(text))


def _ruled_among(dashed: list[Line], rows: list[Line], headed: bool, symbols: Symbols) -> list[Line]:
    """Which lines of dashes are ruled lines, not rows of hidden cells. A row is never dropped on a guess."""
    if not dashed or not rows:
        return []
    delimiter = find_delimiter([_inside(row.text) for row in rows], symbols)
    cells = [split_cells(_inside(row.text), delimiter) for row in rows]
    used = {spelling(cell) for row in cells for cell in set(row)}
    barred = all("|" in row.text for row in rows)

    def is_like_a_row(line: Line) -> bool:
        own = split_cells(_inside(line.text), delimiter)
        if barred and "|" not in line.text:
            return False
        return len(own) == len(cells[0]) or isinstance(own, str) == isinstance(cells[0], str)

    alike = [line for line in dashed if is_like_a_row(line)]
    meanings = symbols.meanings()
    if alike and "-" not in {*used, *symbols.legend} and any(meanings.get(cell) == "." for cell in used):
        above = [line for line in alike if line.number < rows[0].number]
        below = [line for line in alike if line.number > rows[-1].number]
        widths = {len(split_cells(_inside(line.text), delimiter)) for line in alike}
        is_frame = alike == above + below and len(above) == 1 and (len(below) == 1 or (headed and not below))
        forms = {type(split_cells(_inside(line.text), delimiter)) for line in alike}
        if is_frame or len(cells[0]) not in widths or type(cells[0]) not in forms:
            return dashed
        raise InvalidBoardError(
            f"Line {alike[0].number} may be a ruled line or a row of cells. "
            'Remove it, or give a legend: {"-": "."} if its cells are hidden; {"-": "0"} if they are zeros.'
        )
    return [line for line in dashed if line not in alike]


def _inside(text: str) -> str:
    return text.strip(" ").removeprefix("|").removesuffix("|") if "|" in text else text


def _without(lines: list[Line], ruled: Sequence[Line], symbols: Symbols) -> list[Line]:
    """Rows on both sides of a ruled line close up. Next to other text, it counts as a blank line."""
    if not ruled:
        return lines
    gone = {line.number for line in ruled}
    kept: list[Line] = []
    shift = pending = 0
    for line in lines:
        if line.number in gone:
            pending += 1
            continue
        if pending and kept and all(_may_be_row(each, symbols) for each in (kept[-1], line)):
            shift += pending
        pending = 0
        kept.append(line._replace(place=line.place - shift))
    return kept


def _may_be_row(line: Line, symbols: Symbols) -> bool:
    return line.text.strip().startswith("|") or is_mostly_symbols(line.text, symbols)


def _without_sides(lines: list[Line], symbols: Symbols) -> list[Line]:
    """Without the bar or the brackets that every row starts or ends with."""
    rows = [line for line in lines if _may_be_row(line, symbols) or line.text.lstrip().startswith("[")]
    texts = [row.text for row in rows]
    if rows and not {"|", "[", "]"} & set(symbols.legend):
        whole = "".join(texts)
        if whole.count("[") == whole.count("]") and all(
            text.strip().startswith(("[", "]")) for text in texts
        ):
            insides = [text.strip().removesuffix(",").lstrip("[").rstrip("]") for text in texts]
            texts = [_BETWEEN_BRACKETS.sub("|", inside) for inside in insides]
        elif any("|" in text for text in texts):
            # Bars that only separate cells stay: one at the end of each row may close an empty cell.
            left = all(text.lstrip().startswith("|") for text in texts)
            if left and all(text.rstrip().endswith("|") for text in texts):
                texts = [text.strip()[1:-1] for text in texts]
            elif left:
                texts = [text.lstrip()[1:] for text in texts]
    bare = {row.number: text for row, text in zip(rows, texts, strict=True)}
    return [line._replace(text=text) for line in lines if (text := bare.get(line.number, line.text))]
