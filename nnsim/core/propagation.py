"""Forward, loss and backward: the one copy of the maths."""

from itertools import accumulate

import numpy as np

from nnsim.core.activations import ACTIVATIONS, sigmoid
from nnsim.core.arrays import HALF, Array
from nnsim.core.features import feature_rows
from nnsim.core.network import Network
from nnsim.core.points import Points


class Pass:
    """Carries a fixed set of points through a network, using its weights of the moment.

    Arrays have the shape (neurons, points), are allocated once, and are listed by layer:

    - `inputs[l]`: what layer l reads, with a last row of ones that multiplies the bias;
    - `sums[l]`: its weighted sums z;
    - `outputs[l]`: f(z), for the hidden layers;
    - `deltas[l]`: how the mean loss changes with each z;
    - `gradients[l]`: how it changes with each weight; these are views of the flat `gradient`.
    """

    def __init__(self, network: Network, points: Points) -> None:
        self.network, self.points = network, points
        architecture, dtype, count = network.architecture, network.parameters.dtype, len(points)
        activation = ACTIVATIONS[architecture.activation]
        self._activate, self._slope = activation.apply, activation.slope

        # The features, the row of ones, and 1 − 2y. One block, so one copy loads a mini-batch.
        self.examples = np.ones((len(architecture.features) + 2, count), dtype)
        self.examples[:-2] = feature_rows(architecture.features, points.xy)
        self.examples[-1] = 1 - 2 * points.labels
        self._signs = self.examples[-1:]

        # The hidden layers share blocks too, so one call finds every neuron's slope.
        ends = list(accumulate(size + 1 for size in architecture.hidden))
        spans = [(end - size - 1, end) for size, end in zip(architecture.hidden, ends, strict=True)]
        height = ends[-1] if ends else 0
        self._all_sums, self._all_outputs, self._all_deltas = np.ones((3, height, count), dtype)
        self.logits, self._error = np.zeros((2, 1, count), dtype)
        self.inputs = [self.examples[:-1], *(self._all_outputs[a:b] for a, b in spans)]
        self.outputs = [block[:-1] for block in self.inputs[1:]]
        self.sums = [*(self._all_sums[a : b - 1] for a, b in spans), self.logits]
        self.deltas = [*(self._all_deltas[a : b - 1] for a, b in spans), self._error]
        self.gradient = np.zeros_like(network.parameters)
        self.gradients = architecture.split(self.gradient)
        self._half_mean = np.array(0.5 / max(count, 1), dtype)

        off = architecture.switched_off
        self._off_rows = [spans[layer][0] + row for layer, row in off]
        returning = np.empty((max(architecture.hidden, default=0) + 1, count), dtype)
        # Looking these up in every step would take longer than the arithmetic does.
        self._forward_plan = [
            (network.layers[i], self.inputs[i], self.sums[i], self.outputs[i],
             [row for layer, row in off if layer == i])
            for i in range(len(spans))
        ]  # fmt: skip
        self._backward_plan = [
            (network.layers[i + 1].T, self.deltas[i + 1], returning[: size + 1], returning[:size],
             self.deltas[i], self.inputs[i].T, self.gradients[i])
            for i, size in reversed(list(enumerate(architecture.hidden)))
        ]  # fmt: skip
        self._last_weights, self._last_inputs = network.layers[-1], self.inputs[-1]
        self._last_gradient, self._last_inputs_t = self.gradients[-1], self.inputs[-1].T

    @classmethod
    def over(cls, network: Network, xy: Array) -> "Pass":
        """A pass over spots that have no class, to see what the network says there."""
        return cls(network, Points(xy, np.zeros(len(xy), np.int8)))

    def forward(self) -> Array:
        """Returns the output's sums, shape (1, points): above zero means class B."""
        for weights, inputs, sums, outputs, switched_off in self._forward_plan:
            weights.dot(inputs, sums)
            self._activate(sums, outputs)
            if switched_off:
                outputs[switched_off] = 0
        self._last_weights.dot(self._last_inputs, self.logits)
        return self.logits

    def probabilities(self) -> Array:
        """The chance of class B for each point, after `forward`."""
        return sigmoid(self.logits[0], np.empty_like(self.logits[0]))

    def losses(self) -> Array:
        """Each point's cross-entropy, after `forward`."""
        # −ln p is ln(1 + e^−z). Written like this, no z is too large for it.
        against = (self.logits * self._signs)[0]
        losses: Array = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        return losses

    def loss(self) -> float:
        return float(self.losses().sum()) / max(len(self.points), 1)

    def wrong(self) -> Array:
        """Which points are misclassified, after `forward`."""
        wrong: Array = (self.logits[0] >= 0) != (self._signs[0] < 0)
        return wrong

    def backward(self) -> Array:
        """Returns the flat gradient of the mean loss, after `forward`."""
        # The output's error, (p − y) / points, is (tanh(z / 2) + 1 − 2y) / (2 × points).
        error = self._error
        np.multiply(self.logits, HALF, error)
        np.tanh(error, error)
        error += self._signs
        error *= self._half_mean
        error.dot(self._last_inputs_t, self._last_gradient)

        self._slope(self._all_sums, self._all_outputs, self._all_deltas)
        if self._off_rows:
            self._all_deltas[self._off_rows] = 0
        for weights_t, later, with_bias, blame, deltas, inputs_t, gradient in self._backward_plan:
            weights_t.dot(later, with_bias)
            deltas *= blame  # the slope, times the blame that comes back from the next layer
            deltas.dot(inputs_t, gradient)
        return self.gradient
