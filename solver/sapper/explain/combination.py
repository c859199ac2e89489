"""The `combination` rule: a small set of clues that no layout satisfies if one cell is otherwise."""

from itertools import islice
from typing import NamedTuple

from sapper.explain import balance, refutation
from sapper.explain.agenda import Look, check_time
from sapper.explain.knowledge import NONE, Clue, Deduction, Knowledge, core_finder, twins
from sapper.explain.words import Words, state
from sapper.runtime.deadline import Deadline

REACHES = (0, 8, 24, 96, 512, 2**31)
"""How many clues around a cell each round of the search reads. Near clues make small cores."""

SHORT_CHAIN = 3
"""Up to this many links, following a supposition is easier than adding up two groups of clues."""


class Core(NamedTuple):
    cell: int
    clues: list[Clue]
    story: refutation.Refutation | balance.Balance | None


def look(knowledge: Knowledge, deadline: Deadline, searched: int, reach: int, cell: int) -> Look[Core]:
    """Search the `reach` clues nearest to a cell, given that the nearest `searched` are too few."""
    if cell not in knowledge.targets:
        return Look([])
    clues = list(islice(knowledge.outward(cell), reach))
    read, mine = [clue.at for clue in clues], knowledge.targets[cell]
    if len(clues) <= searched:
        return Look(read)
    found = core_finder(clues, deadline).minimal_core(read, (cell, not mine))
    check_time(deadline)
    if not found:
        return Look(read)
    core = list(map(knowledge.clue, found.constraints))
    chain = refutation.refute(core, cell, not mine)
    story = chain if chain and len(chain.links) <= SHORT_CHAIN else balance.weigh(core, cell) or chain
    return Look(read, Core(cell, core, story), (story is None, len(core), mine))


def deduce(knowledge: Knowledge, core: Core) -> Deduction:
    words, mine = Words(knowledge.position), knowledge.targets[core.cell]
    if isinstance(core.story, balance.Balance):
        safe, mines = knowledge.claimable(core.story.safe), knowledge.claimable(core.story.mines)
        text = balance.tell(core.story, safe, mines, words)
        return Deduction("combination", tuple(core.clues), safe, mines, text)

    if core.story:
        outcome = refutation.tell(core.story, words)
    else:
        outcome = f"no placing of the mines would satisfy all of {words.clues(core.clues)}"
    text = f"If {words.cell(core.cell)} were {state(1, not mine)}, {outcome}. So it is {state(1, mine)}"
    cells = knowledge.claimable(twins(core.cell, core.clues))
    if others := cells - {core.cell}:
        text += f", and in the same way {words.are(others, mine)}"
    safe, mines = (NONE, cells) if mine else (cells, NONE)
    return Deduction("combination", tuple(core.clues), safe, mines, text + ".")
