"""Backpropagation's first idea, in whole numbers: nudge one weight, and watch the loss."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.heads import Task
from nnsim.core.network import Architecture, Network, Weight
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _, verbatim
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button, plain
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call
from nnsim.ui.figures.chart import Chart
from nnsim.ui.geometry import box
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Picture, Rest, Row, Share
from nnsim.ui.styles import BANNER, HEADING, LEAD

INPUT, TRUTH, WEIGHTS = 2, 10, range(10)
ONE_WEIGHT = Architecture(("x",), (), head=Task(width=1, classes=0).head, width=1)


def _working(weight: int) -> WorkedExample:
    return WorkedExample(Network(ONE_WEIGHT, [weight, 0], np.float64), (INPUT,), float(TRUTH))


class Nudging(Exhibit):
    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.weight: int = setup.get("weight", 1)
        self._tried = {self.weight}

    def _set(self, weight: int) -> None:
        self.weight = weight
        self._tried.add(weight)

    def values(self) -> dict[str, str | Text]:
        now = _working(self.weight)
        below, above = (_working(self.weight + way).loss for way in (-1, 1))
        gradient = now.gradient(Weight(0, 0, 0))
        way = _("raise the weight") if gradient < 0 else _("lower the weight")
        numbers = {
            "weight": self.weight,
            "guess": now.answer,
            "miss": abs(now.answer - TRUTH),
            "loss": now.loss,
            "above": above,
            "below": below,
            "nudged": (above - below) / 2,
            "gradient": gradient,
        }
        texts: dict[str, str | Text] = {name: plain(value) for name, value in numbers.items()}
        return texts | {"way": way if gradient else _("stay: this is the bottom")}

    def _draw_network(self, canvas: Canvas, rect: FRect) -> None:
        start, end = Vector2(rect.x + 70, rect.y + 44), Vector2(rect.right - 190, rect.y + 44)
        canvas.line([start, end], theme.POSITIVE, 2 + self.weight)
        canvas.chip(
            verbatim(f"× {self.weight}"), start.lerp(end, 0.5), BANNER, theme.POSITIVE, rect
        )
        parts = (
            (start, INPUT, _("input"), theme.TEXT),
            (end, _working(self.weight).answer, _("guess"), theme.FORWARD),
            (end + Vector2(120, 0), TRUTH, _("truth"), theme.ACCENT),
        )
        for spot, value, name, colour in parts:
            canvas.circle(spot, 38, theme.RAISED)
            canvas.circle(spot, 38, colour, 2)
            canvas.label(verbatim(plain(value)), spot, BANNER, colour)
            canvas.label(name, spot + Vector2(0, 54), LEAD, theme.DIM)
        canvas.label(_("weight"), start.lerp(end, 0.5) + Vector2(0, 54), LEAD, theme.DIM)

    def _draw_losses(self, canvas: Canvas, room: FRect) -> None:
        area = FRect(room.x, room.y + 36, room.w, room.h - 66)
        chart = Chart(area, (-0.5, WEIGHTS[-1] + 0.5), (0, _working(0).loss))
        width = area.w / len(WEIGHTS)
        for weight in WEIGHTS:
            loss, is_here = _working(weight).loss, weight == self.weight
            x, top = chart.spot(weight, loss)
            column = box((x, room.centery), width, room.h)
            canvas.add(
                Control(f"weight-{weight}", column, Call(self._set, weight), focusable=False)
            )
            ink = theme.POSITIVE if is_here else theme.DIM
            canvas.label(verbatim(weight), (x, area.bottom + 18), HEADING, ink)
            if weight in self._tried or self.show == "slope":
                bar = FRect(x - width * 0.35, top - 2, width * 0.7, area.bottom - top + 2)
                canvas.rect(bar, theme.LOSS if is_here else theme.BORDER, 4)
                aside = 18 * np.sign(TRUTH / INPUT - weight) * (is_here and self.show == "slope")
                canvas.label(verbatim(plain(loss)), (x + aside, top - 22), HEADING, theme.LOSS)
            else:
                canvas.label(verbatim("?"), (x, area.bottom - 16), HEADING, theme.FAINT)
        if self.show == "slope":
            now = _working(self.weight)
            here = Vector2(chart.spot(self.weight, now.loss))
            along = Vector2(width, -now.gradient(Weight(0, 0, 0)) * area.h / chart.y_range[1])
            canvas.line([here - along / 2, here + along / 2], theme.BACKWARD, 5)

    def layout(self) -> Node:
        down, up = (
            Call(self._set, to) if to in WEIGHTS else None
            for to in (self.weight - 1, self.weight + 1)
        )
        return Column(
            Picture(self._draw_network, 0, 116),
            Label(_("The loss at each weight"), HEADING, theme.LOSS, "centre"),
            Rest(Picture(self._draw_losses)),
            Row(
                Share(big_button("nudge-down", _("Nudge down"), down, "minus")),
                Share(big_button("nudge-up", _("Nudge up"), up, "plus")),
            ),
        )
