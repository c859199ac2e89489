"""A review in words, for the summary, the terminal and notebooks alike."""

from collections.abc import Sequence

from sapper.replay.result import Loss, Outcome, Review, ReviewedMove

MOVE_COLUMNS = ("Move", "Time", "Action", "Cell", "Verdict", "Safety", "Best move", "Cost", "")
MOVE_KEY = (
    "Cost is the chance of a win that was given up; ~ marks an estimate. Cells are (row, column) from 0."
)


def percent(chance: float) -> str:
    """Only a certainty is written as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.1%" if chance < 0.001 else f"{min(chance, 0.999):.1%}"


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number or 'no'} {one if number == 1 else several or one + 's'}"


def summary(result: Outcome, loss: Loss | None, moves: Sequence[ReviewedMove], luck: float | None) -> str:
    if result == "lost":
        earlier = sum(move.mistake for move in moves[:-1])
        before = f" Before it came {counted(earlier, 'mistake')}." if earlier else ""
        return _how_lost(loss, moves[-1], len(moves)) + before
    start = "Won" if result == "won" else f"Unfinished after {counted(len(moves), 'move')},"
    guesses = [move for move in moves if move.is_risky]
    if any(move.opened and move.verdict is None for move in moves):
        return f"{start} with moves that could not be judged in time."
    if not guesses or luck is None:
        return f"{start} without a guess."
    text = (
        f"{start} with {counted(len(guesses), 'guess', 'guesses')} and a {percent(luck)} chance of surviving"
    )
    text += " it." if len(guesses) == 1 else " them."
    if any(move.cost is None for move in guesses):
        return text
    if not (mistakes := [(move.cost or 0, number) for number, move in enumerate(moves, 1) if move.mistake]):
        return f"{text} No move was a mistake."
    if len(mistakes) == 1:
        return f"{text} Move {mistakes[0][1]} was a mistake."
    return f"{text} Of these, {len(mistakes)} were mistakes, and move {max(mistakes)[1]} cost the most."


def _how_lost(loss: Loss | None, move: ReviewedMove, number: int) -> str:
    kind = "chord" if move.action == "chord" else "click"
    played = f"move {number}, a {kind} at row {move.row}, column {move.col},"
    if move.safety is None:
        return f"Lost: {played} hit a mine, and could not be judged in time."
    if move.verdict == "first_click":
        return "Lost to bad luck: the first click hit a mine."
    if loss == "blunder":
        return f"Lost to a blunder: {played} was sure to hit a mine."
    played += f" was {percent(move.safety)} safe"
    best = f"row {move.best_move.row}, column {move.best_move.col}" if move.best_move else "another cell"
    if loss == "needless_guess":
        return f"Lost to a needless guess: {played}, while {best} was proven safe."
    if loss == "poor_guess":
        margin = _cost(move).replace("~", "about ")
        return f"Lost to a poor guess: {played}, but {best} gave a better chance of a win, by {margin}."
    if loss is None:
        return f"Lost to a guess: {played}."
    if move.verdict == "needless_guess":
        return f"Lost to bad luck: {played}, and that risk had to be taken sooner or later."
    return f"Lost to bad luck: {played}, and no move was {'' if move.exact else 'clearly '}better."


def _cost(move: ReviewedMove) -> str:
    return "" if move.cost is None else "~" * (not move.exact and move.cost >= 0.001) + percent(move.cost)


def caption(review: Review) -> str:
    shape = "" if review.topology == "square" else f" {review.topology}"
    player = f", by {review.player}" if review.player else ""
    return f"{review.width}x{review.height}{shape}, {counted(review.mines, 'mine')}, {review.result}{player}"


def figures(review: Review) -> dict[str, str]:
    """The summary's figures by name, without those that the game does not have."""
    solved = f"{review.bbbv_solved} of " if review.bbbv_solved < review.bbbv else ""
    texts = {
        "Time": None if review.seconds is None else f"{review.seconds:.2f} s",
        "3BV": f"{solved}{review.bbbv}",
        "3BV/s": None if review.bbbv_per_second is None else f"{review.bbbv_per_second:.2f}",
        "Clicks": str(review.clicks),
        "Efficiency": None if review.ioe is None else f"{review.ioe:.0%}",
        "Luck": None if review.luck is None else percent(review.luck),
    }
    return {name: text for name, text in texts.items() if text}


def move_row(number: int, move: ReviewedMove) -> list[str]:
    """The texts under MOVE_COLUMNS."""
    best = move.best_move if move.is_risky else None
    return [
        str(number),
        "" if move.time is None else f"{move.time:.2f}",
        move.action,
        f"({move.row}, {move.col})",
        (move.verdict or "not judged" * bool(move.opened)).replace("_", " "),
        "" if move.safety is None else percent(move.safety),
        f"({best.row}, {best.col}) {percent(best.safety)}" if best else "",
        _cost(move) if move.is_risky else "",
        "mistake" * move.mistake,
    ]
