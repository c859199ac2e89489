"""The `single` rule: one number is satisfied, or needs all its neighbours."""

from sapper.explain.knowledge import Cells, Clue, Deduction, Knowledge
from sapper.explain.words import LONGEST_LIST, Words, capital, counted, listing, needs
from sapper.explain.worklist import SearchResult


def search(knowledge: Knowledge, at: int) -> SearchResult[Clue]:
    clue = knowledge.clue(at)
    if (clue.need and clue.safe_count) or not knowledge.targets_among(clue.cells):
        return SearchResult([at])
    # The clue that decides most cells comes first, which makes for fewer steps.
    return SearchResult([at], clue, (-len(clue.cells),))


def deduce(knowledge: Knowledge, clue: Clue) -> Deduction:
    words, cells = Words(knowledge.position), knowledge.targets_among(clue.cells)
    if clue.need:
        reason = f"{needs(clue)} and has only {counted(clue.need, 'cell')} left"
    elif clue.number:
        mines = "mine" if clue.number == 1 else f"{clue.number} mines"
        reason = f"already has its {mines}, at {words.cells(knowledge.mines_around(clue.at))}"
    else:
        reason = "touches no mine"
    text = f"{capital(words.clue(clue))} {reason}, so {words.are(cells, clue.need > 0)}."
    return Deduction.of("single", [clue], cells, clue.need > 0, text)


def folded(knowledge: Knowledge, clues: list[Clue], safe: Cells, mines: Cells) -> Deduction:
    """A run of single steps as one."""
    if len(safe | mines) <= LONGEST_LIST:
        found = f"that {Words(knowledge.position).verdict(safe, mines)}"
    else:
        found = listing(
            counted(len(cells), noun) for cells, noun in ((mines, "mine"), (safe, "safe cell")) if cells
        )
    return Deduction("single", tuple(clues), safe, mines, f"One number at a time shows {found}.")
