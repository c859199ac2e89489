"""Writing a position as text that `read_position` reads back."""

import json
from dataclasses import replace

from sapper.board.board import Board
from sapper.errors import InvalidRequestError
from sapper.options import Options

_TO_MINE = str.maketrans(".*", "HI")


def write_position(board: Board, options: Options, suffix: str) -> tuple[str, str | None]:
    """The content of a file that ends in `suffix`, and a sentence on what that format loses, if anything."""
    doubted = options.uncertain_cells or []
    held: dict[str, tuple[object, str]] = {
        "mines": (board.mines, "the total"),
        "mines_left": (options.mines_left if board.mines is None else None, "the mine counter"),
        "density": (options.density, "the density"),
        "open_edges": (options.open_edges or None, "the open edges"),
        "uncertain_cells": (
            [{"row": row, "col": col} for row, col in doubted] or None,
            "the doubts (those cells are written as hidden)",
        ),
        "topology": (None if options.topology == "square" else options.topology, "the topology"),
        "flags": (None if options.flags == "verify" else options.flags, "the trust in the flags"),
        "first_click": (
            None if options.first_click == "safe" else options.first_click,
            "the first click's rule",
        ),
    }
    fields = {name: value for name, (value, _) in held.items() if value is not None}
    if suffix.lower() == ".json":
        return json.dumps({"board": board.rows} | fields, indent=2) + "\n", None
    rows = [list(row) for row in board.rows]
    for row, col in doubted:
        rows[row][col] = "."
    is_mine = suffix.lower() == ".mine"
    text = (write_mine if is_mine else write_text)(replace(board, rows=tuple(map("".join, rows))))
    lost = [held[name][1] for name in fields if not (is_mine and name == "mines")]
    if not lost:
        return text, None
    listed = " or ".join(filter(None, (", ".join(lost[:-1]), lost[-1])))
    return (
        text,
        f"{'A .mine' if is_mine else 'A text'} file cannot hold {listed}. Save as .json to keep everything.",
    )


def write_text(board: Board) -> str:
    """Rows of canonical symbols, which leave out the total."""
    return "".join(f"{row}\n" for row in board.rows)


def write_mine(board: Board) -> str:
    """JSMinesweeper's `.mine` format."""
    if board.mines is None:
        raise InvalidRequestError("A .mine file holds the number of mines: give the total.")
    if any("S" in row for row in board.rows):
        raise InvalidRequestError("A .mine file has no symbol for an open cell without a number (S).")
    return f"{board.width}x{board.height}x{board.mines}\n{write_text(board).translate(_TO_MINE)}"
