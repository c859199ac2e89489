import itertools
import random

import numpy as np
import pytest

import sapper
from sapper.advise import book
from sapper.advise.effort import LOOKAHEAD
from sapper.advise.guess import search_in
from sapper.advise.subgame import subgame_of
from sapper.runtime.deadline import NEVER
from sapper.selfplay.play import Series, turns
from sapper.system.position import Position

SIZES = [(30, 16, 99), (16, 16, 40), (9, 9, 10), (9, 9, 32)]


def in_book(size, games=100):
    """The positions of some games that the book has."""
    series, found = Series(*size, "safe", seed=1), {}
    for number in range(games):
        known = (turn.position for turn in turns(series, *series.start(number), LOOKAHEAD))
        for position in itertools.takewhile(lambda each: book.book_guess(each, "safe") is not None, known):
            found[position.grid.tobytes()] = position.grid.reshape(size[1], -1).copy()
    return [Position.from_grid(grid, size[2]) for grid in found.values()]


def is_sensible(position):
    """Whether the book's cell is hidden, and nearly the best by a search of one click."""
    game, cell = subgame_of(position), book.book_guess(position, "safe")
    search = search_in(position, game, LOOKAHEAD, NEVER)
    own = np.flatnonzero(game.cells == cell)
    return len(own) and search.one_click(own).scores[0] > 0.85 * search.one_click().scores.max()


@pytest.mark.parametrize("size", SIZES)
def test_the_book_has_sensible_guesses_and_a_scrambled_one_does_not(size, monkeypatch):
    positions = in_book(size)
    assert len(positions) >= 8 and all(map(is_sensible, positions))
    name = book.book_name(positions[0].topology, size[2], "safe")
    cells = list(book.books()[name].values())
    random.Random(0).shuffle(cells)
    monkeypatch.setitem(book.books(), name, dict(zip(book.books()[name], cells, strict=True)))
    assert not all(map(is_sensible, positions))


def test_a_turned_or_mirrored_position_gets_the_same_guess():
    for position in in_book(SIZES[0], 30):
        grid, marked = position.grid.reshape(16, 30), np.zeros((16, 30), bool)
        marked.flat[book.book_guess(position, "safe")] = True
        for turn in (np.flipud, np.fliplr, np.rot90, np.transpose):
            assert turn(marked).flat[book.book_guess(Position.from_grid(turn(grid).copy(), 99), "safe")]


def test_a_book_serves_only_its_board_and_rule(monkeypatch):
    grid = np.full((16, 30), -1, np.int8)
    grid[0, 0] = 1
    key, cells = book.standard_form(Position.from_grid(grid, 99))
    books = {name: {key: cells.tolist().index(8 * 30 + 15)} for name in book.books()}
    monkeypatch.setattr(book, "books", lambda: books)

    def follows_it(**options):
        move = sapper.analyze(grid, **{"mines": 99, "time_limit": 30} | options).best_move
        return (move.row, move.col) == (8, 15)

    assert follows_it() and follows_it(strategy="deep")
    for other in ({"mines": 98}, {"first_click": "opening"}, {"topology": "hex"}, {"strategy": "safest"}):
        assert not follows_it(**other)
