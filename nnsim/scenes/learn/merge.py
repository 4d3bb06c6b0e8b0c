"""Two layers beside the one layer that they merge into."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.network import Architecture, Network, Neuron, Weight
from nnsim.game.worked_example import WorkedExample
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.exhibit import Exhibit, draggable_input, plain
from nnsim.scenes.learn.labelled import LabelledNetwork, Part
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import columns, cut_bottom, cut_top, inset, square_in
from nnsim.ui.numbers import factor
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import choices

PARTS = {
    "x1": Part(Neuron(-1, 0), "x_{1}", theme.ACCENT),
    "x2": Part(Neuron(-1, 1), "x_{2}", theme.ACCENT),
    "h1": Part(Neuron(0, 0), "h_{1}", theme.FORWARD),
    "h2": Part(Neuron(0, 1), "h_{2}", theme.FORWARD),
    "out": Part(Neuron(1, 0), "out", theme.LOSS),
    **{
        f"w{r + 1}{c + 1}": Part(Weight(0, r, c), f"w_{{{r + 1}{c + 1}}}")
        for r in (0, 1)
        for c in (0, 1)
    },
    **{f"b{i + 1}": Part(Weight(0, i, 2), f"b_{{{i + 1}}}") for i in (0, 1)},
    **{f"v{i + 1}": Part(Weight(1, 0, i), f"v_{{{i + 1}}}") for i in (0, 1)},
    "c": Part(Weight(1, 0, 2), "c"),
}


class Merge(Exhibit):
    """Setup: `weights`."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        network = Network(
            Architecture(hidden=(2,), activation="linear"), setup["weights"], np.float64
        )
        self.xy = [1.0, 2.0]
        self._labelled, self._planes = LabelledNetwork(network, PARTS, 56), (Plane(), Plane())

    def merged(self) -> Network:
        first, second = self._labelled.network.layers
        weights = second[:, :-1] @ first
        weights[:, -1] += second[:, -1]
        return Network(Architecture(hidden=()), weights.ravel(), np.float64)

    def _use(self, activation: str) -> None:
        old = self._labelled.network
        self._labelled.network = Network(
            replace(old.architecture, activation=activation), old.parameters, np.float64
        )

    def colours(self) -> Mapping[str, Colour]:
        return self._labelled.colours()

    def _numbers(self) -> dict[str, str]:
        (x1, x2), merged = self.xy, self.merged()
        two, one = WorkedExample(self._labelled.network, x1, x2), WorkedExample(merged, x1, x2)
        numbers = {"x1": x1, "x2": x2, "out": two.sum(two.output), "merged": one.sum(one.output)}
        numbers |= {f"h{i + 1}": two.value(Neuron(0, i)) for i in (0, 1)}
        numbers |= dict(zip(("m1", "m2", "mb"), merged.parameters.tolist(), strict=True))
        return {name: plain(value) for name, value in numbers.items()}

    def values(self) -> dict[str, str]:
        numbers = self._numbers() | self._labelled.weight_values()
        return numbers | {f"{name}_": factor(text) for name, text in numbers.items()}

    def draw(self, ui: Ui, rect: FRect) -> None:
        network, numbers = self._labelled.network, self._numbers()
        if self.show == "switch":
            names = {"linear": "No activation", "tanh": "tanh", "relu": "relu"}
            chosen = network.architecture.activation
            choices(
                ui, cut_bottom(rect, 48), names, chosen, lambda name: lambda: self._use(name), 20
            )
        else:
            if network.architecture.activation != "linear":
                self._use("linear")
            self._labelled.draw(
                ui, inset(cut_top(rect, rect.h * 0.5), 30, 0).move(0, 10), numbers, self.lit, 18
            )
        pictures = [
            (f"Two layers: {numbers['out']}", network),
            (f"Merged: {numbers['merged']}", self.merged()),
        ]
        pictures = pictures[:1] if self.show == "first" else pictures
        for place, plane, (title, shown) in zip(
            columns(rect, len(pictures), 20), self._planes, pictures, strict=False
        ):
            cut_top(place, 34, 0)
            plane.draw(ui, square_in(place), shown)
            ui.label(title, (place.centerx, plane.rect.y - 18), 22, theme.TEXT, bold=True)
            draggable_input(ui, title.split(":")[0], plane, self.xy)
