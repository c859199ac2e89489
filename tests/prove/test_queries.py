"""Each engine alone, with no count behind it to mend a gap."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.board import read_board
from sapper.cell import BLANK, MINE
from sapper.prove.cpsat import CpSatEngine
from sapper.prove.queries import Findings, NoModel, ask_both_ways
from sapper.prove.sat import SatEngine
from sapper.runtime.deadline import Deadline
from sapper.system.formula import Cardinality, Formula
from sapper.system.position import Position
from sapper.system.propagate import reduced
from sapper.system.system import NoLayoutError
from tests import brute


def prove(engine, rows, mines):
    position = Position.from_grid(read_board(rows).grid, mines)
    system = reduced(position.system)
    findings = Findings(system, Formula.of(system))
    ask_both_ways(engine(findings.formula), findings, Deadline(20))
    assert not findings.unsettled().any()
    return position.crop(findings.proven())


@pytest.mark.parametrize("engine", [SatEngine, CpSatEngine])
@given(position=brute.positions(), shift=st.integers(-1, 1))
def test_an_engine_proves_exactly_the_forced_cells(engine, position, shift):
    rows, mines = [row.replace("F", ".") for row in position[0]], max(0, position[1] + shift)
    hidden, table = brute.layouts(rows, mines)
    if not len(table):
        with pytest.raises(NoLayoutError):
            prove(engine, rows, mines)
        return
    proven = prove(engine, rows, mines)
    for cell, column in zip(hidden, table.T, strict=True):
        assert (proven[cell] == BLANK, proven[cell] >= MINE) == (not column.any(), column.all())


def test_sat_counts_mines_over_many_separate_coin_flips():
    assert (prove(SatEngine, [".1.S" * 60 + "..."], 60)[0, -3:] == BLANK).all()


def test_an_interrupted_query_is_unknown_and_spoils_no_later_one():
    # Unless the last variable is a mine, 13 pigeons must sit in 12 holes.
    seats, escape = np.arange(13 * 12).reshape(13, 12).tolist(), 13 * 12
    pigeons = [Cardinality([*row, escape], 1, 13) for row in seats]
    holes = [Cardinality(list(column), 0, 1) for column in zip(*seats, strict=True)]
    engine = SatEngine(Formula(np.arange(escape + 1), np.arange(0), list(itertools.chain(pigeons, holes))))
    assert engine.solve((escape, False), Deadline(0.02)) is NoModel.UNKNOWN
    assert engine.solve((escape, True), Deadline(5))[escape]
