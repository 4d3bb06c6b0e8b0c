"""What a network's outputs stand for: one of two classes, one of many, or a number.

z holds the outputs' sums, p what they predict, and y what they should: each (outputs, points).
Each loss is paired with its prediction so that the chain rule, ∂L/∂p × ∂p/∂z, leaves only p − y.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from nnsim.core.activations import linear, sigmoid, softmax
from nnsim.core.arrays import Array
from nnsim.core.pictures import PIXELS

MAX_CLASSES = 10
MAX_INPUTS = 64


@dataclass(frozen=True)
class Head:
    size: int = 1  # the number of output neurons
    activation: ClassVar[str]

    def targets(self, labels: Array) -> Array:
        """y, from each point's class or number."""
        return labels[None]

    def predict(self, z: Array, out: Array) -> object:
        """Writes p into `out`."""
        raise NotImplementedError

    def losses(self, z: Array, y: Array) -> Array:
        """One for each point."""
        raise NotImplementedError

    def answers(self, z: Array) -> Array:
        """Each point's likeliest class, or its number."""
        raise NotImplementedError

    def chances(self, p: Array) -> Array:
        """A row for each class."""
        return p

    def odds_slopes(self, z: Array, y: Array) -> Array:
        """∂/∂z of the log of the odds on the right class. Unlike p − y, it never fades."""
        slopes: Array = 2 * y - 1
        return slopes


class TwoClasses(Head):
    """One output, the chance of the second class."""

    activation, predict = "sigmoid", staticmethod(sigmoid)

    def losses(self, z: Array, y: Array) -> Array:
        # L = −(y ln p + (1 − y) ln(1 − p)). −ln p is ln(1 + e^−z), and −ln(1 − p) is ln(1 + e^z).
        # Written so, no z is too large.
        against = z[0] * (1 - 2 * y[0])
        losses: Array = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
        return losses

    def answers(self, z: Array) -> Array:
        classes: Array = (z[0] >= 0).view(np.int8)
        return classes

    def chances(self, p: Array) -> Array:
        return np.vstack([1 - p, p])


class ManyClasses(Head):
    """An output for each class. y is 1 for the right one, and 0 for the others."""

    activation, predict = "softmax", staticmethod(softmax)

    def targets(self, labels: Array) -> Array:
        is_right: Array = np.arange(self.size)[:, None] == labels
        return is_right

    def losses(self, z: Array, y: Array) -> Array:
        # L = −ln(the right class's p) = ln Σ e^z − its z.
        lowered = z - z.max(axis=0)
        losses: Array = np.log(np.exp(lowered).sum(axis=0)) - (lowered * y).sum(axis=0)
        return losses

    def answers(self, z: Array) -> Array:
        classes: Array = z.argmax(axis=0).astype(np.int8)
        return classes

    def odds_slopes(self, z: Array, y: Array) -> Array:
        softmax(np.where(y, -np.inf, z), rivals := np.empty_like(z))
        slopes: Array = y - rivals
        return slopes


class OneNumber(Head):
    """One output, whose sum is the answer."""

    activation, predict = "linear", staticmethod(linear)

    def losses(self, z: Array, y: Array) -> Array:
        losses: Array = np.square(z[0] - y[0]) / 2
        return losses

    def answers(self, z: Array) -> Array:
        numbers: Array = z[0].copy()
        return numbers

    def chances(self, p: Array) -> Array:
        return p[:0]


class Task(NamedTuple):
    """What goes into a network, and what comes out."""

    width: int = 2  # the numbers that describe one point
    classes: int = 2  # 0 if the answer is a number
    names: tuple[str, ...] = ()  # of the inputs, if there are more than x and y; pixels have none

    @property
    def is_pictures(self) -> bool:
        return self.width == PIXELS

    @property
    def head(self) -> Head:
        if self.classes > 2:
            return ManyClasses(self.classes)
        return TwoClasses() if self.classes else OneNumber()


TWO_CLASSES = TwoClasses()
