"""Exports a position as a formula, for other solvers and model counters."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from sapper.board import Board, BoardSource, read_position
from sapper.cell import HIDDEN
from sapper.errors import InvalidRequestError
from sapper.options import Flags, Options, Side, TopologyName, given, known_keywords, validated
from sapper.runtime.deadline import Deadline
from sapper.system.export import to_cnf, to_opb
from sapper.system.position import Position

FormulaFormat = Literal["cnf", "opb"]


@known_keywords
def export(
    board: BoardSource,
    format: FormulaFormat = "cnf",
    *,
    mines: int | None = None,
    mines_left: int | None = None,
    open_edges: Sequence[Side] | None = None,
    uncertain_cells: Sequence[tuple[int, int]] | None = None,
    topology: TopologyName | None = None,
    flags: Flags | None = None,
    legend: Mapping[str, str] | None = None,
) -> str:
    """As DIMACS CNF or OPB. Variables 1 to n are the hidden cells in row order, true for a mine."""
    return formula_of(*read_position(board, validated(Options, given(export, locals()))), format, Deadline())


def formula_of(board: Board, options: Options, format: FormulaFormat, deadline: Deadline) -> str:
    if format not in ("cnf", "opb"):
        raise InvalidRequestError("format: give cnf or opb.")
    position = Position.from_board(board, options)
    hidden, unseen = position.grid == HIDDEN, np.ones(len(position.grid), np.bool_)
    position.crop(unseen)[:] = False
    order = np.concatenate((np.flatnonzero(hidden & ~unseen), np.flatnonzero(hidden & unseen)))
    return to_cnf(position.system, order, deadline) if format == "cnf" else to_opb(position.system, order)
