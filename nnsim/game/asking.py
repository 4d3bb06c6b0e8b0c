"""A network's answers for new examples, which are given in the table's own units."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.propagation import Pass
from nnsim.game.data import Data

Example = Sequence[float | str]  # a value for each of the data's inputs
AT_ONCE = 5000  # rows


class Reply(NamedTuple):
    answer: str | float
    chances: dict[str, float]  # by class; a number has none


class Outside(NamedTuple):
    """An input that lies beyond all that training saw, and the range that it did see."""

    name: str
    low: float
    high: float


def typical_example(data: Data) -> tuple[float | str, ...]:
    """Each input's middle value, or its commonest word."""
    xy = data.train.xy if len(data.train) else np.zeros((1, len(data.axes)))
    example: list[float | str] = []
    for given in (input.decode(xy[:: len(xy) // 200 + 1]) for input in data.inputs):
        if given.words:
            example.append(given.words[np.bincount(given.values).argmax()])
        else:
            example.append(float(f"{np.sort(given.values)[len(given.values) // 2]:.4g}"))
    return tuple(example)


def spots_of(data: Data, examples: Sequence[Example]) -> Array:
    """What the network sees of them."""
    columns = zip(data.inputs, zip(*examples, strict=True), strict=True)
    return np.hstack([input.encode(values) for input, values in columns])


def replies(network: Network, data: Data, spots: Array) -> list[Reply]:
    """In double precision, as the inspector and an exported network work."""
    exact, found = network.copy(np.float64), []
    for start in range(0, len(spots), AT_ONCE):
        asked = Pass.over(exact, spots[start : start + AT_ONCE])
        asked.forward()
        for answer, chances in zip(
            asked.answers().tolist(), asked.chances().T.tolist(), strict=True
        ):
            said = data.target.value(answer) if data.target else data.class_names[answer]
            found.append(Reply(said, dict(zip(data.class_names, chances, strict=True))))
    return found


def outside(data: Data, spots: Array) -> list[list[Outside]]:
    """For each spot."""
    found: list[list[Outside]] = [[] for _ in spots]
    for index, axis in enumerate(data.axes if len(data.train) else ()):
        seen = data.train.xy[:, index]
        low, high = float(seen.min()), float(seen.max())
        report = Outside(axis.name, axis.reading(low), axis.reading(high))
        for row in np.flatnonzero((spots[:, index] < low - 1e-5) | (spots[:, index] > high + 1e-5)):
            found[row].append(report)
    return found
