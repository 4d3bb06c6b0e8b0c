"""The built-in shapes.

A shape of classes gives one spot for each label that it is given, and a shape of numbers gives
one number for each spot.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from nnsim.core.arrays import Array
from nnsim.core.heads import Task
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


def rings(labels: Array, random: Generator) -> Array:
    share = random.random(len(labels))
    radius = np.where(labels == 0, 0.7 * np.sqrt(share), 1.1 * labels + 0.1 + 0.45 * share)
    return _polar(radius, 2 * np.pi * _spread(len(labels), random))


def clouds(labels: Array, random: Generator) -> Array:
    centres = _polar(np.full(len(labels), 1.75), np.pi / 2 * labels + 0.5)
    radius = 1.0 * random.random(len(labels)) ** 0.6
    spots: Array = centres + _polar(radius, random.uniform(0, 2 * np.pi, len(labels)))
    return spots


def pinwheel(labels: Array, random: Generator) -> Array:
    along = random.random(len(labels)) ** 0.7
    angle = 2 * np.pi * labels / 5 + 2 * along + random.uniform(-0.2, 0.2, len(labels))
    return _polar(0.5 + along * (REACH - 0.5), angle)


def wave(xy: Array) -> Array:
    numbers: Array = 2 * np.sin(1.5 * xy[:, 0])
    return numbers


def stairs(xy: Array) -> Array:
    return np.array([-2.0, 0.4, 2.0, -0.8])[np.digitize(xy[:, 0], [-1.4, 0, 1.4])]


def hill(xy: Array) -> Array:
    numbers: Array = 5 * np.exp(-np.square(xy - [0.5, 0.3]).sum(axis=1) / 3.5) - 2.4
    return numbers


def saddle(xy: Array) -> Array:
    numbers: Array = xy[:, 0] * xy[:, 1] / 3
    return numbers


class Shape(NamedTuple):
    task: Task = Task()
    spots: Callable[[Array, Generator], Array] | None = None
    numbers: Callable[[Array], Array] | None = None


SHAPES = {
    "xor": Shape(spots=xor),
    "blobs": Shape(spots=blobs),
    "circle": Shape(spots=circle),
    "moons": Shape(spots=moons),
    "spiral": Shape(spots=spiral),
    "checker": Shape(spots=checker),
    "rings": Shape(Task(classes=3), rings),
    "clouds": Shape(Task(classes=4), clouds),
    "pinwheel": Shape(Task(classes=5), pinwheel),
    "wave": Shape(Task(width=1, classes=0), numbers=wave),
    "stairs": Shape(Task(width=1, classes=0), numbers=stairs),
    "hill": Shape(Task(classes=0), numbers=hill),
    "saddle": Shape(Task(classes=0), numbers=saddle),
    "blank": Shape(),
}


def sample_shape(name: str, count: int, noise: float, random: Generator) -> Points:
    """Draws points of each class in turn. Noise 1 shakes each by a quarter of the plane."""

    def shaken(values: Array) -> Array:
        values = values + random.normal(0, noise * EXTENT / 2, values.shape)
        # Bouncing strays back, rather than clipping them, leaves no pile along the edge.
        inside: Array = EXTENT - np.abs((values + EXTENT) % (4 * EXTENT) - 2 * EXTENT)
        return inside.round(4)

    task, spots, numbers = SHAPES[name]
    if numbers:
        shares = np.column_stack([_spread(count, random) for _ in range(task.width)])
        xy = (REACH * (2 * shares - 1)).round(4)
        return Points(xy, shaken(numbers(xy)))
    labels = (np.arange(count) % task.classes).astype(np.int8)
    return Points(shaken(spots(labels, random)), labels) if spots else Points()
