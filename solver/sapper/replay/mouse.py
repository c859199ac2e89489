"""Turning presses and releases into moves, and counting clicks, as the ranking sites' games do."""

from sapper.cell import Cell
from sapper.game.game import Game
from sapper.replay.recording import Event, Kind, Recording


class Mouse:
    """Plays a recording's events on a game.

    A left click opens at its release, and a right click flags at its press. With both buttons down, the
    first release chords, and the second does nothing. So a flag's press can be the half of a chord too,
    which players call the one-and-a-half click.
    """

    def __init__(self, game: Game, recording: Recording) -> None:
        self.clicks = 0
        self._game = game
        self._marks_on, self._left_chords = recording.question_marks, recording.left_chords
        self._left = self._right = self._middle = self._shift = False
        self._left_spent = False  # the button is still down from a chord
        self._right_idle = False  # its press changed nothing, so it is no click if a chord follows
        self._opened: set[Cell] = set()
        self._flags: set[Cell] = set()
        self._question_marks: set[Cell] = set()

    def play(self, event: Event) -> None:
        match self._resolved(event.kind):
            case "lc" | "sc" as kind:
                self._left, self._left_spent, self._shift = True, False, kind == "sc"
            case "lr":
                self._release_left(event)
            case "rc":
                self._press_right(event)
            case "rr":
                self._release_right(event)
            case "mc":
                self._middle = True
            case "mr":
                self._middle = False
                self._chord(event)
            case "pf":
                self.clicks += 1
                self._mark(event)
            case "mt":
                self._marks_on = not self._marks_on
        if not self._opened and not self._flags:
            self.clicks = 0  # the game has not begun

    def _resolved(self, kind: Kind) -> Kind:
        """The press or release that is meant by an event that does not say which it is."""
        match kind:
            case "cc":
                return "rc" if self._left else "lc"
            case "l":
                return "lr" if self._left else "lc"
            case "r":
                return "rr" if self._right else "rc"
            case "m":
                return "mr" if self._middle else "mc"
        return kind

    def _release_left(self, event: Event) -> None:
        # Viennasweeper records from the first release on, so that one needs no press.
        pressed, self._left = self._left or not (self._opened or self._right), False
        if not pressed:
            return
        if self._right or self._shift:
            self._chord(event)
        elif self._left_spent:
            pass
        elif self._left_chords and event.cell in self._opened:
            self._chord(event)
        else:
            self.clicks += 1
            if event.cell:
                self._opened.update(self._game.open(*event.cell, event.time))
        self._left_spent = self._shift = False

    def _press_right(self, event: Event) -> None:
        if not self._left and not self._right:
            self.clicks += 1
            self._right_idle = not self._mark(event)
        self._right = True

    def _release_right(self, event: Event) -> None:
        if self._left and self._right:
            self._chord(event)
            self._left_spent, self._shift = True, False
        self._right = self._right_idle = False

    def _chord(self, event: Event) -> None:
        if self._right_idle and event.kind not in ("mr", "m"):
            self.clicks, self._right_idle = self.clicks - 1, False
        if event.cell:
            self.clicks += 1
            self._opened.update(self._game.chord(*event.cell, event.time))

    def _mark(self, event: Event) -> bool:
        """Take a hidden cell on to its next mark, and say whether there was one to mark."""
        cell = event.cell
        if cell is None or cell in self._opened:
            return False
        if cell in self._question_marks:
            self._question_marks.remove(cell)
        elif cell in self._flags:
            self._flags.remove(cell)
            self._game.unflag(*cell, event.time)
            if self._marks_on:
                self._question_marks.add(cell)
        else:
            self._flags.add(cell)
            self._game.flag(*cell, event.time)
        return True
