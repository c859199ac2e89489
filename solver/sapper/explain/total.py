"""The `mine_count` rule: cells that the clues decide only together with the total.

These are pigeonhole arguments, which take a SAT solver exponential time, so the counter finds them.
"""

from collections.abc import Sequence

import numpy as np

from sapper.cell import HIDDEN, MINE
from sapper.explain.agenda import in_time
from sapper.explain.knowledge import NONE, Cells, Clue, Deduction, Knowledge, cells_of, twins
from sapper.explain.sums import Stock, tell_packing, tell_supposition
from sapper.explain.tally import Counts, Supposition, components, members, packing, plus, tally, up_to
from sapper.explain.words import Words
from sapper.runtime.deadline import Deadline


def deduce(knowledge: Knowledge, total: int, deadline: Deadline) -> Deduction | None:
    """A step that uses the total, given that the clues alone decide no target."""
    grid = np.array(knowledge.value, np.int8)
    hidden = frozenset(np.flatnonzero(grid == HIDDEN).tolist())
    stock = Stock(total, total - int((grid == MINE).sum()), hidden)
    groups = components(map(knowledge.clue, in_time(knowledge.live_clues(), deadline)))
    return _by_packing(knowledge, stock, groups, deadline) or _by_supposing(
        knowledge, stock, groups, deadline
    )


def _by_packing(
    knowledge: Knowledge, stock: Stock, groups: list[list[Clue]], deadline: Deadline
) -> Deduction | None:
    """The plainest case: clues with no cell in common use up all the mines, or all the safe cells."""
    for mine, left in ((True, stock.left), (False, len(stock.hidden) - stock.left)):
        clues = sorted(clue for group in groups for clue in packing(group, mine, deadline))
        if sum(clue.need if mine else clue.spare for clue in clues) != left:
            continue
        if cells := knowledge.claimable(stock.hidden - cells_of(clues)):
            text = tell_packing(stock, clues, cells, not mine, Words(knowledge.position))
            return _step(clues, cells, not mine, text)
    return None


def _by_supposing(
    knowledge: Knowledge, stock: Stock, groups: list[list[Clue]], deadline: Deadline
) -> Deduction | None:
    """Suppose a target to be otherwise, and keep only the clues without which the total would fit."""
    cell = min(knowledge.targets, key=lambda c: (len(knowledge.touching(c)), knowledge.targets[c], c))
    mine = knowledge.targets[cell]
    supposed = cell, not mine
    clues = _needed_clues(stock, groups, supposed, deadline)
    if clues is None:
        return None
    touched = cells_of(clues)
    cells = knowledge.claimable(twins(cell, clues) if cell in touched else stock.hidden - touched)
    parts = [(part, tally(cells_of(part), part, supposed, deadline)) for part in components(clues)]
    return _step(
        clues, cells, mine, tell_supposition(stock, parts, cell, cells, mine, Words(knowledge.position))
    )


def _needed_clues(
    stock: Stock, groups: list[list[Clue]], supposed: Supposition, deadline: Deadline
) -> list[Clue] | None:
    """Components are thinned one at a time, each against the counts that all the others can reach."""
    outside = stock.hidden - cells_of(clue for group in groups for clue in group)
    cell, mined = supposed
    before = up_to(len(outside) - 1) << mined if cell in outside else up_to(len(outside))

    def counts(group: list[Clue], kept: Sequence[Clue]) -> Counts:
        return tally(cells_of(group), kept, supposed, deadline)

    # For each component: the counts that it and those after it can make up to the total.
    wanted = [1 << stock.left]
    for group in reversed(groups):
        wanted.append(_minus(wanted[-1], counts(group, group)))
    if before & wanted.pop():
        return None
    needed = []
    for group in groups:
        fitting, kept = wanted.pop(), group
        plain = packing(group, mined, deadline)
        for clue in sorted(group, key=lambda clue: (clue in plain, cell in clue.cells)):
            fewer = [other for other in kept if other is not clue]
            if not plus(before, counts(group, fewer)) & fitting:
                kept = fewer
        before = plus(before, counts(group, kept))
        needed += kept
    return sorted(needed)


def _minus(totals: Counts, counts: Counts) -> Counts:
    rest = 0
    for count in members(counts):
        rest |= totals >> count
    return rest


def _step(clues: list[Clue], cells: Cells, mine: bool, text: str) -> Deduction:
    safe, mines = (NONE, cells) if mine else (cells, NONE)
    return Deduction("mine_count", tuple(clues), safe, mines, text)
