"""Counting layouts without listing them."""

from sapper.count.chances import quick_count
from sapper.count.exact import count_layouts
from sapper.count.graph import FITS, NO_LAYOUT, TOO_WIDE
from sapper.count.sweep import Sweep, TooWideError

__all__ = ["FITS", "NO_LAYOUT", "TOO_WIDE", "Sweep", "TooWideError", "count_layouts", "quick_count"]
