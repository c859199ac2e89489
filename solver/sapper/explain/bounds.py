"""The `subset` and `overlap` rules: bounds on the cells that a clue shares with its neighbours.

A neighbour puts at most its need into the shared cells, and at least what its own cells cannot take.
Where the shares are disjoint the bounds add up, and if the sum leaves the central clue no slack, every
cell outside the shares is decided. `subset` is the case in which no neighbour has cells of its own.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sapper.explain.agenda import Look, check_time
from sapper.explain.knowledge import NONE, Cells, Clue, Knowledge, cells_of, core_finder
from sapper.runtime.deadline import Deadline


class Squeeze(NamedTuple):
    """If `capped`, the neighbours can give `centre` too few mines; if not, they give it all it needs."""

    centre: Clue
    others: tuple[Clue, ...]
    capped: bool
    safe: Cells
    mines: Cells

    @property
    def is_subset(self) -> bool:
        return all(other.cells <= self.centre.cells for other in self.others)


class _Group(NamedTuple):
    others: tuple[Clue, ...]
    shared: Cells
    least: int
    most: int


def look(knowledge: Knowledge, deadline: Deadline, at: int) -> Look[Squeeze]:
    centre = knowledge.clue(at)
    near = knowledge.clues_near(centre.cells)
    for found in sorted(squeezes_around(centre, [knowledge.clue(i) for i in near if i != at]), key=_effort):
        squeeze = found._replace(safe=knowledge.claimable(found.safe), mines=knowledge.claimable(found.mines))
        if (squeeze.safe or squeeze.mines) and _needs_every_clue(knowledge, squeeze, deadline):
            return Look(near, squeeze, _effort(squeeze))
    return Look(near)


def squeezes_around(centre: Clue, neighbours: list[Clue]) -> Iterator[Squeeze]:
    for others, shared, least, most in _groups(centre, neighbours):
        rest = centre.cells - shared
        if most + len(rest) == centre.need:
            yield Squeeze(centre, others, True, cells_of(others) - centre.cells, rest)
        elif least == centre.need:
            yield Squeeze(centre, others, False, rest, cells_of(others) - centre.cells)


def _groups(centre: Clue, neighbours: list[Clue]) -> list[_Group]:
    """Every choice of neighbours whose shares of the centre's cells are disjoint."""
    groups = [_Group((), NONE, 0, 0)]
    for other in neighbours:
        share = other.cells & centre.cells
        if len(share) > 1:  # a bound on one cell says something only if a single clue decides it
            least = other.need - len(other.cells) + len(share)
            groups += [
                _Group(
                    (*group.others, other), group.shared | share, group.least + least, group.most + other.need
                )
                for group in groups
                if share.isdisjoint(group.shared)
            ]
    return groups[1:]


def _effort(squeeze: Squeeze) -> tuple[int, ...]:
    cells = len(cells_of((squeeze.centre, *squeeze.others)))
    return not squeeze.is_subset, len(squeeze.others), not squeeze.capped and not squeeze.is_subset, cells


def _needs_every_clue(knowledge: Knowledge, squeeze: Squeeze, deadline: Deadline) -> bool:
    # These rules find whatever one or two clues decide, and smaller steps go first, so a step of up to
    # three clues has none to spare. That fails once a forced cell had to be left out of a step.
    if len(squeeze.others) < 3 and not knowledge.withheld:
        return True
    return none_to_spare([squeeze.centre, *squeeze.others], squeeze.safe, squeeze.mines, deadline)


def none_to_spare(clues: Sequence[Clue], safe: Cells, mines: Cells, deadline: Deadline) -> bool:
    """Whether leaving out any one of the clues leaves one of the cells undecided."""
    finder, opposites = core_finder(clues, deadline), [(cell, cell in safe) for cell in safe | mines]
    fewer = ([kept.at for kept in clues if kept is not clue] for clue in clues)
    spare = any(all(finder.core(kept, opposite) for opposite in opposites) for kept in fewer)
    check_time(deadline)
    return not spare
