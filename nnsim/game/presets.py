"""Setups that work: one that solves each shape, one for any table, and the deep circle."""

from typing import Any

from nnsim.core.heads import Task
from nnsim.game.commands import Change
from nnsim.game.data import Data
from nnsim.game.settings import Settings

_PLAIN = {
    name: getattr(Settings(), name)
    for name in ("features", "activation", "start_weights", "batch_size", "optimizer", "l1", "l2")
} | {"weights": ()}
FLEXIBLE: dict[str, Any] = {"hidden": (12, 12), "optimizer": "adam", "learning_rate": 0.02}
_SETUPS: dict[str, dict[str, Any]] = {
    "xor": {"hidden": (4,), "learning_rate": 1.0},
    "blobs": {"hidden": (), "learning_rate": 0.3},
    "circle": {"hidden": (5, 5), "learning_rate": 0.6},
    "moons": {"hidden": (6, 4), "learning_rate": 0.6},
    "spiral": FLEXIBLE,
    "checker": FLEXIBLE,
    "rings": {"hidden": (8,), "learning_rate": 1.0},
    "clouds": {"hidden": (4,), "learning_rate": 1.0},
    "pinwheel": {"hidden": (8, 8), "optimizer": "adam", "learning_rate": 0.02},
    "wave": {"hidden": (4,), "optimizer": "adam", "learning_rate": 0.06},
    "stairs": {"hidden": (4,), "optimizer": "adam", "learning_rate": 0.06},
    "hill": {"hidden": (6,), "optimizer": "adam", "learning_rate": 0.06},
    "saddle": {"hidden": (6,), "optimizer": "adam", "learning_rate": 0.06},
    "blank": FLEXIBLE,
}
# A table's L2 is this over its rows: the fewer there are, the more it must be kept from
# learning them by heart. A number's misses are larger than a class's, and so is its penalty.
CAUTION = {"classes": 1.0, "number": 10.0}


def try_this(shape: str) -> Change:
    return Change({**_PLAIN, **_SETUPS[shape]}, restart=True)


def suited_to(data: Data, shape: str) -> Change:
    """For these points, which are that shape's if they are a shape's at all."""
    if data.origin == "table" and data.task != Task():
        return Change({**_PLAIN, **table_setup(data)}, restart=True)
    return try_this(shape if data.origin == "shape" else "blank")


def table_setup(data: Data) -> dict[str, Any]:
    """What a table starts with, unless it has the two inputs and two classes of the defaults."""
    if data.task == Task():
        return {}
    l2 = CAUTION["number" if data.target else "classes"] / len(data.train)
    setup = {"hidden": (8,), "optimizer": "adam", "learning_rate": 0.02, "l2": float(f"{l2:.1g}")}
    return _PLAIN | setup


def shape_setup(old: Task, shape: str) -> dict[str, Any]:
    """What must change along with the shape. The rate that suits classes blows a number up."""
    is_same_kind = bool(old.classes) == bool(Settings(shape=shape).task.classes)
    return (
        {} if is_same_kind else {"optimizer": "sgd"} | _SETUPS["xor" if not old.classes else shape]
    )


DEEP_CIRCLE = Change({**try_this("circle").values, "shape": "circle"}, restart=True)
