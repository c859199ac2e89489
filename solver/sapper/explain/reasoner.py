"""Taking steps as a good player would: always the easiest that is left."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from sapper.explain import bounds, combination, patterns, single, total
from sapper.explain.agenda import Agenda, check_time, in_time
from sapper.explain.knowledge import Clue, Deduction, Knowledge
from sapper.runtime.deadline import Deadline

SINGLES_COMPARED = 200
CORES_COMPARED = 12


class Reasoner:
    """Each rule's search starts only when the easier rules first run dry."""

    def __init__(self, knowledge: Knowledge, deadline: Deadline) -> None:
        self.knowledge = knowledge
        self._deadline = deadline
        decisive = knowledge.live_clues(decisive=True)
        self.singles: Agenda[Clue] = Agenda(
            partial(single.look, knowledge), decisive, deadline, SINGLES_COMPARED
        )
        self._squeezes: Agenda[bounds.Squeeze] | None = None
        self._cores: dict[int, Agenda[combination.Core]] = {}
        self._agendas: list[Agenda[Any]] = [self.singles]

    def steps(self) -> Iterator[Deduction]:
        """Ends early if the rest does not follow, and raises OutOfTimeError at the deadline."""
        while deduction := self.easiest():
            self.learn(deduction)
            yield deduction

    def easiest(self) -> Deduction | None:
        check_time(self._deadline)
        knowledge = self.knowledge
        if not knowledge.targets:
            return None
        if clue := self.singles.easiest():
            return single.deduce(knowledge, clue)
        if squeeze := self.squeezes.easiest():
            return patterns.deduce(knowledge, squeeze)
        for searched, reach in pairwise(combination.REACHES):
            if core := self._cores_within(searched, reach).easiest():
                return combination.deduce(knowledge, core)
        mines = knowledge.position.mines
        return None if mines is None else total.deduce(knowledge, mines, self._deadline)

    def learn(self, deduction: Deduction) -> None:
        changed = self.knowledge.learn(deduction)
        for agenda in self._agendas:
            agenda.notice(changed)
        self.singles.add(changed)

    @property
    def squeezes(self) -> Agenda[bounds.Squeeze]:
        if self._squeezes is None:
            knowledge = self.knowledge
            centres = set()
            for cell in in_time(knowledge.targets, self._deadline):
                for at in knowledge.touching(cell):
                    centres.update(knowledge.clues_near(knowledge.clue(at).cells))
            look = partial(bounds.look, knowledge, self._deadline)
            self._squeezes = Agenda(look, sorted(centres), self._deadline)
            self._agendas.append(self._squeezes)
        return self._squeezes

    def _cores_within(self, searched: int, reach: int) -> Agenda[combination.Core]:
        if reach not in self._cores:
            look = partial(combination.look, self.knowledge, self._deadline, searched, reach)
            cells = list(self.knowledge.targets)
            self._cores[reach] = Agenda(look, cells, self._deadline, CORES_COMPARED)
            self._agendas.append(self._cores[reach])
        return self._cores[reach]
