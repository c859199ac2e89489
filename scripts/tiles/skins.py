"""Random skins: what covered and open cells look like, and what is drawn on them."""

from dataclasses import dataclass
from random import choice, randbytes, randint, random, uniform

import glyphs
import numpy as np
from PIL import Image, ImageDraw

from sapper_app.vision.tiles import COVERED, FLAG, MINE, QUESTION

SIDE = 32
BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (245, 10, 10)
CLASSIC_INKS = [
    *((0, 0, 255), (0, 128, 0), (255, 0, 0), (0, 0, 128)),
    *((128, 0, 0), (0, 128, 128), BLACK, (128, 128, 128)),
]


def any_colour():
    return randint(0, 255), randint(0, 255), randint(0, 255)


def near(colour, spread):
    return tuple(min(255, max(0, value + randint(-spread, spread))) for value in colour)


def shade(colour, change):
    return tuple(min(255, max(0, round(value + change))) for value in colour)


def grey(low, high):
    return near((randint(low, high),) * 3, choice((0, 0, 4, 10)))


def brightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def legible(ink, ground, contrast=50):
    while abs(brightness(ink) - brightness(ground)) < contrast:
        ink = any_colour()
    return ink


def face(colour, line=None, gap=0, radius=0, bevel=0, light=WHITE, dark=BLACK, slope=0):
    """A cell's background. `line` shows in a gap of this width, at the top and left or all round."""
    tile = Image.new("RGB", (SIDE, SIDE), colour)
    if slope:
        ends = Image.new("RGB", (2, 2))
        ends.putdata(
            [shade(colour, slope), shade(colour, slope * uniform(0, 1)), colour, shade(colour, -slope)]
        )
        tile = ends.resize((SIDE, SIDE), Image.Resampling.BILINEAR)
    low, high = (gap + 1) // 2, SIDE - 1 - gap // 2
    draw = ImageDraw.Draw(tile)
    for step in range(bevel):
        a, b = low + step, high - step
        draw.line([(a, b), (b, b), (b, a)], dark)
        draw.line([(a, b - 1), (a, a), (b - 1, a)], light)
    if gap:
        outside = Image.new("L", tile.size, 255)
        ImageDraw.Draw(outside).rounded_rectangle((low, low, high, high), radius, 0)
        tile.paste(line, mask=outside)
    return tile


def polished(tile, strength):
    """With the uneven sheen, and the faint inner square, of a painted button."""
    size, inset = randint(3, 8), randint(4, 8)
    sheen = Image.frombytes("L", (size, size), randbytes(size * size)).resize(
        tile.size, Image.Resampling.BICUBIC
    )
    if random() < 0.6:
        box = (inset, inset, SIDE - inset, SIDE - inset)
        ImageDraw.Draw(sheen).rounded_rectangle(
            box, randint(0, 4), outline=choice((0, 255)), width=randint(1, 2)
        )
    if random() < 0.4:
        ImageDraw.Draw(sheen).line((inset, randint(14, 26), SIDE - inset, randint(6, 16)), 255, randint(2, 5))
    change = (np.asarray(sheen)[..., None] - 128.0) / 128 * strength
    return Image.fromarray((np.asarray(tile) + change).clip(0, 255).astype(np.uint8))


def ruled(colour, line, width):
    tile = face(colour)
    tile.paste(line, (0, 0, SIDE, width))
    tile.paste(line, (0, 0, width, SIDE))
    return tile


@dataclass
class Skin:
    """`covered` and `opened` hold the two backgrounds of a chequered board, which may be the same."""

    covered: list
    opened: list
    frame: tuple
    glyph_size: float
    blocky: bool = False
    tinted: bool = False  # each number has a background colour of its own
    outline: tuple | None = None  # a line between covered and open cells


def bevelled():
    base = choice((grey(185, 200), grey(185, 200), grey(160, 235), grey(50, 110), near(any_colour(), 0)))
    light, dark = shade(base, uniform(25, 80)), shade(base, -uniform(30, 90))
    gap = choice((0, 0, 0, 1, 2))
    covered = face(base, shade(dark, -uniform(0, 90)), gap, 0, choice((1, 2, 3, 4, 4, 4, 5)), light, dark)
    ground = shade(base, choice((0, 0, uniform(-25, 25))))
    opened = choice((ruled(ground, dark, choice((1, 2, 2))),) * 3 + (face(ground, dark, choice((2, 3))),))
    return Skin([covered] * 2, [opened] * 2, base, uniform(0.52, 0.74), blocky=random() < 0.65)


def flat():
    line = choice((grey(235, 255), grey(235, 255), grey(15, 70), any_colour()))
    dark = brightness(line) < 100
    cover = legible(choice((grey(90, 195), grey(150, 195), any_colour())), line, 20)
    ground = choice((grey(40, 85), grey(170, 245))) if dark else choice((grey(205, 240), grey(205, 255)))
    ground = legible(ground, cover, 12)
    gap, radius = randint(1, 6), choice((0, randint(1, 6)))
    covered, opened = (
        face(cover, line, gap, radius, slope=choice((0, 0, 12))),
        face(ground, line, gap, radius),
    )
    return Skin([covered] * 2, [opened] * 2, line, uniform(0.27, 0.65), tinted=random() < 0.4)


