"""What each cell of an analysis shows, in the terminal and in the heat map alike."""

from typing import Literal, NamedTuple

from sapper.result import Analysis

Colour = tuple[int, int, int]
Kind = Literal["open", "safe", "mine", "unproven"]

INK: Colour = (28, 33, 40)
WHITE: Colour = (255, 255, 255)
OPEN: Colour = (222, 226, 232)
SAFE: Colour = (18, 128, 74)
ADVISED: Colour = (24, 90, 219)
_RED: Colour = (226, 48, 48)
_CLUES: dict[str, Colour] = {
    "1": (24, 80, 200),
    "2": (16, 112, 48),
    "3": (190, 28, 36),
    "4": (64, 32, 140),
    "5": (128, 48, 16),
    "6": (0, 110, 120),
}


class Face(NamedTuple):
    """`percent` is given for an unproven cell with a probability; 0 and 100 there mean "nearly"."""

    kind: Kind
    symbol: str
    percent: int | None = None
    advised: bool = False

    @property
    def label(self) -> str:
        """The percentage as text. Only a proof makes it 0 or 100."""
        return "" if self.percent is None else {0: "<1", 100: ">99"}.get(self.percent, str(self.percent))

    @property
    def fill(self) -> Colour:
        if self.kind == "open":
            return OPEN
        return heat(1 if self.kind == "mine" else (self.percent or 0) / 100)

    @property
    def ink(self) -> Colour:
        return _CLUES.get(self.symbol, INK)


def heat(chance: float) -> Colour:
    """White at 0, red at 1."""
    red, green, blue = (round(255 + (part - 255) * chance) for part in _RED)
    return red, green, blue


def faces(result: Analysis) -> list[list[Face]]:
    odds = result.probabilities or [[None] * result.width] * result.height
    grid = [list(map(_face, *row)) for row in zip(result.board, odds, strict=True)]
    for row, col in result.safe_cells:
        grid[row][col] = Face("safe", result.board[row][col])
    for row, col in result.mine_cells:
        grid[row][col] = Face("mine", result.board[row][col])
    if move := result.best_move:
        grid[move.row][move.col] = grid[move.row][move.col]._replace(advised=True)
    return grid


def _face(symbol: str, chance: float | None) -> Face:
    if symbol not in ".F*":
        return Face("open", symbol)
    if symbol == "*" or chance == 1:  # a trusted flag is a mine without being among the proven cells
        return Face("mine", symbol)
    return Face("unproven", symbol, None if chance is None else round(100 * chance))


def caption(result: Analysis) -> str:
    total = "no total" if result.mines is None else f"{result.mines} mine{'s' * (result.mines != 1)}"
    method = {"exact": "exact chances", "sample": "estimated chances", None: "no chances"}[result.method]
    shape = "" if result.topology == "square" else f" {result.topology}"
    return f"{result.width}x{result.height}{shape}, {total}, {method}"
