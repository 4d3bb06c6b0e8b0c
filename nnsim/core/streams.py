"""Separate random streams, so that drawing from one never shifts another."""

from enum import IntEnum

import numpy as np


class Stream(IntEnum):
    TRAIN_POINTS = 1
    TEST_POINTS = 2
    WEIGHTS = 3
    BATCHES = 4
    SPLIT = 5
    GAME = 6
    EFFECTS = 7
    SHUFFLING = 8
    DIGITS = 9
    WOBBLES = 10


def random_stream(stream: Stream, *seeds: int) -> np.random.Generator:
    return np.random.default_rng([stream, *seeds])
