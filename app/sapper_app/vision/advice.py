"""Analysing what was read from a picture, without relying on or advising a cell that is in doubt."""

from dataclasses import replace

from sapper.analysis import run
from sapper.board import Board
from sapper.cell import Cell
from sapper.errors import InconsistentBoardError
from sapper.options import Options
from sapper.result import Action, Analysis, CellValues, Move, Notice
from sapper.runtime.deadline import Deadline
from sapper_app.vision.recognition import Recognition


def analyze_recognition(seen: Recognition, options: Options, deadline: Deadline) -> Analysis:
    """Uncertain cells count as hidden. A board that looks cut off gets open edges, unless told otherwise."""
    options, notices = _fitted_options(seen, options)
    doubted = set(seen.uncertain_cells)
    board = Board(_with(seen.board, doubted, "."), seen.mines, (*seen.warnings, *notices))
    try:
        result = run(board, options, deadline.share(0.7) if doubted else deadline)
    except InconsistentBoardError as error:
        if not seen.open_edges:
            raise
        advice = f"The board looks cut off: give open_edges ({', '.join(seen.open_edges)}) and no total."
        raise InconsistentBoardError(f"{error} {advice}", error.cells, error.mine_range) from None
    if not doubted:
        return result
    if proven := doubted.intersection(result.safe_cells):
        # Such a cell is most likely open already. Taken as open, it leaves the move and the hint to others.
        result = replace(
            run(replace(board, rows=_with(list(board.rows), proven, "S")), options, deadline),
            board=result.board,
            **({"explanations": result.explanations} if options.explain == "all" else {}),  # type: ignore[arg-type]
        )
    return _without(result, doubted)


def _fitted_options(seen: Recognition, options: Options) -> tuple[Options, list[Notice]]:
    if options.mines_left is not None and seen.uncertain_cells:
        text = "mines_left was not used, since an uncertain cell may be a flag. Give the total as mines."
        options, notices = _fitted_options(seen, options.model_copy(update={"mines_left": None}))
        return options, [Notice("counter_unused", text), *notices]
    if seen.open_edges and (options.open_edges, options.mines, options.mines_left) == (None, None, None):
        return options.model_copy(update={"open_edges": seen.open_edges}), []
    return options, []


def _with(rows: list[str], cells: set[Cell], symbol: str) -> tuple[str, ...]:
    return tuple(
        "".join(symbol if (row, col) in cells else shown for col, shown in enumerate(line))
        for row, line in enumerate(rows)
    )


def _without(result: Analysis, doubted: set[Cell]) -> Analysis:
    """The result with nothing said about the doubted cells."""
    probabilities = _blanked(result.probabilities, doubted)
    actions = [action for action in result.actions if action[1:] not in doubted]
    status, move = result.status, result.best_move
    if move and (move.row, move.col) in doubted:
        move = _safest(probabilities) if status == "guess" else None
        actions += [Action("open", move.row, move.col)] if move else []
    if status == "won" or (status == "guess" and not move):
        status = "undecided"
    return replace(
        result,
        status=status,
        actions=actions,
        best_move=move,
        safe_cells=[cell for cell in result.safe_cells if cell not in doubted],
        mine_cells=[cell for cell in result.mine_cells if cell not in doubted],
        probabilities=probabilities,
        standard_errors=_blanked(result.standard_errors, doubted),
    )


def _blanked(values: CellValues | None, cells: set[Cell]) -> CellValues | None:
    return values and [
        [None if (row, col) in cells else value for col, value in enumerate(line)]
        for row, line in enumerate(values)
    ]


def _safest(probabilities: CellValues | None) -> Move | None:
    chances = [
        (chance, row, col)
        for row, line in enumerate(probabilities or ())
        for col, chance in enumerate(line)
        if chance is not None and chance < 1
    ]
    if not chances:
        return None
    chance, row, col = min(chances)
    return Move(row, col, 1 - chance, None, "The safest of the cells that were read for certain.")
