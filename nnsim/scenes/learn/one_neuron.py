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
from nnsim.messages import Text, _, verbatim
from nnsim.scenes.base import Services
from nnsim.scenes.learn.curves import plot_activation
from nnsim.scenes.learn.exhibit import Exhibit, InputDot, dial, plain
from nnsim.scenes.learn.labelled import LabelledNetwork, Part
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Drag
from nnsim.ui.figures.field import LiveField, Shading, shaded
from nnsim.ui.figures.lines import Line, LineHandles, draw_line
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.shading import SIGN_PALETTE
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Pad, Picture, Rest, Row, Share, Square, Stack, halves
from nnsim.ui.numbers import factor, fixed, percent, squashed
from nnsim.ui.styles import LEAD, STORY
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

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        weights = setup.get("weights", [0.8, -0.5, 0.3])
        self.network = Network(Architecture(hidden=()), weights, np.float64)
        self.input = InputDot(1.5, 1)
        self._glide_to = setup.get("glide_to")
        self._labelled = LabelledNetwork(self.network, PARTS, 64, SIGN_PALETTE)
        self._shading = Shading()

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
        working = WorkedExample(self._as_tanh(), (self.input.x, self.input.y))
        numbers = self._labelled.weight_values() | {
            "x1": plain(self.input.x),
            "x2": plain(self.input.y),
        }
        results = {"z": fixed(working.sum(NEURON), 2), "a": squashed("tanh", working.value(NEURON))}
        return {name: factor(text) for name, text in numbers.items()} | results

    def update(self, frame: Frame) -> None:
        self._labelled.update(frame)
        self._shading.update(frame, self._as_tanh(), NEURON)

    def _dial(self, name: str, label: Text) -> Node:
        weight = self._labelled.weights[name]
        value, turn = self.network[weight], partial(self.network.__setitem__, weight)
        return Share(
            dial(f"dial-{name}", label, value, (-3, 3), turn, 0.1, theme.sign_colour(value))
        )

    def _draw_curve(self, canvas: Canvas, rect: FRect) -> None:
        z = WorkedExample(self._as_tanh(), (self.input.x, self.input.y)).sum(NEURON)
        plot_activation(canvas, inset(square_in(rect), 0, -20), "tanh", z, with_slope=False)

    def layout(self) -> Node:
        field: Node = Square(
            Stack(shaded(self._shading.shown), self.input.layout("input"), Picture(_name_axes))
        )
        if self.show != "line":
            numbers = {
                "x1": plain(self.input.x),
                "x2": plain(self.input.y),
                "z": self.values()["z"],
            }
            left = (
                Picture(self._draw_curve)
                if self.show == "curve"
                else Pad(self._labelled.layout(numbers, self.lit), 8)
            )
            field = halves(left, field, False, (10, 11), 24)
        labels = {"w1": _("Weight w₁"), "w2": _("Weight w₂"), "b": _("Bias b")}
        return Column(
            Rest(field), Row(*(self._dial(*pair) for pair in labels.items()), gap=20), gap=12
        )


def _name_axes(canvas: Canvas, rect: FRect) -> None:
    area = inset(rect, 4)
    canvas.chip(verbatim("x₁ →"), area.bottomright, LEAD, theme.TEXT, area)
    canvas.chip(verbatim("↑ x₂"), area.topleft, LEAD, theme.TEXT, area)


class SplitByHand(Exhibit):
    """The player tries to split XOR with one line."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.experiment = Experiment(Settings(hidden=(), weights=(((2, 0.6, 0),),)))
        self._field, self._handles = LiveField(), LineHandles()
        self._best = 0.0

    def values(self) -> dict[str, str]:
        return {
            "now": percent(self.experiment.scores()[0].accuracy, 0),
            "best": percent(self._best, 0),
        }

    def _drag(self, line: Line, is_turning: bool, plane: Plane, drag: Drag) -> None:
        if isinstance(command := self._handles.drag(line, is_turning, plane, drag), SetWeights):
            self.experiment.apply(command, gesture=0)

    def update(self, frame: Frame) -> None:
        self._best = max(self._best, self.experiment.accuracy)
        self._field.update(frame, self.experiment, calm=False)

    def layout(self) -> Node:
        line = self._handles.line(self.experiment.network, 0)
        handles = Picture(lambda canvas, rect: draw_line(canvas, rect, line, self._drag))
        advice = Label(_("Drag the two gold handles"), STORY, theme.DIM, "centre")
        return Column(advice, Rest(self._field.layout(handles)))
