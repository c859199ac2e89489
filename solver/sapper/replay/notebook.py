"""A review as HTML, for notebooks. Every text goes through `escape`."""

from collections.abc import Iterable
from html import escape

from sapper.notebook import board_html
from sapper.replay import words
from sapper.replay.result import Review

_WIDTH, _HEIGHT, _MARGIN = 480, 120, 40
_RED = "#d33"


def draw(review: Review) -> str:
    figures = " &middot; ".join(
        f"{name} <b>{escape(text)}</b>" for name, text in words.figures(review).items()
    )
    rows = [words.move_row(number, move) for number, move in enumerate(review.moves, 1) if move.is_risky]
    table = _row("th", words.MOVE_COLUMNS) + "".join(_row("td", row) for row in rows)
    parts = [
        f"<p><b>{escape(words.caption(review))}</b><br>{figures}</p>",
        *(
            f"<p>{escape(text)}</p>"
            for text in (review.summary, *(notice.text for notice in review.warnings))
        ),
        _chart(review),
        board_html(review.board_before(len(review.moves)), review.topology, "As the game ended"),
        f"<table>{table}</table><p><small>{escape(words.MOVE_KEY)}</small></p>" if rows else "",
    ]
    return f"<div>{''.join(parts)}</div>"


def _row(tag: str, texts: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts) + "</tr>"


def _chart(review: Review) -> str:
    """The chance of a win before each move, with a dot on each mistake."""
    chances = {
        index: move.win_chance for index, move in enumerate(review.moves) if move.win_chance is not None
    }
    if not chances:
        return ""
    if review.result != "unfinished":
        chances[len(review.moves)] = float(review.result == "won")
    points = {
        index: (round(_MARGIN + _WIDTH * index / len(review.moves), 1), round(24 + _HEIGHT * (1 - chance), 1))
        for index, chance in chances.items()
    }
    dots = "".join(
        f'<circle cx="{points[index][0]}" cy="{points[index][1]}" r="4" fill="{_RED}"/>'
        for index, move in enumerate(review.moves)
        if move.mistake and index in points
    )
    line = " ".join(f"{x},{y}" for x, y in points.values())
    return (
        f'<div><svg width="{_WIDTH + _MARGIN + 8}" height="{_HEIGHT + 32}" font-size="11"'
        ' fill="currentColor">'
        f'<text x="{_MARGIN}" y="12">Chance of a win before each move; dots are mistakes</text>'
        f'<text y="28">100%</text><text y="{_HEIGHT + 28}">0%</text>'
        f'<rect x="{_MARGIN}" y="24" width="{_WIDTH}" height="{_HEIGHT}" fill="none" stroke="#8886"/>'
        f'<polyline points="{line}" fill="none" stroke="#37d" stroke-width="2"/>{dots}</svg></div>'
    )
