"""The `single` rule: one number is satisfied, or needs all its neighbours."""

from sapper.explain.agenda import Look
from sapper.explain.knowledge import NONE, Clue, Deduction, Knowledge
from sapper.explain.words import Words, capital, counted, needs


def look(knowledge: Knowledge, at: int) -> Look[Clue]:
    clue = knowledge.clue(at)
    if (clue.need and clue.spare) or not knowledge.claimable(clue.cells):
        return Look([at])
    # The clue that decides most cells comes first, which makes for fewer steps.
    return Look([at], clue, (-len(clue.cells),))


def deduce(knowledge: Knowledge, clue: Clue) -> Deduction:
    words, cells = Words(knowledge.position), knowledge.claimable(clue.cells)
    if clue.need:
        reason = f"{needs(clue)} and has only {counted(clue.need, 'cell')} left"
    elif clue.number:
        mines = "mine" if clue.number == 1 else f"{clue.number} mines"
        reason = f"already has its {mines}, at {words.cells(knowledge.mines_around(clue.at))}"
    else:
        reason = "touches no mine"
    text = f"{capital(words.clue(clue))} {reason}, so {words.are(cells, clue.need > 0)}."
    safe, mined = (NONE, cells) if clue.need else (cells, NONE)
    return Deduction("single", (clue,), safe, mined, text)
