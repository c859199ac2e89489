"""Where the cells lie in a picture."""

from dataclasses import dataclass, replace
from typing import Self

from sapper.cell import Cell
from sapper.options import Side
from sapper.runtime.arrays import Mask

SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")
LEVEL = SIDES[:2]

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Lattice:
    """`rows` by `cols` cells from the pixel (`x`, `y`). At a fractional zoom no measure is whole."""

    x: float
    y: float
    cell_width: float
    cell_height: float
    rows: int
    cols: int

    @property
    def box(self) -> Box:
        return self.x, self.y, self.x + self.cols * self.cell_width, self.y + self.rows * self.cell_height

    def centre(self, cell: Cell) -> tuple[float, float]:
        return self.x + (cell.col + 0.5) * self.cell_width, self.y + (cell.row + 0.5) * self.cell_height

    def overlaps(self, other: "Lattice") -> bool:
        (left, top, right, bottom), (x0, y0, x1, y1) = self.box, other.box
        return left < x1 and x0 < right and top < y1 and y0 < bottom

    def part(self, row: int, col: int, rows: int, cols: int) -> Self:
        """The block of cells that starts at (`row`, `col`). It may reach past this one."""
        x, y = self.x + col * self.cell_width, self.y + row * self.cell_height
        return replace(self, x=x, y=y, rows=rows, cols=cols)

    def extended(self, side: Side, lines: int) -> Self:
        top, bottom, left, right = (lines * (side == each) for each in SIDES)
        return self.part(-top, -left, self.rows + top + bottom, self.cols + left + right)

    def rim(self, side: Side) -> Self:
        """The outermost row or column on this side."""
        if side in LEVEL:
            return self.part(0 if side == "top" else self.rows - 1, 0, 1, self.cols)
        return self.part(0, 0 if side == "left" else self.cols - 1, self.rows, 1)

    def beyond(self, side: Side, near: float, far: float) -> Self:
        """The part of the next row or column that lies between `near` and `far` cells from this side."""
        line = self.extended(side, 1).rim(side)
        start = 1 - far if side in ("top", "left") else near
        if side in LEVEL:
            return replace(
                line, y=line.y + start * self.cell_height, cell_height=(far - near) * self.cell_height
            )
        return replace(line, x=line.x + start * self.cell_width, cell_width=(far - near) * self.cell_width)

    def shifted(self, across: float, down: float) -> Self:
        return replace(self, x=self.x + across, y=self.y + down)

    def scaled(self, factor: float) -> "Lattice":
        x, y, width, height = (factor * v for v in (self.x, self.y, self.cell_width, self.cell_height))
        return Lattice(x, y, width, height, self.rows, self.cols)


def rims(cells: Mask) -> tuple[Mask, ...]:
    """The outermost rows and columns, in the order of SIDES."""
    return cells[0], cells[-1], cells[:, 0], cells[:, -1]
