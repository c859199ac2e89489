"""Parses the values of options that several subcommands share."""

import json

from sapper.cell import Cell
from sapper.errors import InvalidRequestError


def parse_cell(text: str, option: str) -> Cell:
    try:
        row, col = map(int, text.strip("() ").split(","))
    except ValueError:
        raise InvalidRequestError(f"{option} takes a row and a column, such as 4,4.") from None
    return Cell(row, col)


def parse_legend(text: str | None) -> dict[str, str] | None:
    try:
        legend = json.loads(text) if text else None
    except (ValueError, RecursionError):
        legend = text
    if legend is not None and not isinstance(legend, dict):
        raise InvalidRequestError(
            """--legend: give a JSON object, quoted for your shell: '{"x": "*"}', """
            r"""or in cmd.exe "{\"x\": \"*\"}"."""
        )
    return legend
