"""One layer's step forward, and its step back, as in the lesson "One step by hand".

Every array has a column for each point, and is made once: `a.dot(b, c)` and `multiply(a, b, c)`
write into c. The inputs end in a row of ones, so the bias is one more weight.
"""

from collections.abc import Callable

from numpy import multiply, subtract

from nnsim.core.arrays import Array


class Layer:
    def __init__(self, weights: Array, gradient: Array, inputs: Array, sums: Array, deltas: Array):
        self.weights, self.gradient = weights, gradient  # (neurons, inputs + 1)
        self.inputs = inputs  # (inputs + 1, points)
        self.sums, self.deltas = sums, deltas  # (neurons, points): z, and δ = ∂L/∂z
        self.weights_t, self.inputs_t = weights.T, inputs.T  # views, which follow the changes


class OutputLayer(Layer):
    predict: Callable[[Array, Array], object]  # the head's

    def forward(self) -> None:
        self.weights.dot(self.inputs, self.sums)  # z = v·h + c

    def backward(self, targets: Array, share: Array) -> None:
        """`share` is 1 / points, since the loss is their mean."""
        self.predict(self.sums, self.deltas)
        subtract(self.deltas, targets, self.deltas)  # δ = p − y
        multiply(self.deltas, share, self.deltas)
        self.deltas.dot(self.inputs_t, self.gradient)  # ∂L/∂v = δ × h


class HiddenLayer(Layer):
    outputs: Array  # h = f(z)
    slopes: Array  # f′(z)
    blame: Array  # ∂L/∂h
    blame_and_bias: Array  # the same, above a row that belongs to the ones and is not used
    activate: Callable[[Array, Array], object]

    def forward(self) -> None:
        self.weights.dot(self.inputs, self.sums)  # z = w·x + b
        self.activate(self.sums, self.outputs)  # h = f(z)

    def backward(self, later: Layer) -> None:
        later.weights_t.dot(later.deltas, self.blame_and_bias)  # ∂L/∂h = δ_later × v
        multiply(self.blame, self.slopes, self.deltas)  # δ = ∂L/∂h × f′(z)
        self.deltas.dot(self.inputs_t, self.gradient)  # ∂L/∂w = δ × x
