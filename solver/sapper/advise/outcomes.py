"""Counts what a cell's number would reveal, exactly."""

import math
from typing import NamedTuple

import numpy as np

from sapper.advise.subgame import opened
from sapper.count import FITS, NO_LAYOUT, Sweep, TooWideError, quick_count
from sapper.runtime.arrays import Floats
from sapper.runtime.deadline import Deadline
from sapper.runtime.table import list_at
from sapper.system.propagate import reduced
from sapper.system.system import NoLayoutError, System


class Outcomes(NamedTuple):
    progress: float  # if the cell is safe, the chance that its number proves a cell safe that was not
    dead: bool  # whether it shows the same number whenever it is safe


def count(system: System, deadline: Deadline) -> tuple[Floats, float] | None:
    """The chances and the log of the number of layouts, or None if there are none. Raises TooWideError."""
    chances = np.empty(len(system.value))
    outcome, log_layouts = quick_count(system, chances)
    if outcome in (FITS, NO_LAYOUT):
        return (chances, log_layouts) if outcome == FITS else None
    try:
        return Sweep.of(reduced(system), deadline).chances(deadline)
    except NoLayoutError:
        return None


def outcomes_of(system: System, chances: Floats, cell: int, deadline: Deadline) -> Outcomes | None:
    """For a cell of a subgame that has these chances. None for a mine, or if time runs out."""
    unproven = chances > 0
    unproven[cell] = False
    logs, proves = [], []
    try:
        for number in range(len(list_at(system.scopes, cell)) + 1):
            if deadline.expired:
                return None
            if counted := count(opened(system, cell, number), deadline):
                logs.append(counted[1])
                proves.append(bool((counted[0][unproven] == 0).any()))
    except TooWideError:
        return None
    if not logs:
        return None
    shares = [math.exp(log - max(logs)) for log in logs]
    progress = sum(share for share, proof in zip(shares, proves, strict=True) if proof) / sum(shares)
    return Outcomes(progress, len(logs) == 1)
