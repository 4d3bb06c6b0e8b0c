"""Makes up handwritten digits from stroke patterns. No real handwriting is in them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.pictures import SKETCH_SIDE, inked

# Each pair of digits is a point: across, then down, from 0 to 9. A stroke curves through its
# points, and a comma starts another, at a corner or where the pen is lifted.
PATTERNS = (
    (
        "50 21 14 28 49 78 85 71 50",
        "50 32 25 38 49 67 74 61 50",
        "40 22 15 28 59 87 84 61 31",  # left open, or run past its start
        "61 40 13 06 29 68 94 71 40 32",
    ),
    (
        "40 45 49",
        "40 45 49",
        "50 43 46 49",
        "22 50, 50 55 59",  # with a flag
        "15 33 60, 60 65 69",  # with the long upstroke of Germany and France
        "22 50, 50 55 59, 29 59 89",  # with a foot, as in print
    ),
    (
        "12 30 60 72 55 19, 19 59 99",
        "21 50 71 64 37 19, 19 48 88",
        "21 50 72 66 39 18 17 36 67 99",  # with a looped foot, as in joined-up writing
        "31 60 82 76 49 08 16 46 77 98",
        "10 40 71, 71 45 18, 18 58 97",  # like a Z
        "23 21 50 71 65 28 39 78 98",
        "30 60 73 57 29 07 25 56 98",
        "31 50 72 56 28 17 26 57 88 97",
    ),
    (
        "11 40 71 63 34, 34 65 87 59 18",
        "20 50 71 53 34, 34 64 86 68 39 18",
        "10 40 80, 80 62 34, 34 74 87 59 18",  # with a flat top, as in Russia and Ukraine
        "12 30 60 72 44, 44 75 77 49 17",
        "21 50 61 43 24, 24 54 85 78 39",
        "10 50 71 64 45, 45 76 78 49 08",
        "21 50 71 53 44, 44 65 77 49 18",
    ),
    (
        "20 13 15, 15 45 85, 70 65 69",  # open
        "30 22 05, 05 45 94, 70 65 59",
        "10 13 25 55 73, 80 75 79",
        "60 33 06, 06 46 96, 60 65 69",  # closed, as in print
        "30 23 16, 16 56 96, 63 66 69",  # with a short stem, as on the continent
        "20 12 14 35 64 84, 70 74 79",
        "30 12 04 25 55 84, 70 64 69",
        "20 13 25 55, 70 64 59",
        "40 22 15 45 84, 71 65 59",
    ),
    (
        "80 50 20, 20 22 24, 24 53 85 78 49 18",
        "90 60 31, 31 22 24, 24 54 76 68 39 17",
        "80 40 22 34 65 77 49 18",  # like an S
        "90 51 31, 30 23 24 55 67 49 08",
        "20 22 14, 14 44 76 68 39 19, 21 50 80",
        "90 60 32 34 56 48 29 07",
        "80 50 31, 31 23 34 64 77 59 28 17",
    ),
    (
        "60 32 15 28 49 77 75 55 27",
        "50 23 16 39 68 86 64 46 49",
        "71 50 22 16 39 78 76 44 16",  # with a curled top
        "40 23 26 39 68 76 55 37 38",
        "30 13 16 38 68 96 84 55 48",
        "60 33 17 39 68 66 46 27",
    ),
    (
        "10 40 80, 80 64 39",
        "11 40 80, 80 75 59",
        "10 40 80, 80 64 49, 35 65 95",  # crossed, as in much of Europe and Latin America
        "13 12 10, 10 40 80, 80 74 59",  # with a hook, as in Japan and Korea
        "11 41 70 72 66 59",
        "03 11 40 71 74 69",
    ),
    (
        "71 50 21 23 55 77 59 28 26 53 71",
        "50 21 23 44 63 71 50, 44 26 28 49 78 76 44",  # two rings
        "61 40 21 33 56 58 39 27 45 72 90",
        "60 30 12 44 67 49 28 36 63 81 60",
        "71 40 12 34 66 78 49 27 44 80",
    ),
    (
        "71 50 21 13 34 63 71, 71 75 69",
        "71 40 12 14 45 73, 71 75 79",
        "72 50 21 23 44 73, 71 75 68 49 18",  # with a curled tail, as on the continent
        "60 31 14 35 63 71, 71 65 59",
        "61 40 12 24 54 72, 72 76 89",
        "70 40 12 24 53 81, 81 65 39",
    ),
)
SPOTS = 64  # along each pattern
SHAKE = 0.42  # of each point, in the patterns' units
PENS = (0.9, 1.3, 1.6, 2.1)


@lru_cache(maxsize=128)
def _pieces(pattern: str) -> tuple[Array, list[Array]]:
    """Its points, and for each stroke how much of each point goes into each spot along it."""
    strokes = [stroke.split() for stroke in pattern.split(",")]
    names = list(dict.fromkeys(name for stroke in strokes for name in stroke))
    points = np.array([list(map(int, name)) for name in names], float)
    t = np.linspace(0, 1, 20)[:, None]
    # Catmull and Rom's curve: between two points, it heads from the one before to the one after.
    blend = np.hstack([t**0, t, t**2, t**3]) @ [
        [0, 1, 0, 0],
        [-0.5, 0, 0.5, 0],
        [1, -2.5, 2, -0.5],
        [-0.5, 1.5, -1.5, 0.5],
    ]
    shares = []
    for stroke in strokes:
        own = np.eye(len(names))[[names.index(n) for n in (stroke[0], *stroke, stroke[-1])]]
        shares.append(np.vstack([blend @ own[at : at + 4] for at in range(len(stroke) - 1)]))
    return points, shares


def strokes_of(pattern: str) -> list[Array]:
    """With a steady hand."""
    points, shares = _pieces(pattern)
    return [each @ points for each in shares]


@lru_cache(maxsize=128)
def _evenly(pattern: str) -> Array:
    """The shares of SPOTS spots, evenly spaced along all of its strokes."""
    steps = (np.diff(stroke, axis=0, prepend=stroke[:1]) for stroke in strokes_of(pattern))
    along = np.hstack([np.hypot(*each.T) for each in steps]).cumsum()
    chosen: Array = np.vstack(_pieces(pattern)[1])[
        along.searchsorted(np.linspace(0, along[-1], SPOTS))
    ]
    return chosen


def handwriting(pattern: str, count: int, random: np.random.Generator) -> Array:
    """The pen's spots, in a sketch's pixels: shape (count, SPOTS, 2)."""
    points, shares = _pieces(pattern)[0], _evenly(pattern)
    centred = points - points.mean(axis=0)
    shake = SHAKE * min(1, 0.3 + centred[:, 0].std() / 2)  # a plain 1 stays fairly straight
    shaken = centred + random.normal(0, shake, (count, *points.shape))
    # A hand is wider at the top or the foot, puts its waist higher or lower, and leans.
    x, y = shaken.transpose(2, 0, 1)
    taper, waist, turn, slant, width = random.normal(0, 1, (5, count, 1))
    x, y = x * np.exp(0.05 * taper * y + 0.2 * width) * 0.9, y + 0.025 * waist * (y * y - 10)
    x, y = x + (0.15 * slant - 0.1) * y, y + 0.17 * turn * x
    spots: Array = shares @ np.stack([x, y], axis=2)
    middle = (spots.max(axis=1, keepdims=True) + spots.min(axis=1, keepdims=True)) / 2
    placed: Array = (spots - middle) * 2.3 + SKETCH_SIDE / 2
    return placed


def made_up(patterns: Sequence[str], count: int, random: np.random.Generator) -> Array:
    """Sketches from each of the patterns in turn."""
    each = -(-count // len(patterns))
    spots = np.stack([handwriting(pattern, each, random) for pattern in patterns], axis=1)
    parts = np.array_split(spots.reshape(-1, SPOTS, 2)[:count], len(PENS))
    return np.vstack([inked(part, pen) for part, pen in zip(parts, PENS, strict=True)])
