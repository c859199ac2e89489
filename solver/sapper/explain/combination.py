"""The `combination` rule: a small set of clues that no layout satisfies if one cell is otherwise."""

from itertools import islice
from typing import NamedTuple

from sapper.explain.knowledge import Assumption, Clue, Deduction, Knowledge, core_finder, interchangeable
from sapper.explain.refutation import Refutation, describe, refute
from sapper.explain.words import Words, state
from sapper.explain.worklist import SearchResult, check_time
from sapper.runtime.deadline import Deadline

SEARCH_SIZES = (0, 8, 24, 96, 512, 2**31)
"""How many clues around a cell each round of the search reads. Near clues make small cores."""


class Core(NamedTuple):
    """The clues that decide a cell, and how its other value fails, if that can be put into words."""

    cell: int
    clues: list[Clue]
    refutation: Refutation | None


def search(
    knowledge: Knowledge, deadline: Deadline, searched: int, size: int, cell: int
) -> SearchResult[Core]:
    """Search the `size` clues nearest to a cell, given that the nearest `searched` are too few."""
    if cell not in knowledge.targets:
        return SearchResult([])
    clues = list(islice(knowledge.outward(cell), size))
    read, mine = [clue.at for clue in clues], knowledge.targets[cell]
    if len(clues) <= searched:
        return SearchResult(read)
    assumed = Assumption(cell, not mine)
    found = core_finder(clues, deadline).minimal_core(read, assumed)
    check_time(deadline)
    if not found:
        return SearchResult(read)
    core = list(map(knowledge.clue, found.constraints))
    refutation = refute(core, assumed, deadline)
    effort = (len(refutation.cases), mine, refutation.length) if refutation else (3, mine, len(core))
    return SearchResult(read, Core(cell, core, refutation), effort)


def deduce(knowledge: Knowledge, core: Core) -> Deduction:
    words, mine = Words(knowledge.position), knowledge.targets[core.cell]
    if core.refutation:
        outcome = describe(core.refutation, words)
    else:
        outcome = f"no placing of the mines would satisfy all of {words.clues(core.clues)}"
    text = (
        f"If {words.cell(core.cell)} were {state(1, not mine)}, {outcome}. So {words.are([core.cell], mine)}"
    )
    cells = knowledge.targets_among(interchangeable(core.cell, core.clues))
    if others := cells - {core.cell}:
        text += f", and in the same way {words.are(others, mine)}"
    return Deduction.of("combination", core.clues, cells, mine, text + ".")
