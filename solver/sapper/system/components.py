"""Components: constraints that are linked by the HIDDEN variables that they share."""

from collections.abc import Callable, Iterable, Iterator

from sapper.cell import HIDDEN
from sapper.runtime.table import list_at
from sapper.system.system import System

Links = Callable[[int], Iterable[int]]
"""Gives the constraints that share a variable with a constraint."""


def outward(first: Iterable[int], links: Links) -> Iterator[int]:
    """The constraints of the components that hold the `first` ones, nearest first."""
    queue = list(first)
    seen = set(queue)
    for constraint in queue:
        yield constraint
        further = sorted(set(links(constraint)) - seen)
        seen.update(further)
        queue += further


def components(constraints: Iterable[int], links: Links) -> list[list[int]]:
    """The components of these constraints, each in the order of a walk through it."""
    found: list[list[int]] = []
    seen: set[int] = set()
    for constraint in constraints:
        if constraint not in seen:
            found.append(list(outward([constraint], links)))
            seen.update(found[-1])
    return found


def hidden_scope(system: System, constraint: int) -> list[int]:
    return [v for v in list_at(system.scopes, constraint) if system.value.item(v) == HIDDEN]


def live_uses(system: System, variable: int) -> list[int]:
    return [c for c in list_at(system.uses, variable) if system.free.item(c)]


def links_in(system: System) -> Links:
    return lambda c: (other for v in hidden_scope(system, c) for other in live_uses(system, v))
