"""Exhibits of a single neuron."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.network import Architecture, Network, Neuron, Weight
from nnsim.game.commands import SetWeights
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.game.worked_example import WorkedExample
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.curves import plot_activation
from nnsim.scenes.learn.exhibit import Exhibit, dial, draggable_input, plain
from nnsim.scenes.learn.labelled import LabelledNetwork, Part
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.lines import LineHandles
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.shading import SIGN_PALETTE
from nnsim.ui.layout import columns, cut_bottom, cut_top, inset, square_in
from nnsim.ui.numbers import factor, fixed, percent, squashed
from nnsim.ui.theme import Colour

NEURON = Neuron(0, 0)
PARTS = {
    "x1": Part(Neuron(-1, 0), "x_{1}", theme.ACCENT),
    "x2": Part(Neuron(-1, 1), "x_{2}", theme.ACCENT),
    "z": Part(NEURON, "z", theme.FORWARD),
    "w1": Part(Weight(0, 0, 0), "w_{1}"),
    "w2": Part(Weight(0, 0, 1), "w_{2}"),
    "b": Part(Weight(0, 0, 2), "b"),
}


class OneNeuron(Exhibit):
    """Setup: `weights`, and `glide_to`, a bias that it moves to by itself."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        weights = setup.get("weights", [0.8, -0.5, 0.3])
        self.network = Network(Architecture(hidden=()), weights, np.float64)
        self.xy = [1.5, 1.0]
        self._glide_to = setup.get("glide_to")
        self._labelled, self._plane = LabelledNetwork(self.network, PARTS, 64), Plane()
        self._labelled.diagram.output_colours = SIGN_PALETTE

    @property
    def is_moving(self) -> bool:
        return self._glide_to is not None

    def _as_tanh(self) -> Network:
        """The same neuron as a hidden one, where the activation is tanh."""
        return Network(Architecture(hidden=(1,)), [*self.network.parameters, 1, 0], np.float64)

    def tick(self) -> None:
        if self._glide_to is not None:
            bias = round(self.network.parameters[2] + 0.02, 2)
            self.network.parameters[2] = min(bias, self._glide_to)
            self._glide_to = None if bias > self._glide_to else self._glide_to

    def colours(self) -> Mapping[str, Colour]:
        return self._labelled.colours()

    def values(self) -> dict[str, str]:
        working = WorkedExample(self._as_tanh(), self.xy[0], self.xy[1])
        numbers = self._labelled.weight_values() | {
            "x1": plain(self.xy[0]),
            "x2": plain(self.xy[1]),
        }
        results = {"z": fixed(working.sum(NEURON), 2), "a": squashed("tanh", working.value(NEURON))}
        return {name: factor(text) for name, text in numbers.items()} | results

    def draw(self, ui: Ui, rect: FRect) -> None:
        labels = {"w1": "Weight w₁", "w2": "Weight w₂", "b": "Bias b"}
        for place, (name, label) in zip(
            columns(cut_bottom(rect, 72, 12), 3, 20), labels.items(), strict=True
        ):
            weight = self._labelled.weights[name]
            value = self.network[weight]
            dial(
                ui,
                place,
                label,
                value,
                (-3, 3),
                partial(self.network.__setitem__, weight),
                colour=theme.sign_colour(value),
            )
        network = self._as_tanh()
        left, right = columns(rect, (10, 11), 24)
        if self.show == "curve":
            z = WorkedExample(network, self.xy[0], self.xy[1]).sum(NEURON)
            plot_activation(ui, inset(square_in(left), 0, -20), "tanh", z, with_slope=False)
        elif self.show != "line":
            numbers = {"x1": plain(self.xy[0]), "x2": plain(self.xy[1]), "z": self.values()["z"]}
            self._labelled.draw(ui, inset(left, 8, 0), numbers, self.lit)
        self._plane.draw(
            ui, square_in(rect if self.show == "line" else right), network, neuron=NEURON
        )
        draggable_input(ui, "input", self._plane, self.xy)
        area = inset(self._plane.rect, 4)
        ui.chip("x₁ →", area.bottomright, 18, theme.TEXT, area)
        ui.chip("↑ x₂", area.topleft, 18, theme.TEXT, area)


class OneLine(Exhibit):
    """The player tries to split XOR with one line."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.experiment = Experiment(Settings(hidden=(), weights=(((2, 0.6, 0),),)))
        self._plane, self._handles = Plane(), LineHandles()
        self._best = 0.0

    def values(self) -> dict[str, str]:
        return {
            "now": percent(self.experiment.scores()[0].accuracy, 0),
            "best": percent(self._best, 0),
        }

    def _set(self, weights: dict[Weight, float]) -> None:
        self.experiment.apply(SetWeights(weights), gesture=0)

    def draw(self, ui: Ui, rect: FRect) -> None:
        experiment, score = self.experiment, self.experiment.scores()[0]
        self._best = max(self._best, experiment.accuracy)
        ui.text("Drag the two yellow handles", cut_top(rect, 28), 20, theme.DIM, "centre")
        self._plane.draw(ui, square_in(rect), experiment.network)
        self._plane.draw_points(ui, experiment.data.train, score.wrong)
        self._handles.draw(ui, self._plane, experiment.network, 0, self._set)
