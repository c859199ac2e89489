"""The public names of `vision` (picture to board) and `desktop` (mouse and screen).

They are imported when first used, since reading a text file needs neither Pillow nor a display.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sapper_app.desktop import DesktopError, DesktopGame, MouseMovedError
    from sapper_app.vision import Recognition, recognize

__all__ = ["DesktopError", "DesktopGame", "MouseMovedError", "Recognition", "recognize"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    package = "vision" if name in ("Recognition", "recognize") else "desktop"
    return getattr(import_module(f"sapper_app.{package}"), name)
