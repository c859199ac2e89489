"""Chooses the cell to guess. `/analyze`, self-play and reviews all come through here."""

import enum
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sapper.advise.book import book_guess
from sapper.advise.effort import Effort
from sapper.advise.endgame import Endgame
from sapper.advise.regions import sealed_regions
from sapper.advise.safest import safest_cell
from sapper.advise.search import Search
from sapper.advise.subgame import Subgame, subgame_of
from sapper.advise.value import DENSE, fitted_network, rule_of_thumb
from sapper.board.topology import Topology
from sapper.count import FITS, Sweep, quick_count
from sapper.options import FirstClick
from sapper.runtime.arrays import Floats, Mask
from sapper.runtime.deadline import Deadline
from sapper.system.position import Position
from sapper.system.propagate import reduced
from sapper.system.system import NO_TOTAL, restrict

_SEALED_CELLS = 40


class Basis(enum.Enum):
    """What a guess rests on."""

    SAFEST = enum.auto()
    ENDGAME = enum.auto()
    SEALED_REGION = enum.auto()
    FIFTY_FIFTY = enum.auto()
    SEARCH = enum.auto()


class Guess(NamedTuple):
    cell: int
    basis: Basis
    wins: int = 0  # of `layouts`, in an endgame or a sealed region
    layouts: int = 0
    win_chances: Mapping[int, float] = {}  # of the cells that a search tried, by the subgame's numbers
    cut_short: bool = False  # whether time ran out first


def first_click(topology: Topology, mines: int | None, rule: FirstClick) -> int:
    """A corner is likeliest to be a 0. A 0 that is promised opens most a little way in, if there is room."""
    width, height, mines = topology.width, topology.height, mines or 0
    inset = 3 if min(width, height) >= 12 or mines >= DENSE * topology.size else 2
    cell = topology.index((min(inset, (height - 1) // 2), min(inset, (width - 1) // 2)))
    return cell if rule == "opening" and topology.has_room(mines, cell) else 0


def choose_guess(
    position: Position, chances: Floats, effort: Effort | None, rule: FirstClick, deadline: Deadline
) -> Guess:
    """For a position with its proven mines marked and no safe cell. Without `effort`, the safest cell."""
    guess, cut_short = None, False
    if effort and can_search(position):
        if effort.book and (cell := book_guess(position, rule)) is not None:
            return Guess(cell, Basis.SEARCH)
        game = subgame_of(position)
        with deadline.stop_flag() as stop:
            guess = None if stop[0] else _by_search(position, game, effort, stop)
            cut_short = bool(stop[0])
        guess = guess and guess._replace(cell=int(game.cells[guess.cell]))
    guess = guess or Guess(safest_cell(position.system, chances, position.listed), Basis.SAFEST)
    return guess._replace(cut_short=True) if cut_short else guess


def can_search(position: Position) -> bool:
    """A search plays the game on, which takes the total and a sight of every cell."""
    return position.mines is not None and bool(position.listed.all())


def search_in(position: Position, game: Subgame, effort: Effort, stop: Mask) -> Search:
    mines = position.mines or 0
    network = fitted_network(position.topology, mines) if effort.fitted else None
    return Search(game, effort.on_board(position.topology.size, mines), network or rule_of_thumb(), stop)


def _by_search(position: Position, game: Subgame, effort: Effort, stop: Mask) -> Guess | None:
    chances = np.empty(len(game.cells))
    outcome, log_layouts = quick_count(game.system, chances)
    if outcome != FITS:
        return None
    if (endgame := Endgame.of(game.system, log_layouts, effort, stop)) and (play := endgame.best_play()):
        return Guess(play.cell, Basis.ENDGAME, play.wins, endgame.layouts)
    if effort.sealed_regions and (guess := _in_sealed_region(game, chances, effort, stop)):
        return guess
    pick = search_in(position, game, effort, stop).pick()
    return pick and Guess(
        pick.cell, Basis.FIFTY_FIFTY if pick.fifty_fifty else Basis.SEARCH, win_chances=pick.win_chances
    )


def _in_sealed_region(game: Subgame, chances: Floats, effort: Effort, stop: Mask) -> Guess | None:
    """A region whose clues fix its number of mines is a game of its own, which can be played exactly."""
    labels, sealed = sealed_regions(game.system, chances, _SEALED_CELLS)
    for region in sealed.nonzero()[0]:
        cells = np.flatnonzero(labels == region)
        alone = restrict(game.system, cells, cells, NO_TOTAL)
        sweep = Sweep.quick(reduced(alone), Deadline())
        if sweep and len(sweep.totals.root) == 1:
            endgame = Endgame.of(alone._replace(mines=sweep.mine_range.min), sweep.log_layouts, effort, stop)
            if endgame and (play := endgame.best_play()):
                return Guess(int(cells[play.cell]), Basis.SEALED_REGION, play.wins, endgame.layouts)
    return None
