"""Forward, loss and backward through all the layers: the one copy of the maths."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import DTypeLike

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.arrays import Array
from nnsim.core.features import feature_rows
from nnsim.core.layers import HiddenLayer, Layer, OutputLayer
from nnsim.core.network import Architecture, Network
from nnsim.core.points import Points


def laid_out(architecture: Architecture, dtype: DTypeLike, points: Points) -> tuple[Array, Array]:
    """The inputs, above a row of ones for the bias, and the targets: a column for each point."""
    shape = (architecture.sizes[0] + 1, len(points))
    # A picture's pixels lie together in memory, so that a batch of pictures is quick to gather.
    inputs = np.empty(shape, dtype, order="F" if architecture.sees_pictures else "C")
    inputs[:-1], inputs[-1] = feature_rows(architecture.features, points.xy), 1
    return inputs, architecture.head.targets(points.labels).astype(dtype)


class Pass:
    """Carries a fixed set of points through a network, using its weights of the moment.

    `layers` holds what each layer got and made. Their gradients are views of the flat `gradient`.
    """

    def __init__(self, network: Network, points: Points) -> None:
        self.network, self.points = network, points
        architecture, dtype, count = network.architecture, network.parameters.dtype, len(points)
        self.head = architecture.head
        self.inputs, self.targets = laid_out(architecture, dtype, points)
        self.gradient = np.zeros_like(network.parameters)
        self._share = np.array(1 / max(count, 1), dtype)
        self._slope = ACTIVATIONS[architecture.activation].slope
        self._make_layers()

    @classmethod
    def over(cls, network: Network, xy: Array) -> "Pass":
        """A pass over spots that have no class, to see what the network says there."""
        return cls(network, Points(xy, np.zeros(len(xy), np.int8)))

    def forward(self) -> Array:
        """Returns the output's sums, shape (outputs, points)."""
        for layer in self.layers:
            layer.forward()
        return self.logits

    def backward(self) -> Array:
        """Returns the flat gradient of the mean loss, after `forward`."""
        self.output.backward(self.targets, self._share)
        self._carry_back()
        return self.gradient

    def input_slopes(self) -> Array:
        """How each input moves the log of the odds on each point's class, after `forward`."""
        self.output.deltas[...] = self.head.odds_slopes(self.logits, self.targets)
        self._carry_back()
        slopes: Array = self.layers[0].weights_t.dot(self.layers[0].deltas)[:-1]
        return slopes

    def _carry_back(self) -> None:
        self._slope(self._all_sums, self._all_outputs, self._all_slopes)
        if self._off_rows:
            self._all_slopes[self._off_rows] = 0
        for layer, later in self._way_back:
            layer.backward(later)

    def outputs(self) -> Array:
        """What the output neurons pass on. This and those below come after `forward`."""
        self.head.predict(self.logits, outputs := np.empty_like(self.logits))
        return outputs

    def chances(self) -> Array:
        """Shape (classes, points)."""
        return self.head.chances(self.outputs())

    def probabilities(self) -> Array:
        """The chance of class B for each point."""
        chances: Array = self.chances()[1]
        return chances

    def answers(self) -> Array:
        """Each point's likeliest class, or its number."""
        return self.head.answers(self.logits)

    def losses(self) -> Array:
        return self.head.losses(self.logits, self.targets)

    def loss(self) -> float:
        return float(self.losses().sum()) / max(len(self.points), 1)

    def wrong(self) -> Array:
        """Which points are misclassified."""
        wrong: Array = self.answers() != self.points.labels
        return wrong

    def _make_layers(self) -> None:
        """The hidden layers' arrays are slices of three blocks, so one call finds every slope."""
        network, architecture = self.network, self.network.architecture
        dtype, count = self.inputs.dtype, len(self.points)
        height = sum(size + 1 for size in architecture.hidden)
        self._all_sums, self._all_outputs = np.ones((2, height, count), dtype)
        self._all_slopes = np.empty((height, count), dtype)  # takes no memory until `backward`
        blame = np.empty((max(architecture.hidden, default=0) + 1, count), dtype)
        gradients = architecture.split(self.gradient)

        hidden, inputs, top = list[HiddenLayer](), self.inputs, 0
        self._off_rows: list[int] = []
        for index, size in enumerate(architecture.hidden):
            rows = slice(top, top + size)
            sums, slopes = self._all_sums[rows], self._all_slopes[rows]
            # Each δ takes the place of its slope, which is not needed again.
            layer = HiddenLayer(network.layers[index], gradients[index], inputs, sums, slopes)
            layer.outputs, layer.slopes = self._all_outputs[rows], slopes
            layer.blame, layer.blame_and_bias = blame[:size], blame[: size + 1]
            off = [neuron.row for neuron in architecture.switched_off if neuron.layer == index]
            layer.activate = _silencing(ACTIVATIONS[architecture.activation].apply, off)
            self._off_rows += [top + row for row in off]
            hidden.append(layer)
            inputs, top = self._all_outputs[top : top + size + 1], top + size + 1

        self.logits, deltas = np.zeros((2, self.head.size, count), dtype)
        self.output = OutputLayer(network.layers[-1], gradients[-1], inputs, self.logits, deltas)
        self.output.predict = self.head.predict
        self.layers: list[HiddenLayer | OutputLayer] = [*hidden, self.output]
        later: list[Layer] = [layer for _, layer in pairwise(self.layers)]
        self._way_back = list(zip(hidden, later, strict=True))[::-1]


Activate = Callable[[Array, Array], object]


def _silencing(activate: Activate, rows: list[int]) -> Activate:
    """The activation, for a layer in which these neurons are switched off."""

    def silenced(sums: Array, outputs: Array) -> None:
        activate(sums, outputs)
        outputs[rows] = 0

    return silenced if rows else activate
