"""Exhibits that plot a function: an activation with its slope, and the loss."""

from collections.abc import Mapping
from math import log
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.network import Architecture, Network
from nnsim.game.settings import shown
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _, authored, verbatim
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, dial, picker
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.figures.chart import Chart
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Column, Node, Picture, Rest
from nnsim.ui.numbers import fixed
from nnsim.ui.styles import LEAD, SECTION, STORY


def _chart(
    canvas: Canvas, rect: FRect, x_range: tuple[float, float], y_range: tuple[float, float]
) -> Chart:
    chart = Chart.within(rect, x_range, y_range, LEAD)
    chart.draw_axes(canvas, LEAD)
    return chart


def _dot(canvas: Canvas, spot: tuple[float, float], colour: theme.Colour) -> None:
    canvas.glow(spot, 26, colour, 0.6)
    canvas.circle(spot, 8, colour)


def plot_activation(canvas: Canvas, rect: FRect, name: str, z: float, with_slope: bool) -> Chart:
    activation, zs = ACTIVATIONS[name], np.linspace(-4, 4, 321)
    values, slopes = activation.at(zs)
    chart = _chart(
        canvas, rect, (-4, 4), (min(float(values.min()), 0) - 0.25, float(values.max()) + 0.25)
    )
    value, slope = map(float, activation.at(z))
    chart.curve(canvas, zs, values, theme.FORWARD, 3.5)
    if with_slope:
        chart.curve(canvas, zs, slopes, theme.BACKWARD, 3)
        near = np.linspace(max(z - 1.2, -4), min(z + 1.2, 4), 25)
        tangent = value + slope * (near - z)
        inside = (tangent >= chart.y_range[0]) & (tangent <= chart.y_range[1])
        chart.curve(canvas, near[inside], tangent[inside], theme.WHITE, 2)
        _dot(canvas, chart.spot(z, slope), theme.BACKWARD)
        corner = FRect(chart.rect.x + 12, chart.rect.y + 6, 240, 28)
        for name, result, colour in (("f", value, theme.FORWARD), ("f′", slope, theme.BACKWARD)):
            canvas.text(
                verbatim(f"{name}({fixed(z, 2)}) = {fixed(result)}"), corner, SECTION, colour
            )
            corner = corner.move(0, 28)
    _dot(canvas, chart.spot(z, value), theme.FORWARD)
    return chart


class ActivationExplorer(Exhibit):
    """Setup: `activation`, `z`, and `facts`, a table of texts for each activation."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.name, self.z = setup.get("activation", "tanh"), setup.get("z", 1.0)

    def values(self) -> dict[str, str | Text]:
        value, slope = ACTIVATIONS[self.name].at(self.z)
        numbers: dict[str, str | Text] = {
            "name": shown("activation", self.name),
            "z": fixed(self.z, 2),
            "f": fixed(float(value)),
            "slope": fixed(float(slope)),
            "tanh": fixed(float(ACTIVATIONS["tanh"].at(self.z)[0])),
            "from_sigmoid": fixed(2 * float(ACTIVATIONS["sigmoid"].at(2 * self.z)[0]) - 1),
        }
        facts = self.setup.get("facts", {}).get(self.name, {})
        return numbers | {name: authored(text) for name, text in facts.items()}

    def _choose(self, name: str) -> None:
        self.name = name

    def _set_z(self, z: float) -> None:
        self.z = z

    def _draw_curve(self, canvas: Canvas, rect: FRect) -> None:
        chart = plot_activation(canvas, rect, self.name, self.z, with_slope=True)

        def move(drag: Drag) -> None:
            self._set_z(round(chart.x_at(drag.spot.x) * 20) / 20)

        canvas.add(Control("curve", chart.rect, drag=move, focusable=False))

    def layout(self) -> Node:
        names = {name: shown("activation", name) for name in ACTIVATIONS}
        return Column(
            picker(names, self.name, self._choose) if self.show != "one" else None,
            Rest(Picture(self._draw_curve)),
            dial("sum", _("The sum z"), self.z, (-4, 4), self._set_z, 0.05),
        )


class LossCurve(Exhibit):
    """What one guess costs."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.p, self.label = 0.8, 1
        self._chances = np.linspace(0.01, 0.99, 99)
        self._curves = [np.array([self._loss(p, label) for p in self._chances]) for label in (0, 1)]

    @staticmethod
    def _loss(p: float, label: int) -> float:
        """Asks a network that has only a bias, set so that it answers p."""
        network = Network(Architecture(hidden=()), [0, 0, log(p / (1 - p))], np.float64)
        return WorkedExample(network, (0, 0), label).loss

    def values(self) -> dict[str, str]:
        given = self.p if self.label else 1 - self.p
        return {"given": fixed(given, 2), "loss": fixed(self._loss(self.p, self.label), 2)}

    def _choose(self, truth: str) -> None:
        self.label = int(truth == "truth-b")

    def _set_p(self, p: float) -> None:
        self.p = min(max(round(p, 2), 0.01), 0.99)

    def layout(self) -> Node:
        truths = {"truth-a": _("The truth is A"), "truth-b": _("The truth is B")}
        return Column(
            picker(truths, list(truths)[self.label], self._choose),
            Rest(Picture(self._draw_curve)),
            dial("guess", _("The guess: its chance of B"), self.p, (0.01, 0.99), self._set_p, 0.01),
        )

    def _draw_curve(self, canvas: Canvas, rect: FRect) -> None:
        chart = _chart(canvas, rect, (0, 1), (0, 5))
        chart.curve(canvas, self._chances, self._curves[self.label], theme.LOSS, 3.5)
        _dot(canvas, chart.spot(self.p, self._loss(self.p, self.label)), theme.LOSS)
        canvas.chip(_("loss"), chart.rect.midtop, STORY, theme.LOSS, inset(chart.rect, 8))

        def move(drag: Drag) -> None:
            self._set_p(chart.x_at(drag.spot.x))

        canvas.add(Control("curve", chart.rect, drag=move, focusable=False))
