"""The lines between cells: fitting a lattice to them, and following them to the board's ends."""

import math

import numpy as np

from sapper.runtime.arrays import Floats
from sapper_app.vision.lattice import Lattice
from sapper_app.vision.network import Pixels, Reals

FAINTEST = 2.5  # grey levels; the squares of Google's board differ by 6
LEAST_SHOWN = 0.8  # of a cell at the picture's edge


def fitted(grey: Pixels, rough: Lattice, slack: float, shift: float) -> Lattice:
    """The lattice on the lines near it: resized by the fraction `slack` at most, moved by `shift` cells."""
    left, top, right, bottom = rough.box
    reach = rough.cell_width / 4
    x0, y0 = max(0, int(left - reach)), max(0, int(top - reach))
    area = grey[y0 : int(bottom + reach), x0 : int(right + reach)].astype(np.int16)
    x, width = _fit_axis(area, left - x0, rough.cell_width, rough.cols, slack, shift)
    y, height = _fit_axis(area.T, top - y0, rough.cell_height, rough.rows, slack, shift)
    return Lattice(x0 + x, y0 + y, width, height, rough.rows, rough.cols)


def _fit_axis(
    area: np.ndarray, start: float, spacing: float, count: int, slack: float, shift: float
) -> tuple[float, float]:
    profile = _line_strength(area, round(spacing))
    # The frame is bolder than the lines and lies to one side of them.
    middle = start + count * spacing / 2
    places = np.arange(1, len(profile) + 1) - middle
    if count > 5:
        inside = np.abs(places) < (count - 1) * spacing / 2
        profile, places = profile[inside], places[inside]
    profile = (profile - profile.mean()).astype(np.float32)
    spacings = spacing * (1 + np.linspace(-slack, slack, 61))
    angles = (2 * np.pi * places / spacings[:, None]).astype(np.float32)
    turns = np.cos(angles) - 1j * np.sin(angles)  # in single precision, several times faster than `exp`
    twice = turns * turns  # a complex power is many times slower than a product
    harmonics = np.array([wave @ profile for wave in (turns, twice, twice * turns, twice * twice)])
    best = (np.abs(harmonics) ** 2).sum(axis=0).argmax()
    spacing = float(spacings[best])
    # Damping the higher harmonics merges the edges of a bevel or a gap into one peak at its middle.
    phases = np.arange(100) / 100
    waves = np.exp(2j * np.pi * np.outer(phases, (1, 2, 3, 4)))
    strengths = (waves @ (harmonics[:, best] * (1, 0.5, 0.1, 0))).real
    moves = np.abs((phases + count / 2 + 0.5) % 1 - 0.5)
    phase = phases[np.where(moves <= shift, strengths, -np.inf).argmax()]
    return float(middle + (phase + round(-count / 2 - phase)) * spacing), spacing


def _line_strength(area: np.ndarray, length: int) -> Floats:
    """For each gap between columns of pixels, how much of an upright line a cell long there is along it."""
    pairs = area[1:] + area[:-1]  # so that dithering cancels out
    length = max(1, min(length, len(pairs)))
    stretches = pairs[: len(pairs) // length * length].reshape(-1, length, pairs.shape[1])
    steps = np.abs(np.diff(stretches[:: 1 + len(stretches) // 24, :: 1 + length // 24], axis=2))
    # A line runs the whole length of a cell and a digit's stroke does not, so a low quantile drops digits.
    steady = np.sort(steps, axis=1)[:, round(0.22 * steps.shape[1])]
    return np.asarray(np.sqrt(steady).mean(axis=0) + 0.05 * np.sqrt(steps.mean(axis=(0, 1))))


def within(lattice: Lattice, width: int, height: int) -> Lattice:
    """Without the rows and columns of which the picture shows too little."""
    spare = 1 - LEAST_SHOWN
    col = max(0, math.ceil(-lattice.x / lattice.cell_width - spare))
    row = max(0, math.ceil(-lattice.y / lattice.cell_height - spare))
    cols = min(lattice.cols, math.floor((width - lattice.x) / lattice.cell_width + spare)) - col
    rows = min(lattice.rows, math.floor((height - lattice.y) / lattice.cell_height + spare)) - row
    return lattice.part(row, col, max(0, rows), max(0, cols))


def dividers(grey: Pixels, line: Lattice, upright: bool) -> Reals:
    """How many grey levels mark each line between the cells of one row (if `upright`) or one column."""
    xs = line.x + line.cell_width * np.arange(line.cols + 1)
    ys = line.y + line.cell_height * np.arange(line.rows + 1)
    return _steps(grey, xs, ys) if upright else _steps(grey.T, ys, xs)


def _steps(grey: Pixels, xs: Floats, ys: Floats) -> Reals:
    reach = max(2, round(0.16 * (xs[1] - xs[0])))
    columns = np.rint(xs[1:-1, None] + np.arange(-reach - 1, reach + 1)).astype(int)
    rows = (ys[0] + (ys[1] - ys[0]) * np.linspace(0.15, 0.8, 9)).astype(int)
    rows = np.stack([rows, rows + 1], axis=1).ravel()
    samples = grey[rows.clip(0, grey.shape[0] - 1)[:, None, None], columns.clip(0, grey.shape[1] - 1)]
    thirds = samples.reshape(3, 6, *columns.shape).mean(axis=1, dtype=np.float32)
    steps = thirds[..., 2:] - thirds[..., :-2]
    # A line is the same step all along; texture and the frame's corners are not.
    steady: Reals = np.maximum(steps.min(axis=0), -steps.max(axis=0)).max(axis=1, initial=0)
    return steady
