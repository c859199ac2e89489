"""Tiles, the pictures of single cells, and the small network that tells what each shows.

scripts/tiles/train.py makes the weights, from tiles that it draws itself.
"""

import math
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

from sapper_app.vision.lattice import Lattice

Pixels = NDArray[np.uint8]
Reals = NDArray[np.float32]

# What a tile can show: the numbers 0 to 8, then these. A crossed-out flag or mine is a FLAG.
COVERED, FLAG, QUESTION, MINE, OTHER = range(9, 14)
KINDS = 14

CELL = 20
MARGIN = 2  # a tile shows a little of its neighbours, so that the lines around it are whole
TILE = CELL + 2 * MARGIN
STRIDES = (2, 2, 1)
BATCH = 256


def cut(picture: Image.Image, lattice: Lattice) -> Pixels:
    """A tile for each cell: rows by columns by TILE by TILE by RGB. Past the picture's edge is black."""
    left, top, right, bottom = lattice.box
    across, down = lattice.cell_width * MARGIN / CELL, lattice.cell_height * MARGIN / CELL
    x, y = math.floor(left - across), math.floor(top - down)
    crop = picture.crop((x, y, math.ceil(right + across) + 1, math.ceil(bottom + down) + 1))
    size = (lattice.cols * CELL + 2 * MARGIN, lattice.rows * CELL + 2 * MARGIN)
    box = (left - across - x, top - down - y, right + across - x, bottom + down - y)
    sheet = np.asarray(crop.resize(size, Image.Resampling.BILINEAR, box))
    return sliding_window_view(sheet, (TILE, TILE, 3))[::CELL, ::CELL, 0]


def normalised(tiles: Pixels) -> tuple[Reals, Reals]:
    """A batch of tiles as shapes, free of tint and contrast, and apart from them their mean colours."""
    count = len(tiles)
    shapes = tiles.reshape(count, -1, 3).astype(np.float32)
    colours = np.full(TILE * TILE, 1 / TILE**2, np.float32) @ shapes
    flat = shapes.reshape(count, -1) - np.tile(colours, TILE * TILE)
    flat /= np.sqrt(np.einsum("ij,ij->i", flat, flat) / flat.shape[1])[:, None] + 8
    grey = colours.mean(axis=1, keepdims=True)
    return flat.reshape(tiles.shape), (colours - grey) / np.float32(12) + (grey - 160) / np.float32(24)


def classify(tiles: Pixels) -> Reals:
    """For each tile, the chance of each of the KINDS."""
    # Most tiles of a lossless picture are copies of one another.
    places: dict[bytes, int] = {}
    order = [places.setdefault(tile.tobytes(), len(places)) for tile in tiles.reshape(-1, TILE, TILE, 3)]
    distinct = np.frombuffer(b"".join(places), np.uint8).reshape(-1, TILE, TILE, 3)
    chances = np.concatenate([_network(distinct[i : i + BATCH]) for i in range(0, len(distinct), BATCH)])
    return chances[order].reshape(*tiles.shape[:-3], KINDS)


def _network(tiles: Pixels) -> Reals:
    weights = _weights()
    values, colours = normalised(tiles)
    for layer, stride in enumerate(STRIDES):
        kernel = weights[f"kernel{layer}"]
        windows = sliding_window_view(values, kernel.shape[:3], (1, 2, 3))[:, ::stride, ::stride, 0]
        values = np.maximum(np.tensordot(windows, kernel, 3) + weights[f"bias{layer}"], 0)
    values = np.concatenate([values.reshape(len(tiles), -1), colours], axis=1)
    values = np.maximum(values @ weights["dense"] + weights["dense_bias"], 0)
    scores = values @ weights["out"] + weights["out_bias"]
    odds: Reals = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


@cache
def _weights() -> dict[str, Reals]:
    with files("sapper_app.vision").joinpath("tiles.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}
