"""The strategies, as amounts of work. None is counted in time, so advice repeats on any machine."""

from dataclasses import dataclass

from sapper.advise.expand import Shortlist
from sapper.options import Strategy


@dataclass(frozen=True)
class Effort:
    shortlist: Shortlist
    endgame_layouts: int  # the most that are played exactly
    endgame_work: int
    finalists: int  # the best first clicks, which are searched further
    margin: float  # how far below the best a finalist's score may be, as a share of it
    least_reach: float  # a position is searched if its click leads there with this chance
    search_work: int  # positions counted
    later_width: int = 6  # clicks tried after the first
    fitted: bool = True
    sealed_regions: bool = True


LOOKAHEAD = Effort(
    Shortlist(14),
    endgame_layouts=2000,
    endgame_work=1_500_000,
    finalists=3,
    margin=0.015,
    least_reach=0.1,
    search_work=600,
)
DEEP = Effort(
    Shortlist(20),
    endgame_layouts=8000,
    endgame_work=8_000_000,
    finalists=4,
    margin=0.025,
    least_reach=0.03,
    search_work=4000,
)

EFFORTS: dict[Strategy, Effort | None] = {
    "safest": None,
    "auto": LOOKAHEAD,
    "lookahead": LOOKAHEAD,
    "deep": DEEP,
}
