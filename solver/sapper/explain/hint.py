"""A hint: a short chain to a cell that the player can open or, failing that, to a mine not yet flagged."""

from collections import defaultdict
from collections.abc import Callable

from sapper.explain import patterns, single
from sapper.explain.agenda import check_time, in_time
from sapper.explain.knowledge import NONE, Clue, Deduction, Knowledge, cells_of
from sapper.explain.reasoner import Reasoner
from sapper.runtime.deadline import Deadline

GOALS_COMPARED = 100


def hint(start: Callable[[], Knowledge], deadline: Deadline) -> list[Deduction]:
    """`start` gives what the player knows, afresh each time."""
    knowledge = start()
    reasoner = Reasoner(knowledge, deadline)
    if all(knowledge.targets.values()):
        return [step] if (step := reasoner.easiest()) else []

    singles = []
    for at in in_time(knowledge.live_clues(decisive=True), deadline):
        if clue := single.look(knowledge, at).finding:
            if not clue.need:
                return [single.deduce(knowledge, clue)]
            singles.append(clue)
    trail = _Trail(knowledge, singles)
    # A number that needs all its cells still does after some are found, so all these go in at once.
    reasoner.learn(Deduction("single", (), NONE, knowledge.claimable(cells_of(singles)), ""))
    while (step := reasoner.easiest()) and not step.safe:
        reasoner.learn(step)
        trail.harder.append(step)
    if step is None:
        return []
    singles, harder = min(
        map(trail.support, _goals(reasoner, step)), key=lambda chain: len(chain[0]) + len(chain[1])
    )

    knowledge, chain = start(), []
    for clue in singles:
        check_time(deadline)
        chain.append(single.deduce(knowledge, knowledge.clue(clue.at)))
        knowledge.learn(chain[-1])
    return chain + harder


def _goals(reasoner: Reasoner, step: Deduction) -> list[Deduction]:
    """The step, and others as easy that give a safe cell: one of those may rest on fewer mines."""
    knowledge, rivals = reasoner.knowledge, []
    if step.rule == "single":
        rivals = [single.deduce(knowledge, clue) for clue in reasoner.singles.findings()[:GOALS_COMPARED]]
    elif step.rule in ("subset", "overlap"):
        found = reasoner.squeezes.findings()[:GOALS_COMPARED]
        rivals = [patterns.deduce(knowledge, squeeze) for squeeze in found]
    return [step, *(rival for rival in rivals if rival.safe and rival.rule == step.rule)]


class _Trail:
    """The steps to mines that came before the first safe cell: all the `singles`, then `harder` ones."""

    def __init__(self, knowledge: Knowledge, singles: list[Clue]) -> None:
        self.harder: list[Deduction] = []
        self._knowledge = knowledge
        self._singles: defaultdict[int, list[Clue]] = defaultdict(list)
        for clue in singles:
            for cell in knowledge.claimable(clue.cells):
                self._singles[cell].append(clue)

    def support(self, goal: Deduction) -> tuple[list[Clue], list[Deduction]]:
        """Few singles, and the harder steps up to `goal`, that find all the mines which `goal` counts on."""
        chain, wanted = [goal], self._counted(goal)
        for step in reversed(self.harder):
            if step.mines & wanted:
                chain.insert(0, step)
                wanted |= self._counted(step)
        singles = []
        for cell in sorted(wanted & self._singles.keys()):
            if cell in wanted:
                singles.append(max(self._singles[cell], key=lambda clue: len(clue.cells & wanted)))
                wanted -= singles[-1].cells
        return singles, chain

    def _counted(self, step: Deduction) -> set[int]:
        if step.rule == "mine_count":
            return {*self._singles, *(cell for earlier in self.harder for cell in earlier.mines)}
        return {cell for clue in step.clues for cell in self._knowledge.mines_around(clue.at)}
