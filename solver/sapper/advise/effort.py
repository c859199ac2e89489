"""The strategies, as amounts of work. None is counted in time, so advice repeats on any machine."""

from dataclasses import dataclass, replace

from sapper.advise.expand import Shortlist
from sapper.advise.value import DENSE
from sapper.options import Strategy

_SMALL = 256  # cells
_DENSE_SAVING = 6


@dataclass(frozen=True)
class Effort:
    shortlist: Shortlist
    later_shortlist: Shortlist  # for the clicks after the first
    search_work: int  # positions counted after the first click; fewer with more cells, where each costs more
    doubt: float  # how many standard errors below the best a candidate is still searched
    endgame_layouts: int  # the most that are played exactly
    endgame_work: int
    less_on_small_boards: bool = False
    # These switches, like the shortlist's, are there to measure what each technique adds.
    book: bool = True
    fitted: bool = True
    sealed_regions: bool = True

    def on_board(self, cells: int, mines: int) -> "Effort":
        """Less search on a small board, so that its games stay quick. A dense one has many more guesses."""
        if not self.less_on_small_boards or cells >= _SMALL:
            return self
        work = self.search_work * cells // _SMALL
        return replace(self, search_work=work // _DENSE_SAVING if mines >= DENSE * cells else work)


LOOKAHEAD = Effort(
    Shortlist(14, 0.9),
    Shortlist(2, 0.95),
    search_work=900,
    doubt=2.0,
    endgame_layouts=2000,
    endgame_work=1_500_000,
    less_on_small_boards=True,
)
DEEP = Effort(
    Shortlist(18, 0.85),
    Shortlist(3, 0.93),
    search_work=3000,
    doubt=3.0,
    endgame_layouts=8000,
    endgame_work=8_000_000,
)

EFFORTS: dict[Strategy, Effort | None] = {
    "safest": None,
    "auto": LOOKAHEAD,
    "lookahead": LOOKAHEAD,
    "deep": DEEP,
}
