"""Setups that work: one that solves each shape, and the deep circle."""

from typing import Any

from nnsim.game.commands import Change
from nnsim.game.settings import Settings

_PLAIN = {
    name: getattr(Settings(), name)
    for name in ("features", "activation", "start_weights", "batch_size", "optimizer", "l1", "l2")
}
FLEXIBLE: dict[str, Any] = {"hidden": (12, 12), "optimizer": "adam", "learning_rate": 0.02}
_SETUPS: dict[str, dict[str, Any]] = {
    "xor": {"hidden": (4,), "learning_rate": 1.0},
    "blobs": {"hidden": (), "learning_rate": 0.3},
    "circle": {"hidden": (5, 5), "learning_rate": 0.6},
    "moons": {"hidden": (6, 4), "learning_rate": 0.6},
    "spiral": FLEXIBLE,
    "checker": FLEXIBLE,
    "blank": FLEXIBLE,
}


def try_this(shape: str) -> Change:
    return Change({**_PLAIN, **_SETUPS[shape], "weights": ()}, restart=True)


DEEP_CIRCLE = Change({**try_this("circle").values, "shape": "circle"}, restart=True)
