"""Two layers beside the one layer that they merge into."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from nnsim.core.network import Architecture, Network, Neuron, Weight
from nnsim.game.settings import shown
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, InputDot, picker, plain
from nnsim.scenes.learn.labelled import LabelledNetwork, Part
from nnsim.ui import theme
from nnsim.ui.figures.field import Shading, shaded
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Pad, Rest, Row, Share, Square, Stack
from nnsim.ui.numbers import factor
from nnsim.ui.styles import SECTION
from nnsim.ui.theme import Colour

PARTS = {
    "x1": Part(Neuron(-1, 0), "x_{1}", theme.ACCENT),
    "x2": Part(Neuron(-1, 1), "x_{2}", theme.ACCENT),
    "h1": Part(Neuron(0, 0), "h_{1}", theme.FORWARD),
    "h2": Part(Neuron(0, 1), "h_{2}", theme.FORWARD),
    "out": Part(Neuron(1, 0), _("out"), theme.LOSS),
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

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        network = Network(
            Architecture(hidden=(2,), activation="linear"), setup["weights"], np.float64
        )
        self.input = InputDot(1, 2)
        self._labelled, self._shadings = LabelledNetwork(network, PARTS, 56), (Shading(), Shading())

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
        x1, x2, merged = self.input.x, self.input.y, self.merged()
        two, one = WorkedExample(self._labelled.network, (x1, x2)), WorkedExample(merged, (x1, x2))
        numbers = {"x1": x1, "x2": x2, "out": two.sum(two.output), "merged": one.sum(one.output)}
        numbers |= {f"h{i + 1}": two.value(Neuron(0, i)) for i in (0, 1)}
        numbers |= dict(zip(("m1", "m2", "mb"), merged.parameters.tolist(), strict=True))
        return {name: plain(value) for name, value in numbers.items()}

    def values(self) -> dict[str, str]:
        numbers = self._numbers() | self._labelled.weight_values()
        return numbers | {f"{name}_": factor(text) for name, text in numbers.items()}

    def update(self, frame: Frame) -> None:
        if self.show != "switch" and self._labelled.network.architecture.activation != "linear":
            self._use("linear")
        self._labelled.update(frame)
        for shading, network in zip(
            self._shadings, (self._labelled.network, self.merged()), strict=True
        ):
            shading.update(frame, network)

    def layout(self) -> Node:
        numbers = self._numbers()

        def picture(index: int, id: str, title: Text) -> Node:
            field = Square(Stack(shaded(self._shadings[index].shown), self.input.layout(id)))
            return Share(Column(Label(title, SECTION, align="centre"), Rest(field), gap=2))

        pictures = Row(
            picture(0, "two-layers", _("Two layers: {value}", value=numbers["out"])),
            None
            if self.show == "first"
            else picture(1, "merged", _("Merged: {value}", value=numbers["merged"])),
            gap=20,
        )
        if self.show == "switch":
            names = {
                "linear": _("No activation"),
                **{name: shown("activation", name) for name in ("tanh", "relu")},
            }
            switch = picker(names, self._labelled.network.architecture.activation, self._use)
            return Column(Rest(Pad(pictures, 0, 60)), switch)
        return Column(Rest(Pad(self._labelled.layout(numbers, self.lit), 30, 6)), Rest(pictures))
