"""A Minesweeper game on the desktop, seen through its pixels and played with the mouse."""

import math
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

import numpy as np
from PIL import ImageChops

from sapper.cell import Cell
from sapper.deadline import Deadline
from sapper.errors import InvalidRequestError, NoBoardFoundError
from sapper.result import Action
from sapper_app.screen.counter import find_face
from sapper_app.screen.desktop import Button, Desktop, DesktopError, Region
from sapper_app.screen.locate import Sighting
from sapper_app.screen.recognition import Recognition, interpret, recognize
from sapper_app.screen.tiles import OTHER, classify, cut

POLL = 0.008  # seconds between looks at the screen
STILL = 0.03  # a picture that has not changed for this long has settled: two frames at 60 Hz
PATIENCE = 1.5  # for a click to show, or an animation to end


class DesktopGame:
    """The game that is on the screen, or inside `region`: left, top, width and height.

    Raises NoBoardFoundError if there is none or it disappears, and MouseMovedError, before any further
    click, if someone else moves the mouse.
    """

    def __init__(self, region: tuple[int, int, int, int] | None = None) -> None:
        self._desktop = Desktop()
        self._region = self._desktop.bounds.within(Region(*region)) if region else self._desktop.bounds
        try:
            if not self._region.width * self._region.height:
                raise InvalidRequestError("The region is empty, or off the screen.")
            self.find()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._desktop.close()

    @property
    def width(self) -> int:
        return self._on_screen.cols

    @property
    def height(self) -> int:
        return self._on_screen.rows

    def find(self) -> None:
        """Look for the board again, after its window has been moved or resized."""
        picture = self._desktop.grab(self._region)
        scale = picture.width / self._region.width
        found = recognize(picture).grid.scaled(1 / scale)
        self._on_screen = found.shifted(self._region.left, self._region.top)
        # Only the board is watched from now on, with its frame and the counter above it.
        left, top, right, bottom = self._on_screen.part(-5, -1, found.rows + 6, found.cols + 2).box
        self._area = Region(*map(math.floor, (left, top, right - left, bottom - top))).within(self._region)
        self._frame = self._desktop.grab(self._area)
        self._scale = self._frame.width / self._area.width
        self._in_frame = self._on_screen.shifted(-self._area.left, -self._area.top).scaled(self._scale)
        self._awaited: list[Cell] = []
        self._seen: Recognition | None = None

    def read(self) -> Recognition:
        """The board, once the clicks made so far have shown and the picture has settled."""
        patience = Deadline(PATIENCE)
        while self._awaited and not patience.expired:
            self._pause()
            self._awaited = [cell for cell in self._awaited if self._unchanged(cell)]
        self._awaited = []
        patience = Deadline(PATIENCE)
        while True:
            self._settle(patience)
            try:
                self._seen = self._seen or self._interpret()
            except NoBoardFoundError:
                if patience.expired:  # until then it may be the flash that ends a game
                    raise NoBoardFoundError("The board has disappeared, moved or been covered.") from None
            # A button that is still down, or a cell that is fading in, is read as uncertain.
            if self._seen and (patience.expired or not self._seen.uncertain_cells):
                return self._seen

    def read_cell(self, row: int, col: int) -> str | None:
        """One cell's symbol, or None if it cannot be read for certain."""
        cell, seen = self._cell(row, col), self.read()
        return None if cell in seen.uncertain_cells else seen.board[row][col]

    def open(self, row: int, col: int) -> None:
        self._checked_click(self._cell(row, col), "left", ".")

    def flag(self, row: int, col: int) -> None:
        """Set a flag, or take one away: a right click."""
        self._checked_click(self._cell(row, col), "right", ".F")

    def chord(self, row: int, col: int) -> None:
        """Open the unflagged neighbours of a number that has all its flags: a middle click."""
        board = self.read().board
        self._click(self._cell(row, col), "middle")
        near = [Cell(row + down, col + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]
        inside = [cell for cell in near if 0 <= cell.row < self.height and 0 <= cell.col < self.width]
        self._awaited += [cell for cell in inside if board[cell.row][cell.col] == "."]

    def act(self, actions: Iterable[Action]) -> list[Action]:
        """Do the actions of an analysis of the last reading, and return those that were done.

        A cell that has changed since is left alone: an opening has reached it, or something covers it.
        """
        done = []
        for action in actions:
            cell = self._cell(action.row, action.col)
            if self._unchanged(cell):
                self._click(cell, "left" if action.action == "open" else "right")
                self._awaited.append(cell)
                done.append(action)
        return done

    def restart(self, key: str | None = None) -> None:
        """Start a new game with `key`, such as `ctrl+n`; by default with the face above the board, or F2."""
        face = None if key else find_face(self._desktop.grab(self._area), self._in_frame)
        if face:
            x, y = (pixels / self._scale for pixels in face)
            self._desktop.click(self._area.left + x, self._area.top + y, "left")
        else:
            self._desktop.press(key or "f2")
        patience = Deadline(3 * PATIENCE)
        while not patience.expired:
            try:
                self._pause()
                self.find()  # a game may lay its window out anew
                if set("".join(self.read().board)) == {"."}:
                    return
            except NoBoardFoundError:
                continue
        raise DesktopError("No new game appeared. Name the key that starts one, such as n or ctrl+n.")

    def _cell(self, row: int, col: int) -> Cell:
        if not (0 <= row < self.height and 0 <= col < self.width):
            raise InvalidRequestError(
                f"Row {row}, column {col} is not on the {self.width}x{self.height} board."
            )
        return Cell(row, col)

    def _checked_click(self, cell: Cell, button: Button, changing: str) -> None:
        """Click only where the board still is. The click will show if the cell is one of `changing`."""
        fresh = self._seen if cell not in self._awaited and self._unchanged(cell) else None
        symbol = (fresh or self.read()).board[cell.row][cell.col]
        self._click(cell, button)
        if symbol in changing:
            self._awaited.append(cell)

    def _click(self, cell: Cell, button: Button) -> None:
        self._desktop.click(*self._on_screen.centre(cell), button)

    def _pause(self) -> None:
        self._desktop.check_mouse()
        time.sleep(POLL)

    def _unchanged(self, cell: Cell) -> bool:
        """Whether the cell on the screen is as it was at the last reading."""
        left, top, right, bottom = map(round, self._on_screen.part(*cell, 1, 1).box)
        region = Region(left + 1, top + 1, right - left - 2, bottom - top - 2).within(self._area)
        now = self._desktop.grab(region)
        x, y = (
            round((region.left - self._area.left) * self._scale),
            round((region.top - self._area.top) * self._scale),
        )
        then = self._frame.crop((x, y, x + now.width, y + now.height))
        return bool(np.asarray(ImageChops.difference(now, then)).mean() < 1.5)

    def _settle(self, patience: Deadline) -> None:
        still = Deadline(STILL)
        while True:
            frame = self._desktop.grab(self._area)
            # The clock beside the board never settles.
            if ImageChops.difference(frame, self._frame).crop(self._in_frame.box).getbbox():
                self._frame, self._seen, still = frame, None, Deadline(STILL)
            if still.expired or patience.expired:
                self._frame = frame
                return
            self._pause()

    def _interpret(self) -> Recognition:
        chances = classify(cut(self._frame, self._in_frame))
        if chances[..., OTHER].mean() > 0.1:
            raise NoBoardFoundError("Something covers the board.")
        seen = interpret(self._frame, Sighting(self._in_frame, chances), Deadline(10))
        return replace(seen, grid=self._on_screen)
