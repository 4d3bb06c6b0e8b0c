"""A level's pictures, made up from stroke patterns as the digits are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnsim.core import digits
from nnsim.core.arrays import Array
from nnsim.core.pictures import drawn, seen
from nnsim.core.points import Points
from nnsim.core.streams import Stream, random_stream
from nnsim.game.data import Data
from nnsim.game.picture_data import NO_PICTURES, PIXEL_AXES

ROUNDING = 0.1  # of a pixel's ink. Other machines may make the same picture a shade apart.


class Doodle(NamedTuple):
    """A pattern as `core/digits.py` describes them, and how many pictures to make of it."""

    label: int
    strokes: str
    train: int
    test: int


def doodled(class_names: tuple[str, ...], doodles: Sequence[Doodle], seed: int) -> Data:
    train = test = NO_PICTURES
    for index, doodle in enumerate(doodles):
        random, count = random_stream(Stream.DIGITS, seed, index), doodle.train + doodle.test
        if count:
            sketches = random.permutation(digits.made_up([doodle.strokes], count, random))
            made = Points(seen(sketches), np.full(count, doodle.label, np.int8))
            train, test = train + made[: doodle.train], test + made[doodle.train :]
    return Data(train, test, class_names=class_names, axes=PIXEL_AXES)


def sketched(strokes: str) -> Array:
    """The pixels of a pattern that is drawn with a steady hand."""
    pixels: Array = seen(drawn(np.vstack(digits.strokes_of(strokes)) / 10)[None])[0]
    return pixels


def scribbled(classes: int, random: np.random.Generator) -> Points:
    strokes = " ".join(f"{point:02}" for point in random.integers(100, size=5))
    return Points(sketched(strokes)[None], random.integers(classes, size=1).astype(np.int8))


def unlike(first: Array, second: Array) -> Array:
    """Which pixels differ."""
    differs: Array = np.abs(first - second) > ROUNDING
    return differs


def are_new(pictures: Points, given: Points) -> Array:
    """Which of the pictures are none of those given."""
    return np.array([unlike(given.xy, pixels).any(axis=1).all() for pixels in pictures.xy], bool)
