"""Puts subset and overlap steps into words, under the names that players know them by.

A name is only a label: every cell of a step comes from `bounds`, or from a number that is satisfied.
"""

from sapper.explain.bounds import Overlap, is_minimal, overlaps_around
from sapper.explain.knowledge import Clue, Deduction, Knowledge, cells_of
from sapper.explain.words import Words, capital, counted, listing, needs
from sapper.result import Rule
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position

PAIRS = {"1-1", "1-2", "1-4"}
CORNERS = {"1-3-1", "2-2-2"}


def deduce(knowledge: Knowledge, overlap: Overlap) -> Deduction:
    words = Words(knowledge.position)
    pattern = _name(overlap, knowledge.position)
    if pattern == "1-2" and not overlap.is_subset and (wall := _along_wall(knowledge, overlap, words)):
        return wall
    describe = (
        _describe_subset
        if overlap.is_subset
        else _describe_at_most
        if overlap.at_most
        else _describe_at_least
    )
    clues = (overlap.centre, *overlap.others)
    text = _titled(pattern, clues, describe(overlap, words))
    rule: Rule = "subset" if overlap.is_subset else "overlap"
    return Deduction(rule, clues, overlap.safe, overlap.mines, text, pattern)


def _name(overlap: Overlap, position: Position) -> str | None:
    """Patterns go by what the numbers still need, and by how they lie."""
    centre, others = overlap.centre, overlap.others
    if position.topology.name not in ("square", "torus"):
        return None
    (row, col), places = position.cell(centre.at), [position.cell(other.at) for other in others]
    steps = sorted((abs(place.row - row), abs(place.col - col)) for place in places)
    if steps in ([(0, 1)], [(1, 0)]):
        name = "-".join(map(str, sorted((centre.need, others[0].need))))
        return name if name in PAIRS else None
    if steps == [(0, 1), (1, 0)] and not overlap.is_subset:
        name = f"{others[0].need}-{centre.need}-{others[1].need}"
        return name if name in CORNERS else None
    return None


def _titled(pattern: str | None, clues: tuple[Clue, ...], text: str) -> str:
    if pattern is None:
        return capital(text)
    reduced = any(clue.need < clue.number for clue in clues)
    return f"{'Reduced ' if reduced else ''}{pattern} pattern: {text}"


def _along_wall(knowledge: Knowledge, overlap: Overlap, words: Words) -> Deduction | None:
    """The 1-2-1 or 1-2-2-1 that a 1-2 begins. Players take these in at a glance, so each is one step."""
    line = [overlap.others[0], overlap.centre]
    step = line[1].at - line[0].at
    while len(line) < 4 and line[-1].need == 2 and line[-1].at + step in knowledge.clues_near(line[-1].cells):
        line.append(knowledge.clue(line[-1].at + step))
    if line[-1].need != 1 or len(line) < 3 or knowledge.left_cells_out:
        return None
    first, second = overlap, next(overlaps_around(line[-2], [line[-1]]), None)
    if (
        not second
        or not (first.at_most and second.at_most)
        or [len(first.mines), len(second.mines)] != [1, 1]
    ):
        return None
    mines = first.mines | second.mines
    if any(len(clue.cells & mines) != clue.need for clue in line):
        return None
    safe, pattern = cells_of(line) - mines, "-".join(str(clue.need) for clue in line)
    if knowledge.targets_among(safe | mines) != safe | mines or not is_minimal(line, safe, mines, Deadline()):
        return None
    text = (
        f"{words.clue(first.centre)} {needs(first.centre)} but can share only 1 with "
        f"{words.reduced(line[0])}, so {words.are(first.mines, True)}; "
        f"in the same way, {words.clue(second.centre)} and "
        f"{words.reduced(line[-1])} put one at {words.cells(second.mines)}. "
        f"That satisfies all {len(line)} numbers, so {words.are(safe, False)}."
    )
    return Deduction("overlap", tuple(line), safe, mines, _titled(pattern, tuple(line), text), pattern)


def _describe_subset(overlap: Overlap, words: Words) -> str:
    centre = overlap.centre
    inner = [
        f"{words.clue(other)} {needs(other)} among {words.cells(other.cells)}" for other in overlap.others
    ]
    extra = centre.need - sum(other.need for other in overlap.others)
    balance = f"which leaves {extra} for its other {'cell' if extra == 1 else f'{extra} cells'}"
    return (
        f"{', and '.join(inner)}. {capital(words.clue(centre))} touches "
        f"{'both' if len(cells_of(overlap.others)) == 2 else 'all'} of these and {needs(centre)}, "
        f"{balance if extra else 'which leaves none for elsewhere'}, "
        f"so {words.verdict(overlap.safe, overlap.mines)}."
    )


def _describe_at_most(overlap: Overlap, words: Words) -> str:
    centre, others = overlap.centre, overlap.others
    caps = listing(f"at most {other.need} with {words.reduced(other)}" for other in others)
    text = f"{words.clue(centre)} {needs(centre)} and can share {caps}"
    rest = len(centre.cells - cells_of(others))
    text += f". It has only {counted(rest, 'other cell')}" if rest else ". It has no other cell"
    if overlap.mines:
        text += f", so {words.are(overlap.mines, True)}"
    if overlap.safe:
        owners = f"the {others[0].number}" if len(others) == 1 else "those numbers"
        text += f"{';' if overlap.mines else ', so'} the shared cells "
        text += f"must satisfy {owners}, which means that {words.are(overlap.safe, False)}"
    return text + "."


def _describe_at_least(overlap: Overlap, words: Words) -> str:
    centre = overlap.centre
    floors = [
        f"{words.clue(other)} {needs(other)}, at least {other.need - len(other.cells - centre.cells)} "
        f"of them among {words.cells(other.cells & centre.cells)}"
        if other.cells - centre.cells
        else f"{words.clue(other)} {needs(other)} among {words.cells(other.cells)}"
        for other in overlap.others
    ]
    return (
        f"{'; '.join(floors)}. {capital(words.clue(centre))} touches all of these and {needs(centre)}, "
        f"so it can take no more than that: {words.verdict(overlap.safe, overlap.mines)}."
    )