def chequered():
    cover, ground = near((170, 215, 80), 22), near((228, 194, 160), 18)
    if random() < 0.15:
        cover = near(choice(((70, 150, 220), (70, 160, 80))), 30)
    covered = [face(cover), face(shade(cover, -uniform(5, 12)))]
    opened = [face(ground), face(shade(ground, -uniform(6, 15)))]
    return Skin(covered, opened, shade(cover, -90), uniform(0.45, 0.68), outline=shade(cover, -35))


def glossy():
    cover = near(choice(((60, 80, 200), (90, 140, 230), (150, 205, 250), (90, 180, 70), any_colour())), 20)
    ground, line, gap = near(shade((205, 215, 232), uniform(-30, 22)), 6), grey(10, 80), choice((2, 2, 3, 4))
    light, dark = shade(cover, uniform(10, 60)), shade(cover, -uniform(10, 50))
    covered = face(cover, line, gap, randint(0, 3), randint(1, 4), light, dark, uniform(0, 35))
    opened = [
        face(ground, line, gap, 0, randint(0, 4), shade(ground, -shadow), ground, -uniform(0, 10))
        for shadow in (0, uniform(0, 70))
    ]
    return Skin(
        [polished(covered, uniform(4, 22)) for _ in opened], opened, grey(150, 220), uniform(0.55, 0.8)
    )


def soft():
    base = choice((grey(170, 225), grey(170, 225), grey(50, 120), any_colour()))
    light, dark = shade(base, uniform(10, 40)), shade(base, -uniform(20, 60))
    covered = face(base, dark, randint(1, 3), randint(0, 4), randint(1, 3), light, dark, uniform(0, 22))
    covered, ground = polished(covered, uniform(0, 14)), shade(base, uniform(-30, 10))
    line = shade(ground, choice((-1, 1)) * uniform(0, 35))
    return Skin([covered] * 2, [face(ground, line, randint(1, 2))] * 2, grey(70, 170), uniform(0.5, 0.8))


def any_skin():
    return choice([bevelled] * 7 + [flat] * 4 + [chequered] * 3 + [glossy] * 3 + [soft] * 3)()


class Artist:
    """Draws the cells of one board, in one skin and one typeface."""

    def __init__(self, skin):
        self.skin = skin
        self.font, self.stroke = choice(glyphs.fonts()), choice((0, 0, 0, 1, 2))
        self.stretch = choice((1, 1, uniform(0.8, 1.45)))
        self.shows_zero = not skin.blocky and random() < 0.05
        self.palette = choice(("classic", "classic", "any", "one"))
        self.ink = choice((grey(0, 70), grey(220, 255)))

    def cell(self, kind, parity):
        covered = kind in (COVERED, FLAG, QUESTION) or (kind == MINE and random() < 0.3)
        wrong_flag = kind == FLAG and random() < 0.2
        covered = covered and not (wrong_flag and random() < 0.6)
        tile = (self.skin.covered if covered else self.skin.opened)[parity].copy()
        if kind == COVERED or (kind == 0 and not self.shows_zero):
            return tile
        alarm = random() < {MINE: 0.35, FLAG: 0.08}.get(kind, 0)
        if alarm or (self.skin.tinted and not covered):
            tint = choice((RED, RED, (250, 160, 160), any_colour())) if alarm else near((230, 205, 160), 45)
            tile.paste(tint, (2, 2, SIDE - 1, SIDE - 1))
        ground = tile.getpixel((SIDE // 2, SIDE // 2))
        glyph = self._glyph(kind, ground, wrong_flag)
        size = self.skin.glyph_size * uniform(0.95, 1.05) * (uniform(1, 1.4) if kind > COVERED else 1)
        height = min(size, 0.86) * SIDE
        width = min(0.86 * SIDE, height * glyph.width / glyph.height * (self.stretch if kind < 9 else 1))
        glyph = glyph.resize((max(2, round(width)), round(height)), Image.Resampling.BILINEAR)
        place = [round((SIDE - length) / 2 + uniform(-1.5, 1.5)) for length in glyph.size]
        tile.paste(glyph, place, glyph)
        return tile

    def _glyph(self, kind, ground, wrong_flag):
        dark = legible(
            choice((BLACK, BLACK, grey(20, 110), shade(ground, -70), near(RED, 40), any_colour())), ground, 45
        )
        if kind == MINE:
            return glyphs.mine(dark)
        if kind == FLAG:
            cloth = choice((RED, near(RED, 50), near((190, 30, 30), 30), dark, legible(any_colour(), ground)))
            flag = glyphs.flag(cloth, choice((dark, dark, cloth, grey(200, 255))))
            if wrong_flag:
                return glyphs.crossed(
                    *choice(((glyphs.mine(dark), RED), (flag, near(RED, 40)), (flag, dark)))
                )
            return flag
        if kind == QUESTION:
            return glyphs.inked(glyphs.letter("?", self.font, self.stroke), legible(self.ink, ground))
        ink = {"classic": near(CLASSIC_INKS[kind - 1], 30), "any": any_colour(), "one": self.ink}[
            self.palette
        ]
        if self.skin.blocky:
            self.stretch = uniform(0.75, 1.1)
            mask = glyphs.block_digit(str(kind), uniform(12, 22))
        else:
            mask = glyphs.letter(str(kind), self.font, self.stroke)
        return glyphs.inked(mask, legible(ink, ground, 50))
