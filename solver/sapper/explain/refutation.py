"""Telling a core as a player would: suppose the opposite, and follow it to a number that breaks."""

from typing import NamedTuple

from sapper.explain.knowledge import Cells, Clue
from sapper.explain.words import Words, counted, state

LONGEST_CHAIN = 12


class Link(NamedTuple):
    """Under the supposition, `clue` would decide `cells`."""

    clue: Clue
    cells: Cells
    mine: bool


class Refutation(NamedTuple):
    """After the links, `broken` would have `mines` mines around it, at least or at most."""

    links: list[Link]
    broken: Clue
    mines: int


def refute(clues: list[Clue], cell: int, mine: bool) -> Refutation | None:
    """The chain of single clues from the supposition to a contradiction, if there is a short one."""
    if len(clues) > LONGEST_CHAIN:
        return None
    mined, safe = ({cell}, set[int]()) if mine else (set[int](), {cell})
    links: list[Link] = []
    while True:
        options = []
        for clue in clues:
            least, most = len(clue.cells & mined), len(clue.cells - safe)
            if not least <= clue.need <= most:
                around = clue.number - clue.need + (least if least > clue.need else most)
                return Refutation(_trimmed(links, clue), clue, around)
            if least < most and clue.need in (least, most):
                options.append(Link(clue, clue.cells - mined - safe, clue.need == most))
        if not options:
            return None
        # Stay on one trail for as long as it lasts.
        link = next((o for o in options if links and o.clue.cells & links[-1].cells), options[0])
        (mined if link.mine else safe).update(link.cells)
        links.append(link)


def _trimmed(links: list[Link], broken: Clue) -> list[Link]:
    """Without the cells that no later clue touches."""
    kept, wanted = [], set(broken.cells)
    for link in reversed(links):
        if cells := link.cells & wanted:
            kept.append(link._replace(cells=cells))
            wanted |= link.clue.cells
    return kept[::-1]


def tell(refutation: Refutation, words: Words) -> str:
    parts = [
        f"{words.clue(clue)} would make {words.cells(cells)} {state(len(cells), mine)}"
        for clue, cells, mine in refutation.links
    ]
    broken, mines = refutation.broken, refutation.mines
    if mines > broken.number:
        end = f"would touch {counted(mines, 'mine')}"
    else:
        end = (
            f"would have room for only {counted(mines, 'mine')}" if mines else "would have no room for a mine"
        )
    return "; ".join([*parts, f"{'and ' if parts else ''}{words.clue(broken)} {end}"])
