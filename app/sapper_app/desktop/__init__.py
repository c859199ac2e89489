"""Playing a game on the desktop with the mouse. It sees the screen through the readings of `vision`."""

from sapper_app.desktop.devices import DesktopError, MouseMovedError
from sapper_app.desktop.game import DesktopGame

__all__ = ["DesktopError", "DesktopGame", "MouseMovedError"]
