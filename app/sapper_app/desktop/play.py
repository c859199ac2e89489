"""Playing one desktop game to its end: read, analyse, click."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sapper.analysis import run
from sapper.errors import InconsistentBoardError, NoBoardFoundError
from sapper.options import Options, validated
from sapper.result import Action, Analysis
from sapper.runtime.deadline import Deadline
from sapper_app.desktop.devices import DesktopError
from sapper_app.desktop.game import DesktopGame
from sapper_app.vision import Recognition, position_of

Result = Literal["won", "lost", "needs_guess", "stopped"]

DENSITY = 0.18  # ranks guesses where the total is unknown; it proves nothing
MOST_IGNORED = 3  # rounds of clicks that change nothing


@dataclass
class Outcome:
    """How a game ended. `reason` says why one was left unfinished."""

    result: Result = "stopped"
    reason: str | None = None
    clicks: int = 0
    guesses: int = 0
    seconds: float = 0.0


def play(game: DesktopGame, mines: int | None, *, flags: bool, guess: bool) -> Outcome:
    outcome, start = Outcome(), time.perf_counter()
    try:
        outcome.result = _play(game, mines, flags, guess, outcome)
    except (DesktopError, NoBoardFoundError, InconsistentBoardError) as error:
        outcome.reason = str(error)
    outcome.seconds = round(time.perf_counter() - start, 3)
    return outcome


def _play(game: DesktopGame, mines: int | None, flags: bool, guess: bool, outcome: Outcome) -> Result:
    seen, ignored = game.read(), 0
    mines = seen.mines if mines is None else mines
    done: list[Action] = []
    while not _exploded(seen, done):
        result = _analysis(seen, mines)
        # Without a total, the sign of a win may be that the game has flagged all that was left.
        flagged_out = bool(done) and mines is None and not _shows(seen, ".") and not seen.uncertain_cells
        if result.status == "won" or (flagged_out and result.status == "guess"):
            return "won"
        if _shows(seen, "*"):
            break
        move = result.best_move
        if move is None:
            raise DesktopError("No move was found: the cells that are left cannot be read for certain.")
        if move.safety < 1 and not guess:
            outcome.reason = f"The best guess is row {move.row}, column {move.col}: {move.safety:.1%} safe."
            return "needs_guess"
        # Flags first, so that no click follows the one that ends the game.
        actions = sorted(result.actions, key=lambda action: action.action == "open")
        done = game.act(action for action in actions if flags or action.action != "flag")
        outcome.clicks += len(done)
        outcome.guesses += move.safety < 1 and Action("open", move.row, move.col) in done
        after = _read_after(game, result, done)
        if after is None:
            return "won"
        seen, ignored = after, ignored + 1 if after.board == seen.board else 0
        if ignored == MOST_IGNORED:
            raise DesktopError("The game does not respond to clicks.")
    return "lost"


def _read_after(game: DesktopGame, result: Analysis, done: list[Action]) -> Recognition | None:
    """The next reading; None if a dialog covers the board after its last safe cells were opened."""
    covered = sum(row.count(".") + row.count("F") for row in result.board)
    last = bool(done) and len(result.safe_cells) + len(result.mine_cells) == covered
    try:
        seen = game.read()
    except NoBoardFoundError as error:
        glimpse = game.last_glimpse()
        if glimpse and (_exploded(glimpse, done) or _analysis(glimpse, result.mines).status == "won"):
            return glimpse
        if last:
            return None
        if done and result.status == "safe_move":
            raise NoBoardFoundError(f"{error} The last clicks were safe, so the game may be won.") from None
        raise
    return None if last and seen.uncertain_cells and not _exploded(seen, done) else seen


def _shows(seen: Recognition, symbol: str) -> bool:
    """Whether a cell that is not in doubt shows it."""
    cells = (
        (row, col) for row, line in enumerate(seen.board) for col, shown in enumerate(line) if shown == symbol
    )
    return any(cell not in seen.uncertain_cells for cell in cells)


def _exploded(seen: Recognition, done: list[Action]) -> bool:
    """Mines elsewhere do not settle it: some games show them after a win as well."""
    return any(action == "open" and seen.board[row][col] == "*" for action, row, col in done)


def _analysis(seen: Recognition, mines: int | None) -> Analysis:
    options = validated(Options, {"density": DENSITY} if mines is None else {"mines": mines})
    return run(*position_of(seen, options), Deadline(options.time_limit))


def hints(game: DesktopGame, mines: int | None) -> Iterator[Analysis]:
    """An analysis each time that the player changes the board, until the game ends. It never clicks."""
    board = None
    while True:
        seen = game.read()
        if seen.board == board:
            time.sleep(0.1)
            continue
        board, options = seen.board, validated(Options, {"mines": mines, "explain": "next"})
        result = run(*position_of(seen, options), Deadline(options.time_limit))
        yield result
        if result.status == "won" or _shows(seen, "*"):
            return
