"""An analysis in the terminal. It is all ASCII, and says nothing by colour alone."""

import functools
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain

from rich.color import Color
from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from sapper.board import Board
from sapper.cell import Cell
from sapper.options import TopologyName
from sapper.result import Analysis, Candidate
from sapper_app.cli.output import printable
from sapper_app.faces import ADVISED, INK, NEIGHBOURS, SAFE, WHITE, Colour, Face, caption, faces, hint_faces

Look = tuple[str, Style]
"""A cell's text, of up to 4 characters, and its colours."""

_AXIS = Style(dim=True)
_MARGIN = 4
_LONGEST_LIST = 24
_KEY = "ok safe   ** mine   F right flag   F? unproven flag   F! wrong flag   @ advised"
_NO_MOVE = {
    "won": "No safe cell is left to open: the game is won.",
    "needs_total": "No cell is proven safe. Give --mines for chances and a guess.",
}


def print_analysis(result: Analysis, hint: bool = False) -> None:
    """A `hint` gives away only the steps and the move that they lead to."""
    console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
    console.print(caption(result, chances=not hint), style="bold")
    if result.topology in NEIGHBOURS:
        console.print(NEIGHBOURS[result.topology])
    wide = _MARGIN + 4 * result.width <= _columns(console)
    unit = "" if not wide else "~" if result.method == "sample" else "%"
    looks = [[_look(face, unit) for face in row] for row in (hint_faces if hint else faces)(result)]
    console.print(
        Segments(
            _grid(looks, 4 if wide or result.topology == "hex" else 3, _columns(console), result.topology)
        )
    )
    console.print(
        _KEY + ("" if wide or hint or not result.method else "\nTwo digits are a chance in percent."),
        style=_AXIS,
    )
    console.print()
    for heading, text in chain(() if hint else _proven(result), _findings(result)):
        console.print(
            Segments(
                [
                    Segment(f"{heading}: ", Style(bold=True)),
                    Segment("".join(printable(line) + "\n" for line in text.split("\n"))),
                ]
            )
        )


def print_conflict(board: Board, cells: Sequence[Cell], topology: TopologyName) -> None:
    """The board on standard error, with `!` before each cell to blame."""
    console = Console(stderr=True, soft_wrap=True)
    looks = [[(symbol, Style()) for symbol in row] for row in board.rows]
    for row, col in cells:
        looks[row][col] = ("!" + board.rows[row][col], Style(color="red", bold=True, reverse=True))
    console.print(Segments(_grid(looks, 4 if topology == "hex" else 3, _columns(console), topology)))


def _columns(console: Console) -> int:
    return console.width if console.is_terminal else sys.maxsize


def _grid(
    looks: list[list[Look]], cell_width: int, columns: int, topology: TopologyName
) -> Iterator[Segment]:
    """A board too wide for the terminal comes in panels, since wrapped rows cannot be read."""
    indent = " " * (cell_width // 2 * (topology == "hex"))
    span = max(1, (columns - _MARGIN - len(indent)) // cell_width)
    for start in range(0, len(looks[0]), span):
        cols = range(len(looks[0]))[start : start + span]
        numbers = "".join(f"{col % 10 ** (cell_width - 1):>{cell_width}}" for col in cols)
        yield Segment(f"\n{'':{_MARGIN}}{numbers}\n", _AXIS)
        for number, row in enumerate(looks):
            yield Segment(f"{number:>{_MARGIN - 1}} {indent * (number % 2)}", _AXIS)
            yield from (Segment(text.rjust(cell_width), style) for text, style in row[start : start + span])
            yield Segment.line()
    yield Segment.line()


@functools.cache
def _look(face: Face, unit: str) -> Look:
    flagged = face.symbol == "F"
    ink, fill = face.ink, face.fill
    if face.kind == "open":
        text = " " if face.symbol == "0" else face.symbol
    elif face.kind == "safe":
        text, ink, fill = "F!" if flagged else "ok", WHITE, SAFE
    elif face.kind == "mine":
        text, ink = "F" if flagged else "**", WHITE
    elif flagged or face.percent is None:
        text = "F?" if flagged else "."
    else:
        # Two characters tell a chance from a clue; ">99" has no room, and 99 does not overstate it.
        digits = face.label[-2:].zfill(2)
        text, ink = {"%": f"{digits.lstrip('0')}%", "~": f"~{digits.lstrip('0')}"}.get(unit, digits), INK
    if face.advised:
        text, ink, fill = f"@{text}", WHITE, ADVISED
    return text, Style(color=_colour(ink), bgcolor=_colour(fill), bold=face.kind == "open")


def _colour(colour: Colour) -> Color:
    return Color.from_rgb(*colour)


def _proven(result: Analysis) -> Iterator[tuple[str, str]]:
    lists = {
        "Safe": result.safe_cells,
        "Mines": result.mine_cells,
        "Wrong flags": result.wrong_flags,
        "Undecided": result.undecided_cells,
    }
    yield from ((heading, _listed(cells)) for heading, cells in lists.items() if cells)
    if result.mine_range:
        yield "Totals that the clues allow", f"{result.mine_range.min} to {result.mine_range.max}"


def _findings(result: Analysis) -> Iterator[tuple[str, str]]:
    if result.layouts is not None:
        yield "Layouts", str(Decimal(result.layouts))
    for number, step in enumerate(result.explanations, 1):
        yield f"Step {number} ({step.pattern or step.rule.replace('_', ' ')})", step.text
    for number, candidate in enumerate(result.candidates, 1):
        yield f"Candidate {number}", _candidate(candidate)
    for number, layout in enumerate(result.examples, 1):
        yield f"Example {number}", "".join(f"\n  {row}" for row in layout)
    yield from (("Warning", warning.text) for warning in result.warnings)
    if advice := _advice(result):
        yield "Move", advice


def _candidate(move: Candidate) -> str:
    facts = [move.verdict.replace("_", " ")]
    facts += [] if move.safety is None else [f"{_percent(move.safety)} safe"]
    facts += (
        []
        if move.win_chance is None
        else [f"wins {'' if move.exact else 'about '}{_percent(move.win_chance)}"]
    )
    facts += ["dead"] if move.dead else []
    facts += [f"proves another cell safe {_percent(move.progress)} of the time"] if move.progress else []
    return f"({move.row}, {move.col}): {', '.join(facts)}"


def _percent(chance: float) -> str:
    """Only certainty is shown as 0% or 100%."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.001), 0.999):.1%}"


def _advice(result: Analysis) -> str:
    if not (move := result.best_move):
        if result.explanations and result.status in ("safe_move", "guess"):
            return ""  # the proof of a chosen mine
        return _NO_MOVE.get(result.status, "None was found in time. Try a higher --time-limit.")
    verb = "guess" if move.safety < 1 else "open"
    return f"{verb} row {move.row}, column {move.col}. {move.reason}"


def _listed(cells: Sequence[Cell]) -> str:
    more = f" and {len(cells) - _LONGEST_LIST} more" if len(cells) > _LONGEST_LIST else ""
    return " ".join(f"({row}, {col})" for row, col in cells[:_LONGEST_LIST]) + more
