"""A private X display with a real game on it, for tests and benchmarks."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from PIL import ImageGrab

from sapper import NoBoardFoundError
from sapper_app.screen import recognize
from tests.live import wait_until

SGT_MINES = shutil.which("sgt-mines", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


@contextmanager
def running(line, **settings):
    with subprocess.Popen(line, stderr=subprocess.DEVNULL, **settings) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_display():
    """Yields the display's name, such as `:1`."""
    line = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with running(line, stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"


def shown(display):
    """The board's cells in one string; empty if it cannot be read, as in the flash that ends a game."""
    try:
        return "".join(recognize(ImageGrab.grab(xdisplay=display)).board)
    except NoBoardFoundError:
        return ""


@contextmanager
def sgt_mines(display, game, **variables):
    """Simon Tatham's Mines, once it has drawn its board."""
    variables |= {"DISPLAY": display, "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
    with running([SGT_MINES, game], env=os.environ | variables) as process:
        wait_until(lambda: shown(display), 30)
        yield process
