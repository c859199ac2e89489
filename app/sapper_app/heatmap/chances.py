"""Makes the heat map proper: white where a mine is impossible, red where it is certain."""

from collections import defaultdict

from sapper.result import Analysis
from sapper_app.faces import Face, caption, faces
from sapper_app.heatmap.layout import Figure
from sapper_app.heatmap.shapes import tile_of

_KEYS = {
    "safe": Face("safe", "."),
    "mine": Face("mine", "."),
    "flagged mine": Face("mine", "F"),
    "advised move": Face("unproven", ".", 0, advised=True),
}


def chances_figure(result: Analysis) -> Figure:
    cells, estimated = defaultdict(list), result.method == "sample"
    for row, line in enumerate(faces(result)):
        for col, face in enumerate(line):
            cells[face].append((row, col))
    keys = {name: tile_of(face)[: 2 if face.advised else None] for name, face in _KEYS.items()}
    if any(face.kind == "unproven" and face.percent is None for face in cells):
        keys["unknown: may be a mine"] = tile_of(Face("unproven", "."))
    return Figure(
        title=caption(result),
        rows=range(result.height),
        cols=range(result.width),
        tiles=[(tile_of(face, estimated), places) for face, places in cells.items()],
        keys=keys,
        scale="% chance of a mine" + " (~ is an estimate)" * estimated if result.method else None,
    )
