"""Exhibits that plot a function: an activation with its slope, and the loss."""

from collections.abc import Mapping
from math import log
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.network import Architecture, Network
from nnsim.game.worked_example import WorkedExample
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.exhibit import Exhibit, dial
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import assign
from nnsim.ui.figures.chart import Chart
from nnsim.ui.layout import cut_bottom, cut_top, inset
from nnsim.ui.numbers import fixed
from nnsim.ui.widgets import choices

TICK_SIZE = 18


def _chart(
    ui: Ui, rect: FRect, x_range: tuple[float, float], y_range: tuple[float, float]
) -> Chart:
    chart = Chart(FRect(rect.x + 44, rect.y + 10, rect.w - 56, rect.h - 40), x_range, y_range)
    chart.draw_axes(ui, TICK_SIZE)
    return chart


def _dot(ui: Ui, spot: tuple[float, float], colour: theme.Colour) -> None:
    ui.glow(spot, 26, colour, 0.6)
    ui.circle(spot, 8, colour)


def plot_activation(ui: Ui, rect: FRect, name: str, z: float, with_slope: bool) -> Chart:
    activation, zs = ACTIVATIONS[name], np.linspace(-4, 4, 321)
    values, slopes = activation.at(zs)
    chart = _chart(
        ui, rect, (-4, 4), (min(float(values.min()), 0) - 0.25, float(values.max()) + 0.25)
    )
    value, slope = map(float, activation.at(z))
    chart.curve(ui, zs, values, theme.FORWARD, 3.5)
    if with_slope:
        chart.curve(ui, zs, slopes, theme.BACKWARD, 3)
        near = np.linspace(max(z - 1.2, -4), min(z + 1.2, 4), 25)
        tangent = value + slope * (near - z)
        inside = (tangent >= chart.y_range[0]) & (tangent <= chart.y_range[1])
        chart.curve(ui, near[inside], tangent[inside], theme.WHITE, 2)
        _dot(ui, chart.spot(z, slope), theme.BACKWARD)
        corner = FRect(chart.rect.x + 12, chart.rect.y + 6, 240, 28)
        ui.text(f"f({fixed(z, 2)}) = {fixed(value)}", corner, 22, theme.FORWARD, bold=True)
        ui.text(
            f"f′({fixed(z, 2)}) = {fixed(slope)}", corner.move(0, 28), 22, theme.BACKWARD, bold=True
        )
    _dot(ui, chart.spot(z, value), theme.FORWARD)
    return chart


class ActivationExplorer(Exhibit):
    """Setup: `activation`, `z`, and `facts`, a table of texts for each activation."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.name, self.z = setup.get("activation", "tanh"), setup.get("z", 1.0)

    def values(self) -> dict[str, str]:
        value, slope = ACTIVATIONS[self.name].at(self.z)
        numbers = {
            "name": self.name.replace("_", " "),
            "z": fixed(self.z, 2),
            "f": fixed(float(value)),
            "slope": fixed(float(slope)),
            "tanh": fixed(float(ACTIVATIONS["tanh"].at(self.z)[0])),
            "from_sigmoid": fixed(2 * float(ACTIVATIONS["sigmoid"].at(2 * self.z)[0]) - 1),
        }
        return numbers | dict(self.setup.get("facts", {}).get(self.name, {}))

    def draw(self, ui: Ui, rect: FRect) -> None:
        if self.show != "one":
            names = {name: name.replace("_", " ") for name in ACTIVATIONS}
            choices(
                ui, cut_top(rect, 48), names, self.name, lambda name: assign(self, "name", name), 20
            )
        dial(
            ui,
            cut_bottom(rect, 70),
            "The sum z",
            self.z,
            (-4, 4),
            lambda z: setattr(self, "z", z),
            0.05,
        )
        chart = plot_activation(ui, rect, self.name, self.z, with_slope=True)

        def move(drag: Drag) -> None:
            self.z = round(chart.x_at(drag.spot.x) * 20) / 20

        ui.add(Control("curve", chart.rect, drag=move, focusable=False))


class LossCurve(Exhibit):
    """What one guess costs."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.p, self.label = 0.8, 1
        self._chances = np.linspace(0.01, 0.99, 99)
        self._curves = [np.array([self._loss(p, label) for p in self._chances]) for label in (0, 1)]

    @staticmethod
    def _loss(p: float, label: int) -> float:
        """Asks a network that has only a bias, set so that it answers p."""
        network = Network(Architecture(hidden=()), [0, 0, log(p / (1 - p))], np.float64)
        return WorkedExample(network, 0, 0, label).loss

    def values(self) -> dict[str, str]:
        given = self.p if self.label else 1 - self.p
        return {"given": fixed(given, 2), "loss": fixed(self._loss(self.p, self.label), 2)}

    def draw(self, ui: Ui, rect: FRect) -> None:
        truths = {0: "The truth is A (y = 0)", 1: "The truth is B (y = 1)"}
        choices(ui, cut_top(rect, 48), truths, self.label, lambda y: assign(self, "label", y), 20)
        dial(
            ui,
            cut_bottom(rect, 70),
            "The guess p: its chance of B",
            self.p,
            (0.01, 0.99),
            lambda p: setattr(self, "p", p),
            0.01,
        )
        chart = _chart(ui, rect, (0, 1), (0, 5))
        chart.curve(ui, self._chances, self._curves[self.label], theme.LOSS, 3.5)
        _dot(ui, chart.spot(self.p, self._loss(self.p, self.label)), theme.LOSS)
        ui.chip("loss", chart.rect.midtop, 20, theme.LOSS, inset(chart.rect, 8))

        def move(drag: Drag) -> None:
            self.p = min(max(round(chart.x_at(drag.spot.x), 2), 0.01), 0.99)

        ui.add(Control("curve", chart.rect, drag=move, focusable=False))
