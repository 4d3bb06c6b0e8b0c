"""One moment of an experiment. Undo, rewind and saved runs are all made of these."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.points import EXTENT, Points
from nnsim.core.slices import Slice
from nnsim.core.trainer import Progress, Trainer
from nnsim.game.commands import (
    AddPoints,
    Change,
    Command,
    Erase,
    RemovePoint,
    SetPixels,
    SetWeights,
    Switch,
    UseData,
)
from nnsim.game.data import Data
from nnsim.game.freezing import carried_over
from nnsim.game.kinds import MAX_WEIGHT
from nnsim.game.settings import DATA_SETTINGS, MAX_POINTS, Settings, hand_set


@dataclass(frozen=True, eq=False)
class Snapshot:
    settings: Settings
    data: Data
    network: Network
    progress: Progress = field(default_factory=Progress)
    dealt: Settings | None = None  # whose random weights the network began as, if any

    @classmethod
    def start(
        cls, settings: Settings, data: Data | None = None, dealt: Settings | None = None
    ) -> "Snapshot":
        """`dealt` matters only for hand-set weights, which may have begun as random ones."""
        data = data or Data.from_shape(settings)
        settings = settings.for_task(data.task)
        dealt = dealt if settings.weights else settings
        return cls(settings, data, settings.starting_network(), dealt=dealt)

    @property
    def step(self) -> int:
        return self.progress.step

    def trainer(self) -> Trainer:
        return Trainer(self.network.copy(), self.data.train, self.settings.method, self.progress)

    def after(self, command: Command, keep_test: bool = False) -> "Snapshot":
        """The moment after an editing command: this very one if nothing changes."""
        train, architecture = self.data.train, self.network.architecture
        match command:
            case Change():
                return self._changed(command)
            case UseData(data, restart=False):
                return replace(self, data=data)
            case UseData(data, _, setup):
                settings = _with_values(self.settings.for_task(data.task), Change(setup))
                return Snapshot.start(settings, data, self.dealt)
            case AddPoints(points):
                rows = np.column_stack([points.xy.clip(-EXTENT, EXTENT), points.labels]).round(4)
                if not self._takes(rows):  # the data may have changed in mid-stroke
                    return self
                inside = train.alike(rows)
                return self._redrawn((train + inside)[:MAX_POINTS], keep_test)
            case Erase(x, y, radius):
                flat = Slice.central(len(self.data.axes)).flat(train, len(self.data.class_names))
                return self._redrawn(train[flat.distances(x, y) > radius], keep_test)
            case RemovePoint(index):
                return self._redrawn(train[np.arange(len(train)) != index], keep_test)
            case SetPixels(values):
                pixels = train.xy.copy()
                pixels[0, list(values)] = list(values.values())
                return replace(self, data=replace(self.data, train=Points(pixels, train.labels)))
            # Another pointer may have taken a part away in mid-drag.
            case SetWeights(values) if not all(map(architecture.has, values)):
                return self
            case Switch(neuron) if not architecture.has_hidden(neuron):
                return self
            case SetWeights(values):
                network = self.network.copy()
                for weight, value in values.items():
                    network[weight] = float(np.clip(value, -MAX_WEIGHT, MAX_WEIGHT))
                # Before training, hand-set weights are the starting weights: Reset keeps them.
                weights = self.settings.weights if self.step else hand_set(network)
                settings = replace(self.settings, weights=weights)
                return replace(self, network=network, settings=settings)
            case Switch(neuron):
                after = replace(architecture, switched_off=architecture.switched_off ^ {neuron})
                return replace(self, network=Network(after, self.network.parameters))
        raise TypeError(f"{command} does not edit an experiment")

    def _takes(self, rows: Array) -> bool:
        classes = len(self.data.class_names)
        is_known = not classes or np.isin(rows[:, -1], range(classes)).all()
        return rows.shape[1] == len(self.data.axes) + 1 and bool(is_known)

    def _restarted(self, data: Data) -> "Snapshot":
        return Snapshot.start(self.settings, data, self.dealt)

    def _redrawn(self, train: Points, keep_test: bool) -> "Snapshot":
        if len(train) == len(self.data.train):
            return self
        return replace(self, data=self.data.redrawn(train, keep_test))

    def _changed(self, command: Change) -> "Snapshot":
        old = self.settings
        settings = _with_values(old, command)
        changed = set(settings.differences(old))
        data = self.data
        new_shape = "shape" in changed or ("shape" in command.values and data.origin != "shape")
        if new_shape or (changed & DATA_SETTINGS and data.origin == "shape"):
            data = Data.from_shape(settings)
            if not new_shape:  # a level may have named the classes and axes
                data = replace(self.data, train=data.train, test=data.test)
        elif "data_seed" in changed and data.origin == "table":
            # It starts afresh, or it would be tested on rows that it has trained on.
            return replace(self, settings=settings)._restarted(data.split_again(settings.data_seed))
        if not (changed or new_shape or command.restart):
            return self

        new_start = {"seed", "start_weights", "weights", "ignored"} & changed & set(command.values)
        new_depth = len(settings.hidden) != len(old.hidden)
        if command.restart or new_shape or new_start or new_depth:
            return replace(self, settings=settings)._restarted(data)

        network, progress, dealt = self.network, self.progress, self.dealt
        if settings.architecture != old.architecture:
            network = settings.starting_network()
            if self.step:
                network = grown(self.network, settings)
            elif not settings.weights:
                dealt = settings
        if {"optimizer", "hidden", "features"} & changed:
            progress = replace(progress, age=0, memory=())
        return Snapshot(settings, data, network, progress, dealt)


def grown(old: Network, settings: Settings) -> Network:
    """A network of the settings' size that keeps what `old` has learned."""
    architecture = settings.architecture
    off = frozenset(filter(architecture.has, old.architecture.switched_off))
    network = Network.random(replace(architecture, switched_off=off), settings.seed)
    network.inherit(old)
    return settings.without_ignored(network)


def _with_values(old: Settings, command: Change) -> Settings:
    """Hand-set and frozen weights follow a change of size. A new seed drops hand-set ones."""
    values: dict[str, Any] = dict(command.values)
    if "shape" in values:
        values["own_task"] = None
    emptied: dict[str, Any] = {"weights": (), "frozen": ()}
    if "shape" in values or ("features" in values and old.task.width <= 2):
        emptied["ignored"] = ()
    settings = replace(old, **emptied | values)
    before, after = old.architecture, settings.architecture
    if "frozen" not in values and old.frozen:
        settings = replace(settings, frozen=carried_over(old.frozen, before, after))
    is_other = settings.task != old.task or len(settings.hidden) != len(old.hidden)
    if is_other or not old.weights or {"weights", "seed", "start_weights"} & set(values):
        return settings
    return replace(settings, weights=hand_set(grown(old.starting_network(), settings)))
