"""Networks that train side by side."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.points import Points
from nnsim.game.commands import RESET, new_weights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.messages import Text, _, authored, verbatim
from nnsim.panels.loss_graph import Curves
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button, centred
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call
from nnsim.ui.figures.chart import Chart, round_up
from nnsim.ui.figures.field import LiveField
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.geometry import inset
from nnsim.ui.layout import AtLeast, Column, Node, Picture, Rest, Row, Share
from nnsim.ui.numbers import MISSING, fixed, percent
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, PROSE, SECTION, STORY

CURVE_COLOURS = (theme.POSITIVE, theme.FORWARD, theme.NEGATIVE)


# Ways in which examples are collected badly: which training points each keeps.
LEAVING_OUT: dict[str, Callable[[Points], Array]] = {
    "the right": lambda points: points.xy[:, 0] < 0,
    "the exceptions": lambda points: points.xy[:, 0] * (2 * points.labels - 1) > 0.3,
    "most of B": lambda points: (points.labels == 0) | (np.cumsum(points.labels) <= 5),
}


def _experiment(leave_out: str = "", **values: Any) -> Experiment:
    settings = Settings(**values)
    data = Data.from_shape(settings)
    kept = data.train[LEAVING_OUT[leave_out](data.train)] if leave_out else data.train
    return Experiment(settings, data.redrawn(kept, keep_test=True))


def _verdict(experiment: Experiment, is_on_test: bool, says_so: bool) -> Text:
    score = experiment.scores()[is_on_test]
    if not experiment.step:  # random weights score by luck
        return verbatim(MISSING)
    if score.error is None and says_so:
        return _("New points: {accuracy}", accuracy=percent(score.accuracy, 0))
    if score.error is None:
        return _("{accuracy} right", accuracy=percent(score.accuracy, 0))
    return _("off by {error}", error=fixed(score.error, 2))


class Contest(Exhibit):
    """Networks side by side. Setup: `runs` (a label and settings each), `steps`, and `wait`.

    It can show the first one's `test` points beside it, or everyone's scores on `fresh` points.
    """

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.experiments = {label: _experiment(**run) for label, run in setup["runs"].items()}
        self._fields = [LiveField(80) for _index in range(len(self.experiments) + 1)]
        self._curves: tuple[Curves, ...] = ()
        self._rights: list[Text] = []
        self._ticks, self._last = 0, setup.get("steps", 200)
        self._first = next(iter(self.experiments.values()))

    @property
    def is_moving(self) -> bool:
        return not self.setup.get("wait") and self._ticks < 400

    def tick(self) -> None:
        """Whatever the number of steps, they take about six seconds."""
        if self.is_moving:
            self._ticks += 1
            target = self._last * min(max(self._ticks - 30, 0), 360) // 360
            for experiment in self.experiments.values():
                experiment.run(target - experiment.step)

    def _restart(self, fresh: bool) -> None:
        self._ticks = 0
        for experiment in self.experiments.values():
            experiment.apply(new_weights(experiment.settings) if fresh else RESET)

    def values(self) -> dict[str, str]:
        train, test = self._first.scores()
        return {"train": percent(train.accuracy, 0), "test": percent(test.accuracy, 0)}

    def _runs(self) -> list[tuple[Text, Experiment, bool]]:
        """Each field's label and experiment, and whether it shows the test points."""
        runs = [(authored(label), each, False) for label, each in self.experiments.items()]
        return runs + [(_("New points"), self._first, True)] * (self.show == "test")

    def update(self, frame: Frame) -> None:
        runs = self._runs()
        for live, (_label, experiment, test) in zip(self._fields, runs, strict=False):
            live.update(frame, experiment, self.is_moving, test)
        is_hurried = self.is_moving and len(self._rights) == len(runs)
        if not is_hurried or frame.is_turn(Turn.NUMBERS):
            self._curves = tuple(map(Curves.of, self.experiments.values()))
            is_fresh = self.show == "fresh"
            self._rights = [
                _verdict(each, test or is_fresh, is_fresh) for _label, each, test in runs
            ]

    def layout(self) -> Node:
        runs = self._runs()
        fields = Row(
            *(
                Share(
                    Column(
                        centred(run[0], SECTION, colour),
                        Rest(live.layout()),
                        centred(right, PROSE, theme.TEXT),
                        gap=2,
                    )
                )
                for run, live, right, colour in zip(
                    runs, self._fields, self._rights, CURVE_COLOURS, strict=False
                )
            ),
            gap=16,
        )
        chart = _losses(self._curves, self._last, self.show)

        def draw(canvas: Canvas, rect: FRect) -> None:
            side = min((rect.w - 16 * (len(runs) - 1)) / len(runs), rect.h - 200)
            Column(AtLeast(fields, 0, side + 64), Rest(chart), gap=10).draw(canvas, rect)

        again, fresh = (
            None if self.setup.get("wait") else Call(self._restart, each) for each in (False, True)
        )
        step = _("Step {step:,}", step=self._curves[0].step)
        buttons = (
            big_button("run-again", _("Run again"), again, "reset"),
            big_button("new-weights", _("New weights"), fresh),
        )
        return Column(
            Rest(Picture(draw)), Row(*map(Share, buttons), Share(centred(step, STORY, theme.DIM)))
        )


@panel
def _losses(curves: tuple[Curves, ...], last: int, show: str) -> Node:
    columns = {"test": [1, 2], "fresh": [2]}.get(show, [1])
    worst = max(float(np.fmax(each.now[:, columns], 1).max()) for each in curves)

    def draw(canvas: Canvas, rect: FRect) -> None:
        # Wilder curves run off the top.
        chart = Chart.within(rect, (0, last), (0, min(round_up(worst), 10)), BODY)
        canvas.include(canvas.record(partial(chart.draw_axes, canvas, BODY)))
        for each, colour in zip(curves, CURVE_COLOURS, strict=False):
            chart.curve(canvas, each.now[:, 0], each.now[:, 1 + (show == "fresh")], colour, 2.5)
            if show == "test":
                chart.curve(canvas, each.now[:, 0], each.now[:, 2], CURVE_COLOURS[1], 2.5)
        name = _("loss on new points") if show == "fresh" else _("loss: lower is better")
        canvas.chip(name, chart.rect.midtop, BODY, theme.DIM, inset(chart.rect, 4))

    return Picture(draw)
