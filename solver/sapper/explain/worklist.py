"""Keeps each rule's findings, so that the easiest next step is found without searching the board again."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import Generic, NamedTuple, TypeVar

from sapper.runtime.deadline import Deadline

Finding = TypeVar("Finding")


class OutOfTimeError(Exception):
    """The next step was not found within the limits."""


def check_time(deadline: Deadline) -> None:
    if deadline.expired:
        raise OutOfTimeError


def in_time(places: Iterable[int], deadline: Deadline) -> Iterator[int]:
    for place in places:
        check_time(deadline)
        yield place


class SearchResult(NamedTuple, Generic[Finding]):
    """What a search at one place found, how hard that is to follow, and where the clues it read are."""

    read: list[int]
    finding: Finding | None = None
    effort: tuple[int, ...] = ()


class Worklist(Generic[Finding]):
    """The findings of one rule, easiest first. A place is searched again only if a clue it read changes."""

    def __init__(
        self,
        search: Callable[[int], SearchResult[Finding]],
        places: list[int],
        deadline: Deadline,
        enough: float = inf,
    ) -> None:
        """The search pauses once it has `enough` findings to choose from."""
        self._search = search
        self._deadline = deadline
        self._enough = enough
        self._stale = dict.fromkeys(reversed(places))
        self._watchers: defaultdict[int, list[int]] = defaultdict(list)
        self._found: dict[int, SearchResult[Finding]] = {}
        self._ranking: list[tuple[tuple[int, ...], int]] = []

    def add(self, places: list[int]) -> None:
        self._stale.update(dict.fromkeys(places))

    def invalidate(self, changed: Iterable[int]) -> None:
        for at in changed:
            for place in self._watchers.pop(at, ()):
                self._stale[place] = None
                self._found.pop(place, None)

    def easiest(self) -> Finding | None:
        self._refresh(self._enough)
        while self._ranking:
            effort, place = self._ranking[0]
            if place in self._found and self._found[place].effort == effort:
                return self._found[place].finding
            heapq.heappop(self._ranking)
        return None

    def findings(self) -> list[Finding]:
        self._refresh(inf)
        return [finding for place in sorted(self._found) if (finding := self._found[place].finding)]

    def _refresh(self, enough: float) -> None:
        while self._stale and len(self._found) < enough:
            check_time(self._deadline)
            place, _ = self._stale.popitem()
            result = self._search(place)
            for at in result.read:
                self._watchers[at].append(place)
            if result.finding is not None:
                self._found[place] = result
                heapq.heappush(self._ranking, (result.effort, place))
