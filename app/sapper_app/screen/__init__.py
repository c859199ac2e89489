"""Reading boards from screenshots, and playing a game on the desktop.

The names are imported when first used, since reading a text file needs neither Pillow nor a display.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sapper_app.screen.desktop import DesktopError, MouseMovedError
    from sapper_app.screen.game import DesktopGame
    from sapper_app.screen.recognition import Recognition, recognize

__all__ = ["DesktopError", "DesktopGame", "MouseMovedError", "Recognition", "recognize"]

_MODULES = dict(zip(__all__, ("desktop", "game", "desktop", "recognition", "recognition"), strict=True))


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
