"""Expert positions from seeded play, as requests."""

import itertools

import numpy as np

import sapper
from sapper.board import Board
from sapper.game.rules import deal, open_cell, untouched
from sapper.position import Position
from sapper.randomness import stream

WIDTH, HEIGHT, MINES = 30, 16, 99


def expert_requests(count=200):
    return list(itertools.islice(itertools.chain.from_iterable(map(_game, itertools.count())), count))


def _game(seed):
    """Opens every safe cell or else the safest, and yields each position on the way."""
    position = Position(untouched(WIDTH, HEIGHT), WIDTH + 2)
    view, stride, moves = position.grid, position.stride, [position.index(sapper.Cell(3, 3))]
    layout = deal(view, stride, MINES, moves[0], True, stream(seed))
    while all(view[cell] >= 0 or open_cell(layout, view, stride, cell) for cell in moves):
        odds = sapper.probabilities(position.crop(view).copy(), mines=MINES)
        least = np.nanmin(odds)
        if least == 1:
            return
        yield {"board": Board.from_grid(position.crop(view)).rows, "mines": MINES}
        moves = [position.index(sapper.Cell(*cell)) for cell in np.argwhere(odds == least)]
        moves = moves[:1] if least else moves
