"""Randomly styled digits, flags and mines, as transparent pictures cropped to their ink."""

import math
from functools import cache
from pathlib import Path
from random import choice, randint, random, uniform

from PIL import Image, ImageDraw, ImageFont, ImageOps

FONT_ROOT = Path("/usr/share/fonts")
FAMILIES = (
    *("DejaVu", "Liberation", "Free", "OpenSans", "Roboto", "Cantarell"),
    *("NotoSansMono", "Nimbus", "URW", "C059", "P052"),
)
SIZE = 64

# Block digits, as in games drawn pixel by pixel: strokes through points of the unit square.
# `c` cuts the corners.
BLOCK_DIGITS = {
    "1": lambda c: [[(0.5, 0), (0.5, 1)], [(0.5, 0), (0.2, 0.28), (0.5, 0.28)], [(0.12, 1), (0.88, 1)]],
    "2": lambda c: [
        [(0, 0.2), (c, 0), (1 - c, 0), (1, c), (1, 0.35), (0, uniform(0.6, 0.85)), (0, 1), (1, 1)]
    ],
    "3": lambda c: [
        [(0, 0), (1 - c, 0), (1, c), (1, 0.5 - c), (1 - c, 0.5), (uniform(0.2, 0.45), 0.5)],
        [(1 - c, 0.5), (1, 0.5 + c), (1, 1 - c), (1 - c, 1), (0, 1)],
    ],
    "4": lambda c: [[(2 * c, 0), (0, 0.5), (1, 0.5)], [(0.82, 0), (0.82, 1)]],
    "5": lambda c: [[(1, 0), (0, 0), (0, 0.48), (1 - c, 0.48), (1, 0.5 + c), (1, 1 - c), (1 - c, 1), (0, 1)]],
    "6": lambda c: [
        [(0.85, 0), (c, 0), (0, c), (0, 1 - c), (c, 1), (1 - c, 1), (1, 1 - c), (1, 0.5 + c)],
        [(1, 0.5 + c), (1 - c, 0.48), (0, 0.48)],
    ],
    "7": lambda c: [[(0, 0), (1, 0), (1, 0.25), (uniform(0.35, 0.7), 1)]],
    "8": lambda c: [
        [(c, y), (1 - c, y), (1, y + c), (1, y + 0.5 - c), (1 - c, y + 0.5), (c, y + 0.5), *left]
        for y in (0, 0.5)
        for left in [[(0, y + 0.5 - c), (0, y + c), (c, y)]]
    ],
}


@cache
def fonts():
    paths = sorted(path for path in FONT_ROOT.rglob("*.[ot]tf") if path.name.startswith(FAMILIES))
    upright = [path for path in paths if not any(word in path.name for word in ("Ital", "Obli", "Thin"))]
    chosen = upright * 4 + [path for path in upright if "Bold" in path.name] * 4 + paths
    return [path for path in chosen if "Math" not in path.name]


@cache
def font(path, size=44):
    return ImageFont.truetype(path, size)


@cache
def letter(text, path, stroke):
    mask = Image.new("L", (SIZE * 2, SIZE * 2))
    ImageDraw.Draw(mask).text((20, 20), text, 255, font(path), stroke_width=stroke)
    return mask.crop(mask.getbbox())


@cache
def emoji(text):
    picture = Image.new("RGBA", (140, 140))
    path = next(FONT_ROOT.rglob("NotoColorEmoji.ttf"))
    ImageDraw.Draw(picture).text((0, 0), text, font=font(path, 109), embedded_color=True)
    return picture.crop(picture.getbbox()).reduce(2)


def block_digit(digit, thickness):
    across, down = thickness, thickness * uniform(0.6, 0.9)
    mask = Image.new("L", (SIZE, SIZE))
    draw = ImageDraw.Draw(mask)
    strokes = BLOCK_DIGITS[digit](uniform(0, 0.14))
    for stroke in strokes[: choice((2, 3, 3, 3))]:
        points = [(x * (SIZE - across), y * (SIZE - down)) for x, y in stroke]
        for (x0, y0), (x1, y1) in zip(points, points[1:], strict=False):  # noqa: RUF007
            steps = 1 + int(math.dist((x0, y0), (x1, y1)) / 4)
            for step in range(steps + 1):
                x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
                draw.rectangle((x, y, x + across, y + down), 255)
    return mask.crop(mask.getbbox())


