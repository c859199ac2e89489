"""How many mines a group of clues can hold. A set of counts is an integer, with bit k set if k can occur."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sapper.count import Sweep, TooWideError
from sapper.explain.agenda import OutOfTimeError, check_time
from sapper.explain.knowledge import Cells, Clue, cells_of
from sapper.runtime.deadline import Deadline
from sapper.system import components as linked
from sapper.system.propagate import reduced
from sapper.system.system import NoLayoutError, system_of

Counts = int
Supposition = tuple[int, bool]
"""A cell, and whether it is taken to be a mine."""

_PACKINGS_KEPT = 64


def tally(cells: Cells, clues: Sequence[Clue], supposed: Supposition | None, deadline: Deadline) -> Counts:
    """The numbers of mines in `cells` that the clues allow. The clues touch no other cell."""
    check_time(deadline)
    if supposed and supposed[0] not in cells:
        supposed = None
    if len(clues) == 1 and not supposed:
        return up_to(len(cells) - len(clues[0].cells)) << clues[0].need
    variable = {cell: i for i, cell in enumerate(sorted(cells))}
    scopes, needs = (
        [[variable[cell] for cell in sorted(clue.cells)] for clue in clues],
        [clue.need for clue in clues],
    )
    if supposed:
        scopes.append([variable[supposed[0]]])
        needs.append(supposed[1])
    try:
        sweep = Sweep.of(reduced(system_of(scopes, needs, len(cells))), deadline)
    except NoLayoutError:
        return 0
    except TooWideError:
        raise OutOfTimeError from None
    return sum(1 << count for count in sweep.possible_totals.tolist())


def up_to(most: int) -> Counts:
    return (2 << most) - 1


def members(counts: Counts) -> list[int]:
    return [k for k, bit in enumerate(reversed(f"{counts:b}")) if bit == "1"]


def fewest(counts: Counts) -> int:
    return (counts & -counts).bit_length() - 1


def most(counts: Counts) -> int:
    return counts.bit_length() - 1


def plus(a: Counts, b: Counts) -> Counts:
    """Every sum of one count from each."""
    few, many = sorted((a, b), key=int.bit_count)
    total = 0
    for count in members(few):
        total |= many << count
    return total


def components(clues: Iterable[Clue]) -> list[list[Clue]]:
    """Clues linked by shared cells, each group in the order of a walk through it."""
    by_place, touching = {clue.at: clue for clue in sorted(clues)}, defaultdict(list)
    for clue in by_place.values():
        for cell in clue.cells:
            touching[cell].append(clue.at)
    groups = linked.components(
        by_place, lambda at: (other for cell in by_place[at].cells for other in touching[cell])
    )
    return [[by_place[at] for at in group] for group in groups]


def packing(component: list[Clue], mine: bool, deadline: Deadline) -> tuple[Clue, ...]:
    """Clues with no cell in common that account for many mines, or many safe cells: often the most."""
    last = {cell: i for i, clue in enumerate(component) for cell in clue.cells}
    best: dict[Cells, tuple[int, tuple[Clue, ...]]] = {cells_of(()): (0, ())}
    for i, clue in enumerate(component):
        check_time(deadline)
        options = [(taken, *choice) for taken, choice in best.items()]
        options += [
            (taken | clue.cells, weight + (clue.need if mine else clue.spare), (*chosen, clue))
            for taken, weight, chosen in options
            if taken.isdisjoint(clue.cells)
        ]
        options.sort(key=lambda option: (-option[1], len(option[2])))
        finished = {cell for cell in clue.cells if last[cell] == i}
        best = {}
        for taken, weight, chosen in options[:_PACKINGS_KEPT]:
            best.setdefault(taken - finished, (weight, chosen))
    return next(iter(best.values()))[1]
