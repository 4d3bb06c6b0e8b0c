"""Everything that a player can ask of an experiment.

`controls` names what a command touches, so that a level can lock it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from nnsim.core.network import Neuron, Weight
from nnsim.core.points import Points
from nnsim.game.data import Data
from nnsim.game.freezing import toggled
from nnsim.game.settings import Settings


class Command:
    control: ClassVar[str] = ""

    @property
    def controls(self) -> set[str]:
        return {self.control} - {""}


@dataclass(frozen=True)
class Change(Command):
    """Gives settings new values. Training carries on where it can, unless `restart` is set."""

    values: Mapping[str, Any] = field(hash=False)
    restart: bool = False

    @property
    def controls(self) -> set[str]:
        return set(self.values)


def change(**values: Any) -> Change:
    return Change(values)


def new_weights(settings: Settings) -> Change:
    return change(seed=(settings.seed + 1) % 2**32)


def freeze(settings: Settings, place: tuple[int, ...]) -> Change:
    """Or thaws it, if all of it is frozen. `freezing.py` says what a place is."""
    return change(frozen=toggled(settings.architecture, settings.frozen, place))


def ignore(settings: Settings, number: int) -> Change:
    """Or heeds that input again. They are counted from 1."""
    return change(ignored=tuple({*settings.ignored} ^ {number}))


def fresh_data(settings: Settings) -> Change:
    return change(data_seed=(settings.data_seed + 1) % 2**32)


RESET = Change({}, restart=True)


@dataclass(frozen=True)
class AddPoints(Command):
    control = "draw"
    points: Points


@dataclass(frozen=True)
class Erase(Command):
    """Removes the training points within `radius` of a spot."""

    control = "erase"
    x: float
    y: float
    radius: float


CLEAR = Erase(0, 0, float("inf"))


@dataclass(frozen=True)
class RemovePoint(Command):
    control = "erase"
    index: int


@dataclass(frozen=True)
class SetPixels(Command):
    """Gives pixels of the first training picture so much ink, from 0 to 1."""

    control = "pixels"
    values: Mapping[int, float] = field(hash=False)


@dataclass(frozen=True)
class UseData(Command):
    """`setup` holds settings that change with it."""

    control = "shape"
    data: Data
    restart: bool = True
    setup: Mapping[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class SetWeights(Command):
    control = "weights"
    values: Mapping[Weight, float] = field(hash=False)


@dataclass(frozen=True)
class Switch(Command):
    """Switches a hidden neuron off, or on again."""

    control = "switch_off"
    neuron: Neuron


@dataclass(frozen=True)
class Rewind(Command):
    """Goes to any step of this run. With `exact` off, to the nearest that needs no replay."""

    control = "rewind"
    step: int
    exact: bool = True


@dataclass(frozen=True)
class Undo(Command):
    pass


@dataclass(frozen=True)
class Redo(Command):
    pass


@dataclass(frozen=True)
class StartOrPause(Command):
    control = "train"


@dataclass(frozen=True)
class NextPhase(Command):
    control = "train"


@dataclass(frozen=True)
class OneStep(Command):
    control = "train"


@dataclass(frozen=True)
class SetSpeed(Command):
    control = "train"
    index: int


@dataclass(frozen=True)
class ToggleTurbo(Command):
    control = "train"
