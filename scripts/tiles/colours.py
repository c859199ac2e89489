"""Random colours, as tuples of red, green and blue."""

from random import choice, randint

BLACK, WHITE, RED = (0, 0, 0), (255, 255, 255), (245, 10, 10)


def any_colour():
    return randint(0, 255), randint(0, 255), randint(0, 255)


def near(colour, spread):
    return tuple(min(255, max(0, value + randint(-spread, spread))) for value in colour)


def shade(colour, change):
    return tuple(min(255, max(0, round(value + change))) for value in colour)


def mixed(one, other, share):
    return tuple(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))


def grey(low, high):
    return near((randint(low, high),) * 3, choice((0, 0, 4, 10)))


def brightness(colour):
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def legible(ink, ground, contrast=50):
    """The ink, or any other if it is too like the ground."""
    while abs(brightness(ink) - brightness(ground)) < contrast:
        ink = any_colour()
    return ink
