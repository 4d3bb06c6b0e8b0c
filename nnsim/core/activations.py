"""Activation functions, each beside its slope. All write into `out`, to allocate nothing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import add, multiply, square, subtract, tanh

from nnsim.core.arrays import HALF, ONE, ZERO, Array

LEAK = 0.1


@dataclass(frozen=True)
class Activation:
    """`apply(z, out)` gives a = f(z), and `slope(z, a, out)` gives f′(z).

    Starting weights have the spread gain / √inputs, which keeps the signal's size about the
    same from layer to layer.
    """

    apply: Callable[[Array, Array], object]
    slope: Callable[[Array, Array, Array], object]
    gain: float
    python: str  # how an exported network spells it

    def at(self, z: Array | float) -> tuple[Array, Array]:
        """Returns f(z) and f′(z) as new arrays."""
        sums = np.asarray(z, np.float64)
        values, slopes = np.empty_like(sums), np.empty_like(sums)
        self.apply(sums, values)
        self.slope(sums, values, slopes)
        return values, slopes


def tanh_slope(z: Array, a: Array, out: Array) -> None:
    square(a, out)
    subtract(ONE, out, out)


def sigmoid(z: Array, out: Array) -> Array:
    # Equal to 1 / (1 + e^−z), but it cannot overflow.
    multiply(z, HALF, out)
    tanh(out, out)
    add(out, ONE, out)
    multiply(out, HALF, out)
    return out


def softmax(z: Array, out: Array) -> None:
    """e^z / Σ e^z down each column: chances that add up to 1."""
    subtract(z, np.maximum.reduce(z), out)  # this changes no chance, but nothing can overflow
    np.exp(out, out)
    np.divide(out, add.reduce(out), out)


def sigmoid_slope(z: Array, a: Array, out: Array) -> None:
    subtract(ONE, a, out)
    out *= a


def relu(z: Array, out: Array) -> None:
    np.maximum(z, ZERO, out=out)


def relu_slope(z: Array, a: Array, out: Array) -> None:
    np.greater(z, ZERO, out)


def leaky_relu(z: Array, out: Array) -> None:
    multiply(z, LEAK, out)
    np.maximum(z, out, out=out)


def leaky_relu_slope(z: Array, a: Array, out: Array) -> None:
    np.greater(z, ZERO, out)
    np.maximum(out, LEAK, out=out)


def silu(z: Array, out: Array) -> None:
    sigmoid(z, out)
    out *= z


def silu_slope(z: Array, a: Array, out: Array) -> None:
    sigmoid(z, out)
    out *= ONE - a
    out += a


def linear(z: Array, out: Array) -> None:
    out[...] = z


def linear_slope(z: Array, a: Array, out: Array) -> None:
    out.fill(1)


ACTIVATIONS = {
    "tanh": Activation(tanh, tanh_slope, 1.0, "math.tanh(z)"),
    "relu": Activation(relu, relu_slope, 2**0.5, "max(z, 0)"),
    "sigmoid": Activation(sigmoid, sigmoid_slope, 2.0, "(1 + math.tanh(z / 2)) / 2"),
    "leaky_relu": Activation(leaky_relu, leaky_relu_slope, 2**0.5, f"max(z, {LEAK} * z)"),
    "silu": Activation(silu, silu_slope, 2**0.5, "z * (1 + math.tanh(z / 2)) / 2"),
    "linear": Activation(linear, linear_slope, 1.0, "z"),
}
