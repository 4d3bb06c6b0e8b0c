"""Counts what a player has changed, for levels that allow only a few fixes."""

from functools import lru_cache

import numpy as np

from nnsim.core.network import Neuron
from nnsim.game.commands import Change
from nnsim.game.levels.level import ALWAYS_UNLOCKED, Level
from nnsim.game.settings import SPECS, Settings
from nnsim.game.snapshot import Snapshot


def changes_in(level: Level, moment: Snapshot) -> set[object]:
    """Each setting, input and neuron that is not as the level has it; and drawing, and erasing."""
    found: set[object] = set(_in_settings(level, moment.settings))
    found |= {("off", neuron) for neuron in moment.network.architecture.switched_off}
    if moment.data is not level.data and moment.settings.points == level.settings.points:
        now, given = set(moment.data.train.rows()), set(level.data.train.rows())
        found |= {name for name, rows in (("draw", now - given), ("erase", given - now)) if rows}
    return found


@lru_cache(maxsize=8)
def _in_settings(level: Level, settings: Settings) -> frozenset[object]:
    own, values = level.settings, settings.differences(level.settings)
    # Hand-set and frozen weights follow the other settings. That is no change of the player's.
    names = (values.keys() & SPECS.keys()) - {"weights", "frozen"} - ALWAYS_UNLOCKED
    followed = Snapshot.start(own, level.data).after(Change({name: values[name] for name in names}))
    found: set[object] = {*names - {"features", "ignored"}}
    found |= set(own.features) ^ set(settings.features) | set(own.ignored) ^ set(settings.ignored)
    found |= set(settings.frozen) ^ set(followed.settings.frozen)
    layers = zip(followed.network.layers, settings.starting_network().layers, strict=True)
    for layer, (dealt, now) in enumerate(layers):
        found |= {Neuron(layer, int(row)) for row in np.flatnonzero((dealt != now).any(axis=1))}
    return frozenset(found)
