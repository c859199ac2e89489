"""Finding the easiest next step without searching the whole board again."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from sapper.deadline import Deadline

Finding = TypeVar("Finding")


class OutOfTimeError(Exception):
    """The next step was not found within the limits."""


def check_time(deadline: Deadline) -> None:
    if deadline.expired:
        raise OutOfTimeError


class Look(NamedTuple, Generic[Finding]):
    """What a search at one place found, how hard that is to follow, and where the clues it read are."""

    read: list[int]
    finding: Finding | None = None
    effort: tuple[int, ...] = ()


class Agenda(Generic[Finding]):
    """The findings of one rule, easiest first. A place is searched again only if a clue it read changes."""

    def __init__(
        self, look: Callable[[int], Look[Finding]], places: Iterable[int], deadline: Deadline, enough: int = 0
    ) -> None:
        """With `enough`, a costly search pauses once it has that many findings to choose from."""
        self._look = look
        self._deadline = deadline
        self._enough = enough
        self._stale = dict.fromkeys(places)
        self._readers: defaultdict[int, list[int]] = defaultdict(list)
        self._found: dict[int, tuple[tuple[int, ...], Finding]] = {}
        self._ranking: list[tuple[tuple[int, ...], int]] = []

    def notice(self, changed: Iterable[int]) -> None:
        for at in changed:
            for place in self._readers.pop(at, ()):
                self._stale[place] = None
                self._found.pop(place, None)

    def easiest(self) -> Finding | None:
        self._refresh()
        while self._ranking:
            effort, place = self._ranking[0]
            if place in self._found and self._found[place][0] == effort:
                return self._found[place][1]
            heapq.heappop(self._ranking)
        return None

    def findings(self) -> list[Finding]:
        self._refresh()
        return [self._found[place][1] for place in sorted(self._found)]

    def _refresh(self) -> None:
        while self._stale and not 0 < self._enough <= len(self._found):
            check_time(self._deadline)
            place, _ = self._stale.popitem()
            read, finding, effort = self._look(place)
            for at in read:
                self._readers[at].append(place)
            if finding is not None:
                self._found[place] = effort, finding
                heapq.heappush(self._ranking, (effort, place))
