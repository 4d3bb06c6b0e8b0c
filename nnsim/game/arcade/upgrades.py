"""What a Point Storm player can pick between waves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nnsim.game.kinds import MAX_NEURONS
from nnsim.game.settings import Settings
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
    catches: int = 0


def _neurons(settings: Settings) -> dict[str, Any] | None:
    hidden = tuple(size + 2 for size in settings.hidden)
    return {"hidden": hidden} if max(hidden) <= MAX_NEURONS else None


def _layer(settings: Settings) -> dict[str, Any] | None:
    return {"hidden": (*settings.hidden, settings.hidden[-1])} if len(settings.hidden) < 2 else None


def _features(settings: Settings) -> dict[str, Any] | None:
    return None if "xy" in settings.features else {"features": ("x", "y", "x2", "y2", "xy")}


def _prune(settings: Settings) -> dict[str, Any] | None:
    hidden = tuple(size - 1 for size in settings.hidden)
    return {"hidden": hidden} if min(hidden) >= 3 else None


UPGRADES = (
    Upgrade(
        "more-neurons",
        _("More neurons"),
        _("It can draw more bends."),
        "plus",
        _neurons,
    ),
    Upgrade(
        "another-layer",
        _("Another layer"),
        _("It can follow twistier patterns."),
        "network",
        _layer,
    ),
    Upgrade(
        "curved-inputs",
        _("Curved inputs"),
        _("Circles and corners become easy."),
        "ring",
        _features,
    ),
    Upgrade(
        "fewer-neurons",
        _("Fewer neurons"),
        _("It can draw fewer bends."),
        "minus",
        _prune,
    ),
    Upgrade(
        "more-catches",
        _("More catches"),
        _("Two more catches in every wave."),
        "corners",
        lambda settings: {},
        catches=2,
    ),
    Upgrade(
        "bigger-battery",
        _("Bigger battery"),
        _("A quarter more energy to start each wave."),
        "bolt",
        lambda settings: {},
        energy=25,
    ),
)
