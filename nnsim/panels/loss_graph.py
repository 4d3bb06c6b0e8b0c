"""The loss over time. Dragging along it rewinds."""

from bisect import bisect_left
from functools import partial

import numpy as np
from pygame import FRect

from nnsim.game.commands import Rewind
from nnsim.game.experiment import Experiment
from nnsim.game.timeline import Mark
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.chart import Chart, round_up
from nnsim.ui.layout import box, cut_bottom, cut_left, cut_right, cut_top, inset
from nnsim.ui.numbers import fixed
from nnsim.ui.stills import Still

TRAIN_COLOUR, TEST_COLOUR, PINNED_COLOUR = theme.LOSS, theme.POSITIVE, theme.FAINT


def _rewind(chart: Chart, drag: Drag) -> Effect:
    return Rewind(round(chart.x_at(drag.spot.x)), exact=drag.ended)


class LossPanel:
    def __init__(self) -> None:
        self._still = Still()
        self._version: object = None

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
        if not experiment.playback.running or ui.is_turn(2):
            self._version = experiment.version
        pointer = ui.input.pointing_at("loss graph")
        key = (self._version, pointer and pointer.x)
        self._still.draw(ui, rect, key, lambda: draw_loss_graph(ui, rect, experiment, view))


def draw_loss_graph(ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
    ui.panel(rect)
    inside = inset(rect, 10, 6)
    header = cut_top(inside, 24, 6)
    cut_left(inside, 30, 0)
    footer = cut_bottom(inside, 22, 0)
    cut_right(inside, 44, 0)
    marks = experiment.timeline.marks
    curve, pinned = (np.array(each, float).reshape(-1, 3) for each in (marks, view.pinned))
    both = np.vstack([curve, pinned])
    worst = float(np.nan_to_num(both[:, 1:]).max())
    top = 0.8 if worst <= 0.8 else round_up(worst)
    chart = Chart(inside, (0, max(both[:, 0].max(), 20)), (0, top))
    chart.draw_axes(ui)
    ui.text("step", cut_right(footer, 28), theme.SMALL, theme.DIM, "right")
    chart.curve(ui, pinned[:, 0], pinned[:, 1], PINNED_COLOUR)
    chart.curve(ui, curve[:, 0], curve[:, 2], TEST_COLOUR, 1.5)
    chart.curve(ui, curve[:, 0], curve[:, 1], TRAIN_COLOUR)

    if experiment.step < experiment.timeline.end:
        now = chart.x_of(experiment.step)
        ui.darken(FRect(now, inside.y, inside.right - now + 1, inside.h), 0.45)
        ui.rect(FRect(now - 1, inside.y, 2, inside.h), theme.WHITE)
    control = Control(
        "loss graph",
        inset(inside, -8),
        None,
        partial(_rewind, chart),
        lambda way: Rewind(experiment.step + way * experiment.timeline.stride),
        hint="Drag to rewind",
    )
    pointer = ui.add(control)
    if pointer is None:
        _draw_key(ui, header, view, not np.isnan(curve[:, 2]).all())
    else:
        wanted = round(chart.x_at(pointer.x))
        mark = marks[min(bisect_left(marks, wanted, key=lambda m: m.step), len(marks) - 1)]
        _draw_mark(ui, header, chart, mark)


def _draw_key(ui: Ui, rect: FRect, view: View, has_test: bool) -> None:
    ui.text("Loss", cut_left(rect, 44), bold=True)
    keys = [("pinned", PINNED_COLOUR)] * bool(view.pinned) + [("test", TEST_COLOUR)] * has_test
    for text, colour in [*keys, ("training", TRAIN_COLOUR)]:
        ui.text(text, cut_right(rect, ui.text_width(text), 4), colour=theme.DIM)
        ui.rect(box(cut_right(rect, 14, 10).center, 14, 3), colour)


def _draw_mark(ui: Ui, rect: FRect, chart: Chart, mark: Mark) -> None:
    ui.rect(FRect(chart.x_of(mark.step), chart.rect.y, 1, chart.rect.h), theme.DIM)
    for name, loss, colour in (
        ("test", mark.test_loss, TEST_COLOUR),
        ("training", mark.loss, TRAIN_COLOUR),
    ):
        if loss is not None:
            ui.circle(chart.spot(mark.step, loss), 4, colour)
            text = f"{name} {fixed(loss, 3)}"
            ui.text(text, cut_right(rect, ui.text_width(text)), colour=colour)
    ui.text(f"Step {mark.step:,}", rect, bold=True)
