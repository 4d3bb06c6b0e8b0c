"""The loss over time. Dragging along it rewinds."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import partial

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.game.commands import Rewind
from nnsim.game.experiment import Experiment
from nnsim.game.timeline import Mark
from nnsim.messages import NO_TEXT, Text, _
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.chart import Chart, round_up
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.geometry import inset
from nnsim.ui.labels import Label, swatch
from nnsim.ui.layout import (
    SPRING,
    Card,
    Column,
    FirstFit,
    Node,
    Picture,
    Rest,
    Row,
    Stack,
    Unmeasured,
    Unseen,
)
from nnsim.ui.numbers import fixed
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON
from nnsim.ui.theme import Colour

TRAIN_COLOUR, TEST_COLOUR, PINNED_COLOUR = theme.LOSS, theme.POSITIVE, theme.FAINT
PINNED = _("pinned")
REACH = 8  # of the control, beyond the chart


@dataclass(frozen=True, eq=False)
class Curves:
    """Each array has a row for each mark: the step, the loss and the test loss."""

    now: Array
    pinned: Array
    step: int
    stride: int

    @classmethod
    def of(cls, experiment: Experiment, pinned: tuple[Mark, ...] = ()) -> "Curves":
        now, kept = (
            np.array(each, float).reshape(-1, 3) for each in (experiment.timeline.marks, pinned)
        )
        return cls(now, kept, experiment.step, experiment.timeline.stride)

    def chart(self, rect: FRect) -> Chart:
        both = np.vstack([self.now, self.pinned])
        worst = float(np.fmax(both[:, 1:], 0).max())
        return Chart(
            rect, (0, max(both[:, 0].max(), 20)), (0, 0.8 if worst <= 0.8 else round_up(worst))
        )


@panel
def loss_graph(curves: Curves, pointed: Mark | None, pinned_name: Text = PINNED) -> Node:
    axis_name = _("step")

    def draw(canvas: Canvas, room: FRect) -> None:
        right = canvas.text_width(axis_name, BODY) + 18
        left, below = 2.1 * BODY.size, BODY.size + 7
        chart = curves.chart(FRect(room.x + left, room.y, room.w - left - right, room.h - below))
        rect, now = chart.rect, curves.now
        canvas.include(canvas.record(partial(chart.draw_axes, canvas)))
        canvas.text(
            axis_name, FRect(room.x, rect.bottom + 3, room.w, below), BODY, theme.DIM, "right"
        )
        chart.curve(canvas, curves.pinned[:, 0], curves.pinned[:, 1], PINNED_COLOUR)
        chart.curve(canvas, now[:, 0], now[:, 2], TEST_COLOUR, 1.5)
        chart.curve(canvas, now[:, 0], now[:, 1], TRAIN_COLOUR)
        if curves.step < now[-1, 0]:
            x = chart.x_of(curves.step)
            canvas.darken(FRect(x, rect.y, rect.right - x + 1, rect.h), 0.45)
            canvas.rect(FRect(x - 1, rect.y, 2, rect.h), theme.WHITE)
        if pointed:
            canvas.rect(FRect(chart.x_of(pointed.step), rect.y, 1, rect.h), theme.DIM)
            for loss, colour in ((pointed.test_loss, TEST_COLOUR), (pointed.loss, TRAIN_COLOUR)):
                if loss is not None:
                    canvas.circle(chart.spot(pointed.step, loss), 4, colour)
        turn = partial(_step_along, curves)
        canvas.add(
            Control(
                "loss-graph",
                inset(rect, -REACH),
                None,
                partial(_rewind, chart),
                turn,
                _("Drag to rewind"),
            )
        )

    has_test = not np.isnan(curves.now[:, 2]).all()
    key = _key(has_test, pinned_name if len(curves.pinned) else NO_TEXT)
    header = Stack(Unseen(key), Unmeasured(_figures(pointed))) if pointed else key
    return Card(Column(header, Rest(Picture(draw))), 10, 8)


def _rewind(chart: Chart, drag: Drag) -> Effect:
    return Rewind(round(chart.x_at(drag.spot.x)), exact=drag.ended)


def _step_along(curves: Curves, way: int) -> Effect:
    return Rewind(curves.step + way * curves.stride)


@panel
def _key(has_test: bool, pinned_name: Text) -> Node:
    def entry(text: Text, colour: Colour) -> Node:
        return Row(swatch(colour), Label(text, colour=theme.DIM), gap=4)

    name, training = Label(_("Loss"), BUTTON), entry(_("training"), TRAIN_COLOUR)
    test = entry(_("test"), TEST_COLOUR) if has_test else None
    pinned = entry(pinned_name, PINNED_COLOUR) if pinned_name else None
    two_rows = Column(Row(name, SPRING, pinned), Row(training, test, SPRING, gap=6), gap=0)
    return FirstFit(Row(name, SPRING, training, test, pinned, gap=6), two_rows)


def _figures(mark: Mark) -> Node:
    losses = (
        (_("training {loss}"), mark.loss, TRAIN_COLOUR),
        (_("test {loss}"), mark.test_loss, TEST_COLOUR),
    )
    labels = [
        Label(text.of(loss=fixed(loss, 3)), colour=colour)
        for text, loss, colour in losses
        if loss is not None
    ]
    step = Label(_("Step {step:,}", step=mark.step), BUTTON)
    return FirstFit(Row(step, SPRING, *labels), Column(step, Row(*labels), gap=0))


class LossPanel:
    _curves: Curves

    def __init__(self, pinned_name: Text = PINNED) -> None:
        self._pinned_name = pinned_name
        self._made_from: object = None
        self._pointed: Mark | None = None

    def update(self, frame: Frame, experiment: Experiment, pinned: tuple[Mark, ...]) -> None:
        is_due = (
            self._made_from is None or not experiment.playback.running or frame.is_turn(Turn.GRAPH)
        )
        if is_due and self._made_from != (experiment.version, pinned):
            self._made_from, self._curves = (
                (experiment.version, pinned),
                Curves.of(experiment, pinned),
            )
        if not (pointed := frame.input.pointing_at("loss-graph")):
            self._pointed = None
        elif is_due:
            marks = experiment.timeline.marks
            wanted = round(self._curves.chart(inset(pointed[1], REACH)).x_at(pointed[0].x))
            self._pointed = marks[
                min(bisect_left(marks, wanted, key=lambda m: m.step), len(marks) - 1)
            ]

    def layout(self) -> Node:
        return loss_graph(self._curves, self._pointed, self._pinned_name)
