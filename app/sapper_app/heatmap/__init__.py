"""An analysis as a picture: white where a mine is impossible, red where it is certain."""

from typing import Literal

from sapper.result import Analysis
from sapper_app.heatmap.layout import lay_out
from sapper_app.heatmap.svg import to_svg

Format = Literal["png", "svg"]


def draw(result: Analysis, format: Format) -> bytes:
    picture = lay_out(result)
    if format == "svg":
        return to_svg(picture)
    from sapper_app.heatmap.png import to_png  # Pillow is slow to import

    return to_png(picture)
