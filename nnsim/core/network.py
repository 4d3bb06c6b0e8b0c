"""A network's shape and its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.arrays import Array
from nnsim.core.heads import TWO_CLASSES, Head
from nnsim.core.pictures import PIXELS
from nnsim.core.streams import Stream, random_stream

START_SCALES = {"normal": 1.0, "small": 0.05, "large": 4.0, "zero": 0.0}


class Neuron(NamedTuple):
    """Layer 0 is the first hidden layer, and the last layer is the output. −1 is the inputs."""

    layer: int
    row: int


class Weight(NamedTuple):
    """An index into `Network.layers`. The column after the last input is the bias."""

    layer: int
    row: int
    column: int


@dataclass(frozen=True)
class Architecture:
    features: tuple[str, ...] = ("x", "y")
    hidden: tuple[int, ...] = (4,)
    activation: str = "tanh"
    switched_off: frozenset[Neuron] = frozenset()
    head: Head = TWO_CLASSES
    width: int = 2  # the numbers that describe a point. Beyond two, `features` may name them.

    @property
    def sizes(self) -> tuple[int, ...]:
        inputs = self.width if self.width > 2 else len(self.features)
        return (inputs, *self.hidden, self.head.size)

    @property
    def sees_pictures(self) -> bool:
        return self.width == PIXELS

    @property
    def output(self) -> Neuron:
        """The first, and with two classes or a number the only one."""
        return Neuron(len(self.hidden), 0)

    def is_output(self, part: Neuron | Weight) -> bool:
        return part.layer == len(self.hidden)

    @property
    def shapes(self) -> list[tuple[int, int]]:
        """Each layer's matrix: a row for each neuron, holding its weights and then its bias."""
        return [(neurons, inputs + 1) for inputs, neurons in pairwise(self.sizes)]

    @property
    def parameter_count(self) -> int:
        return sum(rows * columns for rows, columns in self.shapes)

    def split(self, flat: Array) -> list[Array]:
        """Views a flat array of parameters (or of their gradients) as one matrix a layer."""
        matrices, start = [], 0
        for rows, columns in self.shapes:
            matrices.append(flat[start : start + rows * columns].reshape(rows, columns))
            start += rows * columns
        return matrices

    def is_bias(self, weight: Weight) -> bool:
        return weight.column == self.sizes[weight.layer]

    def has(self, part: Neuron | Weight) -> bool:
        if not -1 <= part.layer <= len(self.hidden) or part.row >= self.sizes[part.layer + 1]:
            return False
        return isinstance(part, Neuron) or part.column <= self.sizes[part.layer]

    def has_hidden(self, neuron: Neuron) -> bool:
        return 0 <= neuron.layer < len(self.hidden) and self.has(neuron)


def all_weights(architecture: Architecture) -> list[Weight]:
    """In the order of the flat array of parameters."""
    return [
        Weight(layer, row, column)
        for layer, (rows, columns) in enumerate(architecture.shapes)
        for row in range(rows)
        for column in range(columns)
    ]


class Network:
    """All parameters sit in one flat array, so that one subtraction updates them all."""

    def __init__(
        self,
        architecture: Architecture,
        parameters: Array | Sequence[float] | None = None,
        dtype: DTypeLike = np.float32,
    ) -> None:
        self.architecture = architecture
        self.parameters: Array = np.zeros(architecture.parameter_count, dtype)
        if parameters is not None:
            self.parameters[:] = parameters
        self.layers = architecture.split(self.parameters)

    @classmethod
    def random(
        cls,
        architecture: Architecture,
        seed: int,
        start: str = "normal",
        dtype: DTypeLike = np.float32,
    ) -> "Network":
        network = cls(architecture, dtype=dtype)
        for index, layer in enumerate(network.layers):
            is_output = index == len(architecture.hidden)
            gain = 1.0 if is_output else ACTIVATIONS[architecture.activation].gain
            # The plane's inputs spread about twice as wide as a neuron's output.
            spread = gain / np.sqrt(layer.shape[1] - 1) / (2 if index == 0 else 1)
            draws = random_stream(Stream.WEIGHTS, seed, index).normal(size=layer.shape)
            layer[:, :-1] = draws[:, :-1] * spread
            # Biases spread the first lines over the plane, instead of all through its centre.
            layer[:, -1] = draws[:, -1] * (0.4 if index == 0 and not is_output else 0.05)
        network.parameters *= START_SCALES[start]
        network.parameters += 0.0  # turns −0.0 into 0.0
        return network

    def copy(self, dtype: DTypeLike | None = None) -> "Network":
        return Network(self.architecture, self.parameters, dtype or self.parameters.dtype)

    def __getitem__(self, weight: Weight) -> float:
        return float(self.layers[weight.layer][weight.row, weight.column])

    def __setitem__(self, weight: Weight, value: float) -> None:
        self.layers[weight.layer][weight.row, weight.column] = value

    def inherit(self, old: "Network") -> None:
        """Takes over what `old`, a network of the same depth, has learned.

        New neurons keep their own incoming weights, but nothing that was there listens to them
        yet, so adding one changes no answer.
        """
        before, now = old.architecture.features, self.architecture.features
        for index, (layer, source) in enumerate(zip(self.layers, old.layers, strict=True)):
            if index == 0 and self.architecture.width <= 2:
                pairs = [(now.index(name), before.index(name)) for name in now if name in before]
            else:
                pairs = [(i, i) for i in range(min(layer.shape[1], source.shape[1]) - 1)]
            rows = min(len(layer), len(source))
            layer[:rows] = 0
            for column, source_column in [*pairs, (-1, -1)]:
                layer[:rows, column] = source[:rows, source_column]
