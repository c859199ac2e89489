"""From a picture to a board, with everything that is in doubt about it."""

import math
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from sapper.board import Board
from sapper.cell import FLAG, HIDDEN, Cell
from sapper.errors import NoBoardFoundError
from sapper.options import Side
from sapper.result import Notice
from sapper.runtime.arrays import Grid, Mask
from sapper.runtime.deadline import Deadline
from sapper_app.vision import rules, tiles
from sapper_app.vision.blas import one_blas_thread
from sapper_app.vision.cells import Reading, read_cells
from sapper_app.vision.counter import read_displays
from sapper_app.vision.edges import USUAL_TOTALS, severed_sides, unframed_sides
from sapper_app.vision.lattice import SIDES, Lattice
from sapper_app.vision.legibility import check_board, check_legible
from sapper_app.vision.locate import Candidate, find_boards
from sapper_app.vision.picture import decode

LISTED = 12
WORKING_PIXELS = 9_000_000  # a 4K screen is read as it is, and anything larger reduced


@dataclass(frozen=True)
class Recognition:
    """What a picture shows. The fields are those of the `/recognize` response."""

    board: list[str]
    mines: int | None
    uncertain_cells: list[Cell]
    grid: Lattice
    open_edges: list[Side]
    warnings: list[Notice]


@one_blas_thread()
def recognize(picture: bytes | Image.Image, *, time_limit: float = 10) -> Recognition:
    """Read the board in a screenshot: the bytes of a PNG, JPEG, WebP or BMP file, or a Pillow image."""
    deadline = Deadline(time_limit)
    picture = decode(picture)
    factor = math.ceil(math.sqrt(picture.width * picture.height / WORKING_PIXELS))
    if factor > 1:
        picture = picture.reduce(factor)
    found: list[Recognition] = []
    refusals = []
    for candidate in find_boards(picture, deadline)[:3]:
        if found and (not candidate.convincing or candidate.lattice.overlaps(found[0].grid)):
            continue
        try:
            found.append(interpret(picture, candidate, deadline))
        except NoBoardFoundError as refusal:
            refusals.append(refusal)
    if not found:
        advice = (
            "Send a screenshot, not a photograph, with at least 4 by 4 square cells of 12 pixels or more."
        )
        raise refusals[0] if refusals else NoBoardFoundError(f"No Minesweeper board was found. {advice}")
    several = Notice("several_boards", "The picture shows more than one board. Crop it to choose another.")
    warnings = found[0].warnings + [several] * (len(found) > 1)
    return replace(found[0], grid=found[0].grid.scaled(factor), warnings=warnings)


@one_blas_thread()
def reread(picture: Image.Image, lattice: Lattice) -> Recognition:
    """Read a later picture of a board whose place is known."""
    chances = tiles.classify(tiles.cut(picture, lattice))
    if chances[..., tiles.OTHER].mean() > 0.1:
        raise NoBoardFoundError("Something covers the board.")
    return interpret(picture, Candidate(lattice, chances), Deadline(10))


def interpret(picture: Image.Image, candidate: Candidate, deadline: Deadline) -> Recognition:
    """Read the cells of a known lattice, and check them against the rules."""
    lattice = candidate.lattice
    reading = read_cells(tiles.cut(picture, lattice), candidate.chances)
    check_legible(reading)
    conflicts = rules.conflicting(reading.grid, (), deadline)
    unframed, severed = unframed_sides(picture, lattice), severed_sides(picture, lattice)
    open_edges = _open_edges(reading.grid, unframed, severed, conflicts, deadline)
    # On a board of a usual size, a number that needs cells past the edge may as well be misread.
    if open_edges and conflicts and (severed or reading.grid.shape not in USUAL_TOTALS):
        conflicts = rules.conflicting(reading.grid, open_edges, deadline)
    uncertain = reading.uncertain | rules.suspects(reading.grid, conflicts)
    check_board(reading.grid, uncertain)
    grid = reading.grid
    if conflicts and not open_edges:
        grid = rules.repaired(reading, uncertain, deadline.share(0.5))
    mines, notices = (None, []) if open_edges else _total(picture, lattice, reading, uncertain, deadline)
    cells = [Cell(*cell) for cell in np.argwhere(uncertain).tolist()]
    warnings = _warnings(cells, bool(conflicts), open_edges, unframed) + notices
    return Recognition(list(Board.from_grid(grid).rows), mines, cells, lattice, open_edges, warnings)


def _open_edges(
    grid: Grid, unframed: list[Side], severed: list[Side], conflicts: list[list[Cell]], deadline: Deadline
) -> list[Side]:
    """The sides past which the board may go on. Taking a crop for a whole board would prove false things."""
    cut = set(severed)
    if cut or grid.shape not in USUAL_TOTALS:
        cut.update(unframed)
    if conflicts:
        left = len(rules.conflicting(grid, list(cut), deadline)) if cut else len(conflicts)
        for side in set(SIDES) - cut:
            eased = left - len(rules.conflicting(grid, [*cut, side], deadline))
            # Where something other than the picture's edge would have to hide the rest, ask for more signs.
            if eased >= (1 if side in unframed else 3) or (left > rules.MOST_CONFLICTS and side in unframed):
                cut.update(unframed, [side])
    return [side for side in SIDES if side in cut]


def _total(
    picture: Image.Image, lattice: Lattice, reading: Reading, uncertain: Mask, deadline: Deadline
) -> tuple[int | None, list[Notice]]:
    """The counter plus the flags, unless either is in doubt."""
    counter, clock = read_displays(picture, lattice)
    if counter is None:
        return None, []
    flags = int(np.sum(reading.grid == FLAG))
    usual = USUAL_TOTALS.get((lattice.rows, lattice.cols))
    maybe_flag = (reading.grid == FLAG) | (reading.chances[..., [tiles.FLAG, tiles.OTHER]].sum(axis=2) > 0.02)
    certain = np.where(uncertain, HIDDEN, reading.grid).astype(np.int8)
    if np.any(uncertain & maybe_flag):
        reason = "an uncertain cell may be a flag"
    elif clock is not None and clock + flags == usual != counter + flags:
        reason = "it is unclear which display is the clock"
    elif not rules.total_fits(certain, counter + flags, deadline.share(0.3)):
        reason = f"with the flags it makes {counter + flags} mines, which do not fit the board"
    else:
        return counter + flags, []
    return None, [Notice("counter_unused", f"The counter was not used: {reason}. Give the total as mines.")]


def _warnings(
    uncertain: list[Cell], conflicts: bool, open_edges: list[Side], unframed: list[Side]
) -> list[Notice]:
    warnings = []
    if open_edges:
        text = (
            f"The board looks cut off ({', '.join(open_edges)}). Analyze it with these sides as open_edges, "
            "or take a screenshot that shows its frame."
        )
        warnings.append(Notice("cut_off", text))
    elif unframed:
        text = (
            f"The picture shows no frame ({', '.join(unframed)}). The board has a usual size, so it is taken "
            "to be whole. If it goes on, give open_edges."
        )
        warnings.append(Notice("no_frame", text))
    if conflicts:
        text = "As first read, the board broke the rules. Every cell of the conflict is listed as uncertain."
        warnings.append(Notice("reading_conflict", text))
    if uncertain:
        names = " ".join(f"({row}, {col})" for row, col in uncertain[:LISTED])
        more = f" and {len(uncertain) - LISTED} more" if len(uncertain) > LISTED else ""
        text = f"Not read for certain: {names}{more}. Compare with the game."
        warnings.append(Notice("uncertain_cells", text))
    return warnings
