"""Says why no board was dealt, and what to change."""

from sapper.cell import Cell
from sapper.errors import TooHardError
from sapper.noguess.dealer import Dealer
from sapper.noguess.request import GenerateOptions
from sapper.runtime.deadline import Deadline

_ATTEMPTS = 20  # at constructing a board from another start


def impossible(asked: GenerateOptions, dealer: Dealer, deadline: Deadline) -> TooHardError:
    """For a request that no layout meets. It blames the start only if a board was seen from another."""
    start = dealer.topology.cell(dealer.start)
    fact = f"There is no {_wanted(asked)} from a start at row {start.row}, column {start.col}"
    fact += "." if dealer.opening else ", where the mines leave no room for a 0."
    if dealer.missed or not (other := _better_start(asked, start, deadline)):
        return TooHardError(f"{fact} {_advice(asked, dealer)}.")
    cell, constructed = other
    method = ', with method "construct"' if constructed and asked.method != "construct" else ""
    return TooHardError(f"{fact} Set start to row {cell.row}, column {cell.col}{method}.", [start])


def out_of_time(asked: GenerateOptions, dealer: Dealer) -> TooHardError:
    untried = asked.method != "construct" and asked.can_construct and dealer.opening and not dealer.missed
    return TooHardError(
        f"No {_wanted(asked)} was found in {asked.time_limit:g} s, and there may be none. "
        + ('For a dense board, use method "construct". ' if untried else "")
        + f"{_advice(asked, dealer)}, or raise time_limit."
    )


def _wanted(asked: GenerateOptions) -> str:
    words = f"{asked.width}x{asked.height} board with {asked.mines} mine{'s' * (asked.mines != 1)}"
    words += " that needs no guess"
    if asked.hardest_rule:
        words += f" and whose hardest rule is {asked.hardest_rule}"
    bounds = {"at least": asked.min_difficulty, "at most": asked.max_difficulty}
    if given := [f"{name} {bound:g}" for name, bound in bounds.items() if bound is not None]:
        words += f" and whose difficulty is {' and '.join(given)}"
    return words


def _advice(asked: GenerateOptions, dealer: Dealer) -> str:
    if dealer.missed:
        least, most = dealer.missed
        return f"The boards that were seen have difficulties from {least:g} to {most:g}. Change the range"
    return f"Change the number of mines{' or the rule' if asked.hardest_rule else ''}"


def _better_start(asked: GenerateOptions, start: Cell, deadline: Deadline) -> tuple[Cell, bool] | None:
    """A corner, the middle of an edge or the centre that has a board; and whether it was constructed."""
    for cell in (Cell(row, col) for row in (0, asked.height // 2) for col in (0, asked.width // 2)):
        if cell != start:
            dealer = Dealer(asked.model_copy(update={"start": cell}), 0, deadline)
            if known := dealer.has_board():
                return cell, False
            if known is None and dealer.opening and dealer.by_construction(_ATTEMPTS):
                return cell, True
    return None
