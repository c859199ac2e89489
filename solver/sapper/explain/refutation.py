"""Words an unsatisfiable core as a case that fails: an assumption, followed to a number that it breaks.

Cells that touch the same clues form a group. Each clue in turn tightens the bounds on its groups' mines.
Where that stalls, one group is split into two cases, which must both fail.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from sapper.explain.knowledge import Assumption, Cells, Clue, interchangeable
from sapper.explain.words import Words, counted, listing, state
from sapper.explain.worklist import check_time
from sapper.runtime.deadline import Deadline

MOST_CLUES = 12


@dataclass(frozen=True, eq=False)
class Bound:
    """`cells` hold at least, or else at most, so many `mines`: by `clue` and `reasons`, or by assumption."""

    cells: Cells
    at_least: bool
    mines: int
    clue: Clue | None = None
    reasons: tuple["Bound", ...] = ()

    @property
    def decides(self) -> bool:
        return self.mines == len(self.cells) * self.at_least


class Case(NamedTuple):
    """The bounds in `chain` give the `broken` clue `excess` mines too many, or too few if negative."""

    chain: list[Bound]
    broken: Clue
    excess: int


class Refutation(NamedTuple):
    """One case that fails; or the `shared` start of two, whose chains begin with opposite assumptions."""

    shared: list[Bound]
    cases: list[Case]

    @property
    def length(self) -> int:
        return len(self.shared) + sum(len(case.chain) + 1 for case in self.cases)


def refute(clues: list[Clue], assumed: Assumption, deadline: Deadline) -> Refutation | None:
    """How the assumption fails, if that takes few clues and at most two cases."""
    if len(clues) > MOST_CLUES:
        return None
    own = frozenset([assumed.cell])
    groups = {
        clue: sorted({own if c in own else interchangeable(c, clues) - own for c in clue.cells}, key=min)
        for clue in clues
    }
    trail = [Bound(own, assumed.mine, int(assumed.mine))]
    if case := _propagate(groups, trail):
        return Refutation([], [case._replace(chain=case.chain[1:])])
    splits = []
    for cells in dict.fromkeys(cells for around in groups.values() for cells in around):
        check_time(deadline)
        for most in range(_tightest(trail, cells, True).mines, _tightest(trail, cells, False).mines):
            sides = Bound(cells, True, most + 1), Bound(cells, False, most)
            cases = [case for side in sides if (case := _propagate(groups, [*trail, side]))]
            if len(cases) == 2:
                shared = [bound for bound in trail[1:] if any(bound in case.chain for case in cases)]
                cases = [case._replace(chain=[b for b in case.chain if b not in trail]) for case in cases]
                splits.append(Refutation(shared, cases))
    return min(splits, key=lambda split: split.length, default=None)


def _tightest(trail: list[Bound], cells: Cells, at_least: bool) -> Bound:
    found = (bound for bound in reversed(trail) if bound.at_least == at_least and bound.cells == cells)
    return next(found, None) or Bound(cells, at_least, 0 if at_least else len(cells))


def _propagate(groups: dict[Clue, list[Cells]], trail: list[Bound]) -> Case | None:
    """Add to `trail` the bounds that follow, until a clue breaks or none follows."""
    while True:
        options = []
        for clue, around in groups.items():
            for at_least, sign in ((True, 1), (False, -1)):
                known = [_tightest(trail, cells, at_least) for cells in around]
                excess = sum(bound.mines for bound in known) - clue.need
                if sign * excess > 0:
                    return Case(_leading_to(known, trail), clue, excess)
                options.append(
                    [
                        Bound(b.cells, not at_least, b.mines - excess, clue, tuple(set(known) - {b}))
                        for b in known
                        if sign * (b.mines - excess - _tightest(trail, b.cells, not at_least).mines) < 0
                    ]
                )
        if not any(options):
            return None
        # A reader follows best if each bound comes from the one before it.
        age = {bound: index for index, bound in enumerate(trail)}
        trail += max(
            filter(None, options),
            key=lambda bounds: max((age.get(r, -1) for b in bounds for r in b.reasons), default=-1),
        )


def _leading_to(bounds: list[Bound], trail: list[Bound]) -> list[Bound]:
    needed = set(bounds)
    for bound in reversed(trail):
        if bound in needed:
            needed.update(bound.reasons)
    return [bound for bound in trail if bound in needed]


def describe(refutation: Refutation, words: Words) -> str:
    """What follows "If the cell were otherwise, "."""
    if len(refutation.cases) == 1:
        return _describe_case(refutation.cases[0], words)
    start = "".join(f"{clause}; then " for clause in _clauses(refutation.shared, words))
    first, second = (
        f"With {_holding(case.chain[0], words)}, {_describe_case(case, words)}" for case in refutation.cases
    )
    return f"{start}there would be two cases, and both fail. {first}. {second}"


def _describe_case(case: Case, words: Words) -> str:
    mines = "a mine" if abs(case.excess) == 1 else f"{abs(case.excess)} mines"
    end = f"{words.clue(case.broken)} would " + (
        f"have {mines} too many" if case.excess > 0 else f"lack {mines}"
    )
    clauses = _clauses(case.chain, words)
    return f"{'; then '.join(clauses)}; so {end}" if clauses else end


def _clauses(chain: list[Bound], words: Words) -> list[str]:
    clauses = []
    for clue, run in groupby(chain, lambda bound: bound.clue):
        if clue:
            bounds = list(run)
            effects = [
                f"{'need' if b.at_least else 'allow'} {_holding(b, words)}" for b in bounds if not b.decides
            ]
            for mine in (True, False):
                if cells := [c for b in bounds if b.decides and b.at_least == mine for c in b.cells]:
                    effects.insert(0, f"make {words.cells(cells)} {state(len(cells), mine)}")
            clauses.append(f"{words.reduced(clue)} would {listing(effects)}")
    return clauses


def _holding(bound: Bound, words: Words) -> str:
    if bound.decides:
        return f"{words.cells(bound.cells)} {'as ' * bound.at_least}{state(len(bound.cells), bound.at_least)}"
    limit = "at least" if bound.at_least else "at most"
    return f"{limit} {counted(bound.mines, 'mine')} among {words.cells(bound.cells)}"
