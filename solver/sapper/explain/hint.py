"""Finds a hint: the few steps to one cell that the player can open or, failing that, flag.

A mine is plain if a number on the board as shown needs all its cells. Plain mines get no step of their own:
the step that counts on one lists it, and cites that number.
"""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby, islice

from sapper.cell import MINE
from sapper.explain import single
from sapper.explain.knowledge import NONE, Cells, Clue, Deduction, Knowledge
from sapper.explain.reasoner import Reasoner
from sapper.explain.worklist import in_time
from sapper.runtime.deadline import Deadline

PlainMines = dict[int, list[Clue]]
"""For each plain mine, the clues that show it."""


def hint(knowledge: Knowledge, deadline: Deadline, goal: int | None = None) -> list[Deduction]:
    """The steps to the cell `goal`, or else to a safe cell of its own choice."""
    if goal is None and all(knowledge.targets.values()):
        return list(islice(Reasoner(knowledge, deadline).steps(), 1))

    plain: PlainMines = defaultdict(list)
    for clue in map(knowledge.clue, in_time(knowledge.live_clues(decisive=True), deadline)):
        cells = knowledge.targets_among(clue.cells)
        if goal in cells or (goal is None and cells and not clue.need):
            return [knowledge.checked(single.deduce(knowledge, clue))]
        for cell in cells if clue.need else ():
            plain[cell].append(clue)
    knowledge.learn(Deduction.of("single", [], frozenset(plain), True, ""))

    reasoner, earlier = Reasoner(knowledge, deadline), list[Deduction]()
    for step in reasoner.steps():
        if goal is None:
            ends = [end for end in (step, *reasoner.alternatives(step)) if end.safe]
        else:
            ends = [step] if goal in step.cells else []
        if ends:
            chains = (_leading_to(end, earlier, knowledge) for end in ends)
            chain = min(chains, key=lambda chain: _effort(chain, plain, knowledge))
            return _with_plain_mines(chain, plain, knowledge)
        earlier.append(step)
    return []


def _counted_on(step: Deduction, knowledge: Knowledge) -> Cells:
    """The decided cells around a step's clues. A satisfied number rests on its mines alone."""
    cells = (cell for clue in step.clues for cell in knowledge.scope(clue.at) if cell not in clue.cells)
    satisfied = step.rule == "single" and step.safe
    return frozenset(cell for cell in cells if not satisfied or knowledge.value[cell] == MINE)


def _leading_to(end: Deduction, earlier: list[Deduction], knowledge: Knowledge) -> list[Deduction]:
    """`end`, after those of the earlier steps that it rests on."""
    chain, needed = [end], set(_counted_on(end, knowledge))
    for index, step in reversed(list(enumerate(earlier))):
        if chain[-1].rule == "mine_count":
            return earlier[: index + 1] + chain[::-1]
        if step.cells & needed:
            chain.append(step)
            needed |= _counted_on(step, knowledge)
    return chain[::-1]


def _effort(chain: list[Deduction], plain: PlainMines, knowledge: Knowledge) -> tuple[int, ...]:
    mines = {cell for step in chain for cell in _counted_on(step, knowledge) if cell in plain}
    return len(chain), sum(len(step.clues) for step in chain), chain[-1].rule != "subset", len(mines)


def _with_plain_mines(chain: list[Deduction], plain: PlainMines, knowledge: Knowledge) -> list[Deduction]:
    steps, unlisted = [], frozenset(plain)
    if any(step.rule == "mine_count" for step in chain):
        # The total counts on every mine of the board, so each run of single steps is folded into one.
        if plain:
            chain = [single.folded(knowledge, _showing(unlisted, plain), NONE, unlisted), *chain]
        for is_single, group in groupby(chain[:-1], lambda step: step.rule == "single"):
            run = list(group)
            if is_single and len(run) > 1:
                safe, mines = NONE.union(*(s.safe for s in run)), NONE.union(*(s.mines for s in run))
                run = [single.folded(knowledge, [clue for s in run for clue in s.clues], safe, mines)]
            steps += run
        return [*steps, chain[-1]]
    for step in chain:
        mines = _counted_on(step, knowledge) & unlisted
        steps.append(replace(step, clues=(*step.clues, *_showing(mines, plain)), mines=step.mines | mines))
        unlisted -= mines
    return steps


def _showing(mines: Cells, plain: PlainMines) -> list[Clue]:
    """Few clues that show these plain mines."""
    clues, left = [], set(mines)
    for cell in sorted(mines):
        if cell in left:
            clues.append(max(plain[cell], key=lambda clue: len(clue.cells & left)))
            left -= clues[-1].cells
    return clues
