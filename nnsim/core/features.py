"""Input features: the numbers that the network is told about a spot (x, y)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnsim.core.arrays import Array


@dataclass(frozen=True)
class Feature:
    label: str
    compute: Callable[[Array, Array], Array]
    python: str  # how an exported network spells it

    @property
    def needs_y(self) -> bool:
        return "y" in self.python


FEATURES = {
    "x": Feature("x", lambda x, y: x, "x"),
    "y": Feature("y", lambda x, y: y, "y"),
    "x2": Feature("x²", lambda x, y: x * x, "x * x"),
    "y2": Feature("y²", lambda x, y: y * y, "y * y"),
    "xy": Feature("xy", lambda x, y: x * y, "x * y"),
    "sin_x": Feature("sin x", lambda x, y: np.sin(x), "math.sin(x)"),
    "sin_y": Feature("sin y", lambda x, y: np.sin(y), "math.sin(y)"),
}


def feature_rows(names: tuple[str, ...], xy: Array) -> Array:
    """Turns spots of shape (points, width) into inputs of shape (features, points)."""
    if xy.shape[1] > 2:
        return xy.T
    return np.array([FEATURES[name].compute(xy[:, 0], xy[:, -1]) for name in names])
