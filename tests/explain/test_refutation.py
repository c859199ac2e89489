"""A combination's text is read back as a person would read it: each clause must follow from those before."""

import random
import re
from collections import Counter
from itertools import product

import pytest

import sapper
from tests.explain.checker import Puzzle, claims_of
from tests.soak.games import Game


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", text)]


def bounds_in(phrase):
    """Each as cells, and the fewest and most mines among them."""
    for part in re.split(r"(?:,| and) (?=make|need|allow)", phrase):
        cells = cells_in(part)
        if limit := re.search(r"at (least|most) (\d)", part):
            yield (cells, int(limit[2]), 8) if limit[1] == "least" else (cells, 0, int(limit[2]))
        else:
            yield from (([cell], *[int(not part.endswith("safe"))] * 2) for cell in cells)


def placings(cells, bounds):
    for values in product((0, 1), repeat=len(cells)):
        placing = dict(zip(cells, values, strict=True))
        inside = (bound for bound in bounds if placing.keys() >= set(bound[0]))
        if all(low <= sum(map(placing.get, some)) <= high for some, low, high in inside):
            yield placing


def follow(puzzle, bounds, clauses):
    for clause in clauses.split("; "):
        if "two cases" in clause:
            return
        subject, claim = clause.split(" would ")
        cells, need = puzzle.demand(*cells_in(subject), puzzle.facts)
        assert re.findall(r"needs (\d) more", subject) in ([], [str(need)])
        possible = list(placings(sorted(cells), bounds))
        counts = [sum(placing.values()) for placing in possible]
        if gap := re.match(r"(have|lack) (a|\d) mine", claim):
            assert (min(counts) - need if gap[1] == "have" else need - max(counts)) >= int(
                gap[2].replace("a", "1")
            )
            return
        bounds += bounds_in(claim)
        fitting = [placing for placing in possible if sum(placing.values()) == need]
        assert fitting == [placing for placing in placings(sorted(cells), bounds) if placing in fitting] != []
    raise AssertionError("no number breaks")


def read(puzzle, step):
    """Returns how many cases the text has."""
    first, *cases, verdict = step.text.split(". ")
    assumption, clauses = re.fullmatch(r"If (.*? were (?:safe|a mine)), (.*)", first).groups()
    (((cell,), value, _),) = bounds = list(bounds_in(assumption))
    assert claims_of(step)[cell] != value
    assert verdict.startswith(f"So {cell} is {'safe' if value else 'a mine'}")
    follow(puzzle, bounds, clauses)
    sides = [re.fullmatch(r"With (.*?), (the \d at .*)", case).groups() for case in cases]
    for side, clauses in sides:
        follow(puzzle, [*bounds, *bounds_in(side)], clauses)
    if "two cases" in first:
        split = cells_in(sides[0][0])
        assert sum(len(list(placings(split, list(bounds_in(side))))) for side, _ in sides) == 2 ** len(split)
    return len(cases) or 1


def test_each_clause_of_a_combination_follows():
    seen = Counter()
    for seed in range(150):
        game = Game(random.Random(seed), 9, 9, 26, ["square", "hex", "knight"][seed % 3])
        for cell in random.Random(seed).sample(sorted(game.left), len(game.left) // 3):
            game.open(cell)
        rows, puzzle = game.question().rows, game.question().puzzle()
        for step in sapper.analyze(rows, explain="all", topology=game.topology, time_limit=60).explanations:
            if step.rule == "combination":
                seen[0 if "no placing" in step.text else read(puzzle, step)] += 1
            puzzle.facts |= claims_of(step)
    assert min(seen[1], seen[2]) > seen[0], seen


def test_a_combination_is_a_case_that_fails():
    rows = ["S..", "...", "2.3", ".2."]
    step = sapper.analyze(rows, explain="all").explanations[0]
    assert step.text == (
        "If (3, 2) were safe, the 3 at (2, 2) would make (1, 1) and (2, 1) mines; then the 2 at (2, 0) would "
        "make (3, 0) safe; so the 2 at (3, 1) would lack a mine. So (3, 2) is a mine."
    )
    assert read(Puzzle(rows), step) == 1
    with pytest.raises(AssertionError):
        read(Puzzle(["S..", "...", "2.2", ".2."]), step)
