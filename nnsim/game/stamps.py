"""Ready-made drawings: a pattern of class B on a ground of class A."""

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.points import Points, grid

SIDE = 23
SPOTS = grid(SIDE) * 0.95


def from_mask(inside: Array) -> Points:
    """`inside` says for each of SPOTS whether it belongs to the pattern."""
    return Points(SPOTS, inside.ravel().astype(np.int8))


def heart() -> Points:
    x, y = SPOTS.T / 2
    return from_mask((x**2 + (y + 0.1) ** 2 - 1) ** 3 < x**2 * (y + 0.1) ** 3)


def smiley() -> Points:
    x, y = SPOTS.T
    eyes = np.hypot(np.abs(x) - 1.17, y - 1.3) < 0.7
    mouth = (np.abs(np.hypot(x, y - 0.2) - 1.95) < 0.42) & (y < -0.4)
    return from_mask(eyes | mouth)


def ground_around(drawing: Points, label: int) -> Points:
    """Points of one class wherever the drawing is not."""
    spots = grid(SIDE * 2 // 3) * 0.95
    free = spots[[drawing.distances(x, y).min(initial=9) > 0.5 for x, y in spots.tolist()]]
    return Points(free, np.full(len(free), label, np.int8))
