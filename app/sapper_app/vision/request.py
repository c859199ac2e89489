"""Turning a reading into a request, so that nothing in doubt is reasoned from or advised."""

from sapper.board import Board
from sapper.cell import Cell
from sapper.errors import InvalidRequestError
from sapper.options import Options
from sapper_app.vision import notices
from sapper_app.vision.recognition import Recognition


def position_of(seen: Recognition, options: Options) -> tuple[Board, Options]:
    """The board with any shown mines hidden, and the options with the picture's doubts and open edges."""
    # Another neighbourhood would need its own rules to tell empty cells from hidden ones, and to find errors.
    if options.topology != "square":
        raise InvalidRequestError(
            f"Only ordinary boards are read from pictures. Give a {options.topology} board as text."
        )
    mines, warnings = seen.mines, [*seen.warnings, *[notices.LEGEND_UNUSED] * bool(options.legend)]
    has_total = options.mines is not None or options.mines_left is not None
    uncertain = sorted({*seen.uncertain_cells, *(Cell(*cell) for cell in options.uncertain_cells or ())})
    if mines is not None and not has_total and len(uncertain) > len(seen.uncertain_cells):
        mines = None
        warnings.append(notices.counter_unused(notices.MAY_BE_A_FLAG))

    open_edges = options.open_edges
    if open_edges is None and not has_total:
        open_edges = seen.open_edges or None
    elif walls := [side for side in seen.open_edges if side not in (open_edges or ())]:
        reason = "you gave its number of mines" if has_total else "you did not name that among the open sides"
        warnings = [
            notices.taken_as_whole(walls, reason) if each.code == "cut_off" else each for each in warnings
        ]

    board = Board(
        tuple(row.replace("*", ".") for row in seen.board), None if open_edges else mines, tuple(warnings)
    )
    fitted = {"uncertain_cells": uncertain or None, "open_edges": open_edges, "legend": None}
    return board, options.model_copy(update=fitted)
