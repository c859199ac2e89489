"""Where the caption, the axes, the cells and the legend go."""

from collections import defaultdict

from sapper.result import Analysis
from sapper_app.faces import Colour, Face, caption, faces, heat
from sapper_app.heatmap.shapes import Picture, Shape, Stamp, Text, box, tile_of

_LEFT, _TOP, _RIGHT = 44, 66, 20
_LEGEND_WIDTH, _LEGEND_HEIGHT = 460, 96
_GREY: Colour = (96, 105, 118)
_KEYS = {
    "safe": Face("safe", "."),
    "mine": Face("mine", "."),
    "flagged mine": Face("mine", "F"),
    "advised move": Face("unproven", ".", advised=True),
}


def lay_out(result: Analysis) -> Picture:
    side = max(16, min(40, 2400 // max(result.width, result.height)))
    places = defaultdict(list)
    for row, line in enumerate(faces(result)):
        for col, face in enumerate(line):
            places[face].append((_LEFT + col * side, _TOP + row * side))
    estimated = result.method == "sample"
    stamps = [Stamp(tile_of(face, estimated), side, corners) for face, corners in places.items()]
    bottom = _TOP + result.height * side
    keys, names = _keys(bottom + 60)
    title = Text(_LEFT, 24, caption(result), 17, centred=False)
    return Picture(
        _LEFT + max(result.width * side, _LEGEND_WIDTH) + _RIGHT,
        bottom + _LEGEND_HEIGHT,
        title.text,
        [title, *_axes(result, side), *_scale(bottom + 18, estimated), *names],
        stamps + keys,
    )


def _axes(result: Analysis, side: int) -> list[Shape]:
    every = 1 if side >= 24 else 5
    cols = [(_LEFT + (col + 0.5) * side, _TOP - 11, col) for col in range(0, result.width, every)]
    rows = [(_LEFT - 15, _TOP + (row + 0.5) * side, row) for row in range(0, result.height, every)]
    return [Text(x, y, str(number), 12, _GREY) for x, y, number in cols + rows]


def _scale(top: int, estimated: bool) -> list[Shape]:
    right = _LEFT + 200
    frame = box(_LEFT - 1, top - 1, right + 1, top + 15, _GREY)
    bands = [box(_LEFT + 4 * step, top, right, top + 14, heat(step / 49)) for step in range(50)]
    ticks = [Text(_LEFT + 2 * percent, top + 27, f"{percent}%", 12, _GREY) for percent in (0, 50, 100)]
    name = "% chance of a mine" + " (~ is an estimate)" * estimated
    return [frame, *bands, *ticks, Text(right + 14, top + 7, name, 13, centred=False)]


def _keys(top: int) -> tuple[list[Stamp], list[Shape]]:
    stamps: list[Stamp] = []
    names: list[Shape] = []
    left = _LEFT
    for name, face in _KEYS.items():
        stamps.append(Stamp(tile_of(face, False), 22, [(left, top)]))
        names.append(Text(left + 28, top + 11, name, 13, centred=False))
        left += 48 + 7 * len(name)
    return stamps, names
