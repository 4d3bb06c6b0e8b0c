"""The loss for two classes, and its slope. z is the output's sum, and y the class, 0 or 1."""

import numpy as np
from numpy import subtract

from nnsim.core.activations import sigmoid
from nnsim.core.arrays import Array


def cross_entropy(z: Array, y: Array) -> Array:
    """Each point's L = −(y ln p + (1 − y) ln(1 − p)), where p = σ(z)."""
    # −ln p is ln(1 + e^−z), and −ln(1 − p) is ln(1 + e^z). Written so, no z is too large.
    against = z * (1 - 2 * y)
    losses: Array = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
    return losses


def error(z: Array, y: Array, out: Array) -> None:
    """Each point's ∂L/∂z. The chain rule, ∂L/∂p × ∂p/∂z, leaves only p − y."""
    p = sigmoid(z, out)
    subtract(p, y, out)
