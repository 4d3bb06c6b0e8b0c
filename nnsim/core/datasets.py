"""The built-in shapes. Each sampler returns one spot for each label that it is given."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT, Points

REACH = 0.92 * EXTENT  # shapes keep clear of the plane's edge


def _polar(radius: Array, angle: Array) -> Array:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _spread(count: int, random: Generator) -> Array:
    """Numbers from 0 to 1 with no large gaps, so that a few points still trace a whole curve."""
    return (random.permutation(count) + random.random(count)) / max(count, 1)


def _chessboard(side: int, labels: Array, random: Generator) -> Array:
    cells = np.array([(column, row) for column in range(side) for row in range(side)])
    corners = np.empty((len(labels), 2))
    for label in (0, 1):
        own = cells[cells.sum(axis=1) % 2 == label]
        turns = np.arange(np.count_nonzero(labels == label)) % len(own)
        corners[labels == label] = own[turns]
    inside = random.uniform(0.11, 0.89, corners.shape)
    return ((corners + inside) / side * 2 - 1) * EXTENT


def xor(labels: Array, random: Generator) -> Array:
    return _chessboard(2, labels, random)


def checker(labels: Array, random: Generator) -> Array:
    return _chessboard(3, labels, random)


def blobs(labels: Array, random: Generator) -> Array:
    centres = np.outer(2.0 * labels - 1, [1.3, 1.0])
    radius = 1.35 * random.random(len(labels)) ** 0.6
    spots: Array = centres + _polar(radius, random.uniform(0, 2 * np.pi, len(labels)))
    return spots


def circle(labels: Array, random: Generator) -> Array:
    share = random.random(len(labels))
    radius = np.where(labels == 1, 1.25 * np.sqrt(share), 1.85 + share * (REACH - 1.85))
    return _polar(radius, 2 * np.pi * _spread(len(labels), random))


def moons(labels: Array, random: Generator) -> Array:
    radius = random.uniform(1.4, 1.9, len(labels))
    upper = _polar(radius, np.pi * _spread(len(labels), random)) - [0.82, 0.45]
    spots: Array = upper * (1 - 2.0 * labels)[:, None]
    return spots


def spiral(labels: Array, random: Generator) -> Array:
    along = np.empty(len(labels))
    for label in (0, 1):
        along[labels == label] = _spread(int((labels == label).sum()), random) ** 0.65
    return _polar(0.25 + along * (REACH - 0.25), 2.6 * np.pi * along + np.pi * labels)


SHAPES: dict[str, Callable[[Array, Generator], Array] | None] = {
    "xor": xor,
    "blobs": blobs,
    "circle": circle,
    "moons": moons,
    "spiral": spiral,
    "checker": checker,
    "blank": None,
}


def sample_shape(name: str, count: int, noise: float, random: Generator) -> Points:
    """Draws points of both classes in turn. Noise 1 shakes each by a quarter of the plane."""
    sample = SHAPES[name]
    if sample is None:
        return Points()
    labels = (np.arange(count) % 2).astype(np.int8)
    xy = sample(labels, random) + random.normal(0, noise * EXTENT / 2, (count, 2))
    # Bouncing strays back, rather than clipping them, leaves no pile along the edge.
    xy = EXTENT - np.abs((xy + EXTENT) % (4 * EXTENT) - 2 * EXTENT)
    return Points(xy.round(4), labels)
