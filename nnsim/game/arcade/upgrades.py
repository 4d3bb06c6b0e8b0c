"""What a Point Storm player can pick between waves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nnsim.game.kinds import MAX_NEURONS
from nnsim.game.settings import RATES, Settings
from nnsim.messages import Text, _


@dataclass(frozen=True)
class Upgrade:
    """`values` gives the settings that it changes, or None if it has nothing left to give."""

    id: str
    title: Text
    text: Text
    icon: str
    values: Callable[[Settings], dict[str, Any] | None]
    energy: int = 0


def _neurons(settings: Settings) -> dict[str, Any] | None:
    hidden = tuple(size + 3 for size in settings.hidden)
    return {"hidden": hidden} if max(hidden) <= MAX_NEURONS else None


def _layer(settings: Settings) -> dict[str, Any] | None:
    return {"hidden": (*settings.hidden, settings.hidden[-1])} if len(settings.hidden) < 3 else None


def _features(settings: Settings) -> dict[str, Any] | None:
    return None if "xy" in settings.features else {"features": ("x", "y", "x2", "y2", "xy")}


def _momentum(settings: Settings) -> dict[str, Any] | None:
    gentler = max(rate for rate in RATES if rate <= max(settings.learning_rate / 3, 0.03))
    return (
        {"optimizer": "momentum", "learning_rate": gentler} if settings.optimizer == "sgd" else None
    )


UPGRADES = (
    Upgrade(
        "more-neurons",
        _("More neurons"),
        _("Three more in each layer: more lines to bend."),
        "plus",
        _neurons,
    ),
    Upgrade(
        "another-layer",
        _("Another layer"),
        _("Bends of bends, for twisty patterns."),
        "network",
        _layer,
    ),
    Upgrade(
        "curved-inputs",
        _("Curved inputs"),
        _("Adds x², y² and xy: good for circles and corners."),
        "ring",
        _features,
    ),
    Upgrade(
        "momentum",
        _("Momentum"),
        _("Steps gather speed. It likes a lower rate."),
        "step",
        _momentum,
    ),
    Upgrade(
        "bigger-battery",
        _("Bigger battery"),
        _("Train for longer, and recharge faster."),
        "bolt",
        lambda settings: {},
        40,
    ),
)
