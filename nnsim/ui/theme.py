"""Colours and sizes. Sizes are in layout units: pixels of a 1280×720 window."""

from functools import lru_cache

Colour = tuple[int, int, int]

GROUND = (8, 11, 30)
PANEL = (17, 23, 50)
WELL = (11, 15, 36)
RAISED = (33, 43, 84)
BORDER = (46, 58, 108)
TEXT = (236, 240, 255)
DIM = (163, 175, 214)
FAINT = (104, 116, 162)
WHITE = (255, 255, 255)
BLACK = (0, 0, 0)

ACCENT = (255, 211, 77)  # "press this next"
# They stay apart under each kind of colour blindness, and each has a marker of its own.
CLASSES = (
    (64, 232, 208),
    (168, 124, 255),
    (233, 168, 38),
    (234, 140, 208),
    (114, 172, 248),
    (241, 246, 255),
    (192, 242, 82),
    (204, 109, 36),
    (157, 227, 255),
    (206, 181, 142),
)
HEIGHTS = ((10, 22, 44), (40, 48, 110), (120, 66, 124), (214, 150, 104))  # of the loss, in golf
UNSURE = (20, 26, 56)  # where the classes' shades meet
CLASS_SHADES = (
    (14, 108, 108),
    (70, 38, 142),
    *((round(r * 0.44), round(g * 0.44), round(b * 0.44)) for r, g, b in CLASSES[2:]),
)
NUMBERS = (
    (86, 60, 190),
    (50, 130, 230),
    (40, 205, 170),
    (170, 225, 70),
    (255, 240, 150),
)  # low to high
PIECES = (110, 140, 210)  # of a curve
FROST = (200, 236, 255)
WRONG = (255, 92, 92)
POSITIVE = (88, 166, 255)
NEGATIVE = (255, 152, 56)
FORWARD = (96, 255, 136)
BACKWARD = (255, 96, 214)
LOSS = (255, 226, 140)
GOOD = FORWARD

TARGET = 44  # the least that a finger can hit
GAP = 8
RADIUS = 12


@lru_cache(maxsize=2000)
def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def number_colour(share: float) -> Colour:
    """From −1 to 1."""
    place = (min(max(share, -1), 1) + 1) / 2 * (len(NUMBERS) - 1)
    index = min(int(place), len(NUMBERS) - 2)
    return mix(NUMBERS[index], NUMBERS[index + 1], place - index)


def sign_colour(value: float) -> Colour:
    return POSITIVE if value > 0 else NEGATIVE if value < 0 else DIM
