"""The models of an exported formula are the layouts."""

import re

import numpy as np
import pytest
from pysat.formula import CNF
from pysat.solvers import Glucose4

import sapper
from tests import brute


def cnf_models(text):
    shown = [int(word) for word in re.search(r"^c p show (.*)0$", text, re.MULTILINE)[1].split()]
    formula, models = CNF(from_string=text), set()
    assert text.startswith(f"p cnf {max(formula.nv, len(shown))} {len(formula.clauses)}\n")
    with Glucose4() as solver:
        for clause in formula.clauses:
            solver.add_clause(clause)
        while solver.solve():
            true = set(solver.get_model())
            models.add(tuple(int(v in true) for v in shown))
            solver.add_clause([-v if v in true else v for v in shown])
    return models


def opb_models(text, size):
    lines = [line for line in text.splitlines() if not line.startswith("*")]
    assert f"#constraint= {len(lines)}" in text.splitlines()[0]
    table = (np.arange(2**size)[:, None] >> np.arange(size)) & 1
    for line in lines:
        terms, total = re.fullmatch(r"((?:\+[01] x\d+ )+)= (-?\d+) ;", line).groups()
        table = table[
            table[:, [int(v) - 1 for v in re.findall(r"\+1 x(\d+)", terms)]].sum(axis=1) == int(total)
        ]
    return set(map(tuple, table.tolist()))


@pytest.mark.parametrize("topology", brute.TOPOLOGIES)
def test_the_models_are_the_layouts(topology):
    for shift, (rows, mines) in enumerate(brute.seeded(24, topology, hidden=10)):
        mines = [mines, mines + 1, None][shift % 3]
        hidden, table = brute.layouts(rows, mines, topology=topology)
        layouts = set(map(tuple, table.tolist()))
        assert cnf_models(sapper.export(rows, mines=mines, topology=topology)) == layouts
        assert opb_models(sapper.export(rows, "opb", mines=mines, topology=topology), len(hidden)) == layouts


@pytest.mark.parametrize("rows", [["3.", ".S"], ["1S.", "SS."], ["0*.", "..."]])
def test_an_impossible_clue_leaves_no_model(rows):
    assert not cnf_models(sapper.export(rows))
    assert not opb_models(sapper.export(rows, "opb"), "".join(rows).count("."))


def test_unseen_cells_come_after_the_hidden_ones():
    assert "+1 x3 +1 x1 = 1 ;" in sapper.export(["1.."], "opb", open_edges=["left"])


def test_a_total_over_a_huge_board_is_refused_as_cnf_only():
    rows = ["." * 60] * 60
    with pytest.raises(sapper.TooLargeError, match="OPB"):
        sapper.export(rows, mines=700)
    assert sapper.export(rows, "opb", mines=700).endswith("+1 x3600 = 700 ;\n")
