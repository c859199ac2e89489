"""Working out from a board what its doubtful symbols can mean."""

from collections.abc import Mapping, Sequence
from itertools import islice, product

import numpy as np

from sapper.board.symbols import LAYOUT, Symbols
from sapper.board.topology import Topology
from sapper.runtime.arrays import Longs
from sapper.runtime.table import row_sums

_MAX_TRIES = 81
QUESTION_MARKS = {"?", "❓", "❔", "12"}
_MINES_ELSEWHERE = {"X", "#", "-1", "⬛", "◼", "■"}
_EMPTIEST = ["", " ", "/", "_", "·", ".", "-", "□", "◻", "⬜"]
_LIKELIEST = {"O": "0", "L": "1", "I": "1", "9": "*", "B": "*", "@": "*", "P": "F"}


class Readings:
    """The ways to read a board, given as rows of symbols, of which `meanings` explains some."""

    def __init__(self, rows: Sequence[Sequence[str]], meanings: Mapping[str, str], symbols: Symbols) -> None:
        self._symbols = list(dict.fromkeys(symbol for row in rows for symbol in row))
        index = {symbol: number for number, symbol in enumerate(self._symbols)}
        self._cells = np.array([[index[symbol] for symbol in row] for row in rows])
        self._meanings = {symbol: meanings[symbol] for symbol in self._symbols if symbol in meanings}
        self._is_layout = symbols.own is LAYOUT
        self._topology = Topology(symbols.topology or "square", *self._cells.shape)
        self._may_go_on = np.full(
            self._cells.shape, symbols.crop
        )  # a number on a crop's rim has unseen neighbours
        self._may_go_on[1:-1, 1:-1] = False

    def legends(self, doubtful: Sequence[str]) -> list[dict[str, str]]:
        """The legends for these symbols that fit the board, likeliest first."""
        choices = [self._choices(symbol, doubtful) for symbol in doubtful]
        ranks = sorted(islice(product(*(range(len(each)) for each in choices)), _MAX_TRIES), key=sum)
        legends = (
            {symbol: each[rank] for symbol, each, rank in zip(doubtful, choices, chosen, strict=True)}
            for chosen in ranks
        )
        return list(islice(filter(self.fits, sorted(legends, key=self._oddness)), 3))

    def _choices(self, symbol: str, doubtful: Sequence[str]) -> list[str]:
        shown = {meaning for other, meaning in self._meanings.items() if other not in doubtful}
        if symbol in QUESTION_MARKS:
            return ["."]
        if symbol in self._meanings:
            return ["0"] * ("0" not in shown) + ["*"] * (symbol in _MINES_ELSEWHERE) + ["."]
        usual = ["0", ".", "*"] if "0" not in shown else [".", "*", "0"]
        return list(dict.fromkeys([_LIKELIEST.get(symbol, usual[0]), *usual]))

    def _oddness(self, legend: Mapping[str, str]) -> tuple[int, int]:
        """A board in play has a hidden cell and one symbol for each thing, and its zero looks empty."""
        guessed = {symbol: meaning for symbol, meaning in legend.items() if meaning != _LIKELIEST.get(symbol)}
        meanings = list((self._meanings | guessed).values())
        unusual_mines = sum(guessed[symbol] == "*" for symbol in guessed.keys() - _MINES_ELSEWHERE)
        faults = len(meanings) - len(set(meanings)) + ("." not in meanings) + unusual_mines
        if self._is_layout:  # which has mines, and numbers for all of its other cells or for none
            final = set((self._meanings | dict(legend)).values())
            faults = (
                ("*" not in final) + ("." in final) * any(map(str.isdigit, final)) + (final <= {"0", "*"})
            )
        zeros = [symbol for symbol in guessed if guessed[symbol] == "0"]
        return faults, sum(_EMPTIEST.index(zero) if zero in _EMPTIEST else len(_EMPTIEST) for zero in zeros)

    def fits(self, legend: Mapping[str, str]) -> bool:
        """Whether each number has room for its mines, and no zero of the legend's touches a covered cell."""
        numbers, covered, mined = (
            self._numbers(legend),
            self._around(legend, ".F*"),
            self._around(legend, "*"),
        )
        zeros = np.array([legend.get(symbol) == "0" for symbol in self._symbols])[self._cells]
        broken = (numbers >= 0) & ((mined > numbers) | ((covered < numbers) & ~self._may_go_on))
        return not covered[zeros].any() and not broken.any()

    def is_won(self, legend: Mapping[str, str]) -> bool:
        """Whether every covered cell touches a number, and every number needs all its covered cells."""
        numbers = self._numbers(legend)
        settled = np.where(
            numbers < 0, self._around(legend, "12345678") > 0, self._around(legend, ".F*") == numbers
        )
        return bool(settled.all())

    def _read(self, legend: Mapping[str, str]) -> list[str]:
        return [legend.get(symbol) or self._meanings[symbol] for symbol in self._symbols]

    def _numbers(self, legend: Mapping[str, str]) -> Longs:
        """Each cell's number, or -1."""
        numbers = [int(meaning) if meaning.isdigit() else -1 for meaning in self._read(legend)]
        return np.take(numbers, self._cells)

    def _around(self, legend: Mapping[str, str], kinds: str) -> Longs:
        mask = np.array([meaning in kinds for meaning in self._read(legend)])[self._cells]
        return row_sums(self._topology.neighbours, mask.ravel()).reshape(mask.shape)
