"""Optimizers turn a gradient into the change that is subtracted from the weights."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy import multiply

from nnsim.core.arrays import Array

MOMENTUM = 0.9
SQUARE_MOMENTUM = 0.999
EPSILON = 1e-8
# As arrays of each precision, for the reason that `arrays.py` gives.
FADES = {kind: (np.array(MOMENTUM, kind), np.array(SQUARE_MOMENTUM, kind)) for kind in "fd"}


@dataclass(frozen=True)
class Optimizer:
    """`change(gradient, rate, memory, age, out)` writes the change into `out`.

    `memory` is `memory_rows` arrays shaped like the gradient, which start at zero, and `age`
    counts the steps since then, this one included.
    """

    change: Callable[[Array, Array, list[Array], int, Array], None]
    memory_rows: int


def sgd(gradient: Array, rate: Array, memory: list[Array], age: int, out: Array) -> None:
    multiply(gradient, rate, out)


def momentum(gradient: Array, rate: Array, memory: list[Array], age: int, out: Array) -> None:
    (velocity,) = memory
    velocity *= FADES[velocity.dtype.char][0]
    velocity += gradient
    multiply(velocity, rate, out)


def adam(gradient: Array, rate: Array, memory: list[Array], age: int, out: Array) -> None:
    # Fading sums. The factors that make averages of them are folded into two plain numbers.
    total, square_total = memory
    fade, square_fade = FADES[total.dtype.char]
    total *= fade
    total += gradient
    square_total *= square_fade
    square_total += np.square(gradient, out)
    to_mean = (1 - MOMENTUM) / (1 - MOMENTUM**age)
    to_size = ((1 - SQUARE_MOMENTUM) / (1 - SQUARE_MOMENTUM**age)) ** 0.5
    np.sqrt(square_total, out)
    out += EPSILON / to_size
    np.divide(total, out, out)
    out *= float(rate) * to_mean / to_size


OPTIMIZERS = {
    "sgd": Optimizer(sgd, memory_rows=0),
    "momentum": Optimizer(momentum, memory_rows=1),
    "adam": Optimizer(adam, memory_rows=2),
}
