"""Small boards in random skins and surroundings, spoilt as screenshots are and cut into labelled tiles."""

import io
from dataclasses import replace
from random import choice, choices, randint, random, uniform

import glyphs
import numpy as np
from PIL import Image, ImageDraw
from skins import BLACK, SIDE, WHITE, Artist, any_colour, any_skin, grey, legible, shade

from sapper_app.vision.lattice import Lattice
from sapper_app.vision.tiles import COVERED, FLAG, OTHER, QUESTION, TILE, cut

ROWS, COLS = 4, 5
BORDER = SIDE + SIDE // 4
BOX = (BORDER, BORDER, BORDER + COLS * SIDE, BORDER + ROWS * SIDE)
SHARES = (3, 1.5, 1.2, 1.2, 1, 1.1, 1.1, 1, 1.1, 2.5, 2.2, 0.6, 1.5)
LETTERS = "ACDEFHKMNRUVWXYacdehkmnruvwxy9%&#=+"


def labelled_tiles():
    skin = any_skin()
    shares = [
        share * (choice((1, 1, 1, 6)) if kind in (0, COVERED) else 1) for kind, share in enumerate(SHARES)
    ]
    kinds = np.array(choices(range(OTHER), shares, k=ROWS * COLS)).reshape(ROWS, COLS)
    picture = _surroundings(skin)
    _draw_board(picture, skin, kinds)
    if random() < 0.4:
        _obscure(picture, kinds)
    picture, scale = _spoilt(picture)
    x, y = (BORDER + SIDE * uniform(-0.07, 0.07) for _ in "xy")
    lattice = Lattice(x, y, SIDE, SIDE, ROWS, COLS).scaled(scale)
    tiles = cut(picture, lattice.part(-1, -1, ROWS + 2, COLS + 2))
    ring = np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]])
    others = [ring[choices(range(len(ring)), k=3)]]
    if not skin.outline:  # on a chequered board a misplaced tile is too like a true one
        others.append(cut(picture, _misplaced(lattice))[0])
    batch = np.concatenate([tiles[1:-1, 1:-1].reshape(-1, TILE, TILE, 3), *others])
    return batch, np.concatenate([kinds.ravel(), np.full(len(batch) - kinds.size, OTHER)])


def _surroundings(skin):
    colour = choice((skin.frame, skin.frame, skin.frame, WHITE, BLACK, any_colour()))
    picture = Image.new("RGB", (BOX[2] + BORDER, BOX[3] + BORDER), colour)
    draw = ImageDraw.Draw(picture)
    for _ in range(choice((0, 0, 4, 10))):
        x, y = randint(-20, picture.width), choice((randint(-10, 20), randint(BOX[3], picture.height)))
        if random() < 0.4:
            draw.rectangle((x, y, x + randint(2, 90), y + randint(2, 50)), any_colour(), grey(0, 255))
        else:
            text = "".join(choices(LETTERS + "12345678 ", k=8))
            font = glyphs.font(choice(glyphs.fonts()), choice((14, 22)))
            draw.text((x, y), text, legible(grey(0, 255), colour), font)
    reach = 0
    for _ in range(randint(0, 4)):
        width = randint(1, 12)
        reach += width
        box = (BOX[0] - reach, BOX[1] - reach, BOX[2] + reach - 1, BOX[3] + reach - 1)
        draw.rectangle(box, outline=shade(skin.frame, choice((0, -64, 64, uniform(-150, 90)))), width=width)
    return picture


def _draw_board(picture, skin, kinds):
    artist = Artist(skin)
    for (row, col), kind in np.ndenumerate(kinds):
        picture.paste(artist.cell(kind, (row + col) % 2), (BORDER + col * SIDE, BORDER + row * SIDE))
    if skin.outline:
        covered, width = np.isin(kinds, (COVERED, FLAG, QUESTION)), randint(1, 3)
        for row, col in np.argwhere(covered[:, 1:] != covered[:, :-1]).tolist():
            x, y = BORDER + (col + 1) * SIDE - width * covered[row, col + 1].item(), BORDER + row * SIDE
            picture.paste(skin.outline, (x, y, x + width, y + SIDE))
        for row, col in np.argwhere(covered[1:] != covered[:-1]).tolist():
            x, y = BORDER + col * SIDE, BORDER + (row + 1) * SIDE - width * covered[row + 1, col].item()
            picture.paste(skin.outline, (x, y, x + SIDE, y + width))


def _obscure(picture, kinds):
    """Put something that no game draws over one cell: a letter, a patch or a mouse pointer."""
    row, col = randint(0, ROWS - 1), randint(0, COLS - 1)
    x, y = BORDER + col * SIDE, BORDER + row * SIDE
    draw, what = ImageDraw.Draw(picture), random()
    if what < 0.35:
        ground = picture.getpixel((x + 5, y + 5))
        draw.rectangle((x + 3, y + 3, x + SIDE - 4, y + SIDE - 4), ground)
        font = glyphs.font(choice(glyphs.fonts()), 22)
        text = choice((choice(LETTERS), str(randint(10, 99))))
        draw.text((x + SIDE / 2, y + SIDE / 2), text, legible(any_colour(), ground), font, "mm")
    elif what < 0.7:
        box = (x + randint(-3, 12), y + randint(-3, 3), x + SIDE + randint(-2, 3), y + SIDE + randint(-12, 3))
        draw.rectangle(box, any_colour(), choice((BLACK, WHITE)))
    else:
        x, y = x + randint(6, 14), y + randint(2, 9)
        arrow = [(0, 0), (0, 22), (5, 17), (9, 26), (13, 24), (9, 16), (16, 16)]
        draw.polygon([(x + dx, y + dy) for dx, dy in arrow], *choice(((WHITE, BLACK), (BLACK, WHITE))), 2)
    kinds[row, col] = OTHER


def _spoilt(picture):
    side = choice((16, 16, randint(11, 16), randint(14, 22), randint(16, 32), 32))
    scale = side / SIDE
    method = choice((Image.Resampling.BOX, Image.Resampling.BILINEAR, Image.Resampling.LANCZOS))
    if side >= 16 and random() < 0.25:
        method = Image.Resampling.NEAREST
    size = (int(picture.width * scale), int(picture.height * scale))
    picture = picture.resize(
        size, method, (0, 0, min(picture.width, size[0] / scale), min(picture.height, size[1] / scale))
    )
    if random() < 0.3:
        gamma = uniform(0.7, 1.3)
        picture = picture.point([round(255 * (value / 255) ** gamma) for value in range(256)] * 3)
    if random() < 0.4:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=randint(35, 90))
        picture = Image.open(file)
    return picture, scale


def _misplaced(lattice):
    """One tile of a lattice that is out of step with the board, or twice too coarse."""
    one = lattice.part(randint(0, ROWS - 2), randint(0, COLS - 2), 1, 1)
    side = one.cell_width
    if random() < 0.4:
        return replace(one, cell_width=2 * side, cell_height=2 * side)
    shifts = choice(((1, 0), (0, 1), (1, 1)))
    x, y = (shift * side * uniform(0.33, 0.67) for shift in shifts)
    return replace(one, x=one.x + x, y=one.y + y)
