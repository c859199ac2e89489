"""Takes steps as a good player would: always the easiest that is left."""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from sapper.explain import bounds, combination, mine_count, patterns, single
from sapper.explain.knowledge import Clue, Deduction, Knowledge
from sapper.explain.worklist import Worklist, check_time, in_time
from sapper.runtime.deadline import Deadline

SINGLES_COMPARED = 200
CORES_COMPARED = 12
ALTERNATIVES = 100


class Reasoner:
    """Each rule's search starts only when the easier rules first find nothing."""

    def __init__(self, knowledge: Knowledge, deadline: Deadline) -> None:
        self.knowledge = knowledge
        self._deadline = deadline
        decisive = knowledge.live_clues(decisive=True)
        self._singles: Worklist[Clue] = Worklist(
            partial(single.search, knowledge), decisive, deadline, SINGLES_COMPARED
        )
        self._cores: dict[int, Worklist[combination.Core]] = {}
        self._worklists: list[Worklist[Any]] = [self._singles]

    def steps(self) -> Iterator[Deduction]:
        """Ends early if the rest does not follow, and raises OutOfTimeError at the deadline."""
        while deduction := self._easiest():
            yield self.knowledge.checked(deduction)
            self._learn(deduction)

    def alternatives(self, step: Deduction) -> list[Deduction]:
        """Other steps that could be taken now, and are about as easy as the easiest, `step`."""
        if step.rule == "single":
            return [single.deduce(self.knowledge, clue) for clue in self._singles.findings()[:ALTERNATIVES]]
        if step.rule in ("subset", "overlap"):
            return [
                patterns.deduce(self.knowledge, found) for found in self._overlaps.findings()[:ALTERNATIVES]
            ]
        return []

    def _easiest(self) -> Deduction | None:
        check_time(self._deadline)
        knowledge = self.knowledge
        if not knowledge.targets:
            return None
        if clue := self._singles.easiest():
            return single.deduce(knowledge, clue)
        if overlap := self._overlaps.easiest():
            return patterns.deduce(knowledge, overlap)
        for searched, size in pairwise(combination.SEARCH_SIZES):
            if core := self._cores_within(searched, size).easiest():
                return combination.deduce(knowledge, core)
        mines = knowledge.position.mines
        return None if mines is None else mine_count.deduce(knowledge, mines, self._deadline)

    def _learn(self, deduction: Deduction) -> None:
        changed = self.knowledge.learn(deduction)
        for worklist in self._worklists:
            worklist.invalidate(changed)
        self._singles.add(changed)

    @cached_property
    def _overlaps(self) -> Worklist[bounds.Overlap]:
        knowledge, centres = self.knowledge, set()
        for cell in in_time(knowledge.targets, self._deadline):
            for at in knowledge.touching(cell):
                centres.update(knowledge.clues_near(knowledge.clue(at).cells))
        worklist = Worklist(
            partial(bounds.search, knowledge, self._deadline), sorted(centres), self._deadline
        )
        self._worklists.append(worklist)
        return worklist

    def _cores_within(self, searched: int, size: int) -> Worklist[combination.Core]:
        if size not in self._cores:
            search = partial(combination.search, self.knowledge, self._deadline, searched, size)
            cells = list(self.knowledge.targets)
            self._cores[size] = Worklist(search, cells, self._deadline, CORES_COMPARED)
            self._worklists.append(self._cores[size])
        return self._cores[size]