def inked(mask, colour):
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    return picture


def flag(cloth, pole):
    if random() < 0.07:
        return emoji("🚩")
    picture = Image.new("RGBA", (SIZE * 2, SIZE))
    draw = ImageDraw.Draw(picture)
    x, half, reach, drop = SIZE, uniform(1.5, 4.5), uniform(24, 48), uniform(26, 40)
    draw.rectangle((x - half, 0, x + half, SIZE), pole)
    foot, wide = random(), uniform(20, 32)
    if foot < 0.3:
        draw.rectangle((x - wide, SIZE - uniform(8, 14), x + wide, SIZE), pole)
        draw.rectangle((x - wide * 0.5, SIZE - uniform(15, 21), x + wide * 0.5, SIZE), pole)
    elif foot < 0.45:
        draw.polygon([(x - wide, SIZE), (x, SIZE - uniform(10, 22)), (x + wide, SIZE)], pole)
    elif foot < 0.7:
        wide = uniform(8, 24)
        draw.ellipse((x - wide, SIZE - uniform(6, 14), x + wide, SIZE + choice((0, 6))), pole)
    tips = choice([[(reach, drop * uniform(0.35, 0.7))]] * 4 + [_banner(reach, drop)])
    draw.polygon([(x - half, 0), *((x + dx, y) for dx, y in tips), (x - half, drop)], cloth)
    picture = picture.crop(picture.getbbox())
    if random() < 0.15:
        picture = picture.rotate(uniform(-15, 15), Image.Resampling.BILINEAR, expand=True)
    return ImageOps.mirror(picture) if random() < 0.5 else picture


def _banner(reach, drop):
    wave = uniform(-5, 8)
    top = [(reach / 2, max(0, wave)), (reach, uniform(0, 8))]
    return [*top, (reach * uniform(0.6, 1), drop / 2), (reach, drop), (reach / 2, drop + wave)]


def mine(colour):
    if random() < 0.12:
        return emoji(choice("💣💣💥"))
    picture = Image.new("RGBA", (SIZE, SIZE))
    draw = ImageDraw.Draw(picture)
    mid, radius, spikes = SIZE / 2, uniform(16, 26), choice((0, 0, 0, 4, 6, 8, 8, 8, 8, 8, 10, 12))
    thickness, short, turn = randint(3, 9), uniform(0.8, 1), choice((0, 0, 0, random()))
    for spike in range(spikes):
        angle, length = 2 * math.pi * spike / spikes + turn, mid * (short if spike % 2 else 1)
        draw.line(
            (mid, mid, mid + length * math.cos(angle), mid + length * math.sin(angle)), colour, thickness
        )
    if not spikes and random() < 0.6:
        draw.line((mid, mid, uniform(mid, SIZE), 0), colour, thickness)
        draw.line((mid, mid, mid + 4, mid - radius - 5), colour, 14)
    draw.circle((mid, mid), radius, colour)
    if random() < 0.25:
        for step in range(1, 6):
            lit = tuple(min(255, value + 25 * step) for value in colour)
            draw.circle((mid - step, mid - step), radius * (1 - step / 6), lit)
    if random() < 0.6:
        draw.circle((mid - radius / 3, mid - radius / 3), uniform(3, 6), (255, 255, 255))
    return picture.crop(picture.getbbox())


def crossed(glyph, colour):
    picture = glyph.resize((SIZE, SIZE))
    draw, thickness = ImageDraw.Draw(picture), randint(6, 11)
    draw.line((0, 0, SIZE, SIZE), colour, thickness)
    draw.line((0, SIZE, SIZE, 0), colour, thickness)
    return picture
