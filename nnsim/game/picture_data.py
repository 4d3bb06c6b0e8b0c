"""Turns an album into the points that a network learns from. It is slow, so it is done as a job."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nnsim.core import digits
from nnsim.core.arrays import Array
from nnsim.core.pictures import PIXELS, seen
from nnsim.core.points import Points
from nnsim.core.streams import Stream, random_stream
from nnsim.game.album import Album, Example
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.game.jobs import Job
from nnsim.game.settings import Settings

AT_ONCE = 64  # pictures, between two looks at the clock
DIGIT_ROUNDS, TEST_DIGITS = 12, 400  # each round makes AT_ONCE of every digit
MOST_COPIES, ENOUGH_PICTURES = 60, 4000
NO_PICTURES = Points(np.empty((0, PIXELS), np.float32))
PIXEL_AXES = (Axis("pixel"),) * PIXELS
_newest_digits: dict[int, Points] = {}  # by their seed


def picture_setup(album: Album) -> dict[str, Any]:
    """A few drawings are soon learned, and need a firmer penalty."""
    is_large = album.has_digits or len(album.examples) > 200
    return {
        "hidden": (16,),
        "activation": "leaky_relu",
        "optimizer": "adam",
        "learning_rate": 0.003,
        "batch_size": 120,
        "l2": 0.0003 if is_large else 0.003,
        "stop_at": 1350 if is_large else 600,
    }


def picture_settings(album: Album) -> Settings:
    return Settings(**picture_setup(album)).for_task(bare(album).task)


def bare(album: Album) -> Data:
    """With no points yet. That is enough to ask a network, or to save it."""
    names = album.class_names
    return Data(NO_PICTURES, NO_PICTURES, "pictures", album.title, names, PIXEL_AXES, album=album)


def is_bare(data: Data) -> bool:
    return data.train is NO_PICTURES


def copy_count(album: Album) -> int:
    """Of each example that is trained on."""
    count = sum(not example.is_held_out for example in album.examples)
    return min(MOST_COPIES, ENOUGH_PICTURES // max(count, 1) - 1) * album.has_copies


def copies_of(example: Example, count: int) -> Array:
    """They depend on the drawing alone, so they stay as they are while others come and go."""
    random = random_stream(Stream.WOBBLES, zlib.crc32(example.sketch.tobytes()))
    return seen(np.repeat(example.sketch[None], count, axis=0), random)


def developing(album: Album) -> Job[Data]:
    """It yields the percentage done. The training points that are scored come first."""
    made = NO_PICTURES
    if album.digits_seed is not None:
        made = yield from _making_digits(album.digits_seed)
    own = [example for example in album.examples if not example.is_held_out]
    held = [example for example in album.examples if example.is_held_out]
    order = (
        random_stream(Stream.SPLIT).permutation(len(own)) if len(own) > AT_ONCE else range(len(own))
    )
    originals = yield from _looking_at([own[index] for index in order])
    test = yield from _looking_at(held)
    copies, count = [], copy_count(album)
    for done, example in enumerate(own if count else ()):
        copies.append(Points(copies_of(example, count), np.full(count, example.label, np.int8)))
        yield 100 * done // len(own)
    return replace(
        bare(album),
        train=_joined([originals, made[TEST_DIGITS:], *copies]),
        test=test + made[:TEST_DIGITS],
        copies=count * len(own),
    )


def _joined(parts: Sequence[Points]) -> Points:
    parts = [NO_PICTURES, *filter(len, parts)]
    if len(parts) == 2:  # a copy of the digits would take 8 MB
        return parts[1]
    return Points(np.vstack([p.xy for p in parts]), np.hstack([p.labels for p in parts]))


def _looking_at(examples: Sequence[Example]) -> Job[Points]:
    parts = []
    for start in range(0, len(examples), AT_ONCE):
        some = examples[start : start + AT_ONCE]
        labels = np.array([example.label for example in some], np.int8)
        parts.append(Points(seen(np.array([example.sketch for example in some])), labels))
        yield 0
    return _joined(parts)


def _making_digits(seed: int) -> Job[Points]:
    """Those to test on come first. The others are wobbled."""
    if seed not in _newest_digits:
        random, parts = random_stream(Stream.DIGITS, seed), []
        for turn in range(10 * DIGIT_ROUNDS):
            sketches = digits.made_up(digits.PATTERNS[turn % 10], AT_ONCE, random)
            parts.append(Points(seen(sketches, random), np.full(AT_ONCE, turn % 10, np.int8)))
            yield 10 * turn // DIGIT_ROUNDS
        test, count = [], TEST_DIGITS // 10
        for digit in range(10):
            sketches = digits.made_up(digits.PATTERNS[digit], count, random)
            test.append(Points(seen(sketches), np.full(count, digit, np.int8)))
            yield 100
        made = _joined([*test, *parts])
        yield 100
        order = TEST_DIGITS + random.permutation(len(made) - TEST_DIGITS)
        _newest_digits.clear()
        _newest_digits[seed] = made[np.hstack([np.arange(TEST_DIGITS), order])]
        yield 100
    return _newest_digits[seed]
