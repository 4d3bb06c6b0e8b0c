"""Exhibits in which whole networks train."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.game.commands import RESET, new_weights
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.scenes.base import Shell
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.scenes.training_loop import TrainingLoop
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.effects import assign
from nnsim.ui.figures.chart import Chart, round_up
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import box, columns, cut_bottom, cut_top, inset, square_in
from nnsim.ui.numbers import percent
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import button

CURVE_COLOURS = (theme.POSITIVE, theme.FORWARD, theme.NEGATIVE)


class Contest(Exhibit):
    """Networks side by side. Setup: `runs` (a label and settings each), `steps`, and `wait`."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.experiments = {
            label: Experiment(Settings(**run)) for label, run in setup["runs"].items()
        }
        self._planes = [Plane() for _ in self.experiments]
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

    def draw(self, ui: Ui, rect: FRect) -> None:
        again, fresh, step = columns(cut_bottom(rect, 48), 3)
        waits = self.setup.get("wait")
        button(
            ui,
            again,
            "Run again",
            None if waits else lambda: self._restart(False),
            icon="reset",
            size=20,
        )
        button(ui, fresh, "New weights", None if waits else lambda: self._restart(True), size=20)
        ui.text(f"Step {self._first.step:,}", step, 20, theme.DIM, "right")
        both = self.show == "test"
        count = len(self.experiments) + both
        side = min((rect.w - 16 * (count - 1)) / count, rect.h - 200)
        places = columns(cut_top(rect, side + 64, 14), count, 16)
        losses = [
            mark.loss or 0 for each in self.experiments.values() for mark in each.timeline.marks
        ]
        top = min(round_up(max(1, *losses)), 2)  # wilder curves run off the top
        chart = Chart(
            FRect(rect.x + 40, rect.y, rect.w - 56, rect.h - 28), (0, self._last), (0, top)
        )
        chart.draw_axes(ui, theme.BODY)
        for index, (label, experiment) in enumerate(self.experiments.items()):
            self._draw_run(ui, places[index], index, label, experiment, False)
            marks = np.array(experiment.timeline.marks, float)
            chart.curve(ui, marks[:, 0], marks[:, 1], CURVE_COLOURS[index], 2.5)
            if both:
                self._draw_run(ui, places[1], 1, "Fresh points", experiment, True)
                chart.curve(ui, marks[:, 0], marks[:, 2], CURVE_COLOURS[1], 2.5)
        ui.chip("loss", chart.rect.topright, theme.BODY, theme.DIM, inset(chart.rect, 4))

    def _draw_run(
        self, ui: Ui, rect: FRect, index: int, label: str, experiment: Experiment, test: bool
    ) -> None:
        if index == len(self._planes):
            self._planes.append(Plane())
        plane, score = self._planes[index], experiment.scores()[test]
        ui.text(label, cut_top(rect, 30, 2), 22, CURVE_COLOURS[index], "centre", True)
        ui.text(f"{percent(score.accuracy, 0)} right", cut_bottom(rect, 30, 2), 22, align="centre")
        plane.draw(ui, square_in(rect), experiment.network, calm=True)
        plane.draw_points(ui, experiment.data.test if test else experiment.data.train, score.wrong)


class Inside(Exhibit):
    """A trained network whose neurons can be looked at one by one. Setup: its settings."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.experiment = Experiment(Settings(**setup))
        self.experiment.run(300)
        self._plane, self._diagram = Plane(), Diagram(84)
        self._output = self.experiment.network.architecture.output
        self.chosen = self._output

    def draw(self, ui: Ui, rect: FRect) -> None:
        experiment, diagram = self.experiment, self._diagram
        left, right = columns(rect, 2, 20)
        diagram.draw(ui, left, experiment.network)
        for neuron in diagram.neurons():
            if neuron.layer >= 0:
                name = f"neuron {neuron.layer} {neuron.row}"
                if (
                    ui.add(Control(name, diagram.box_of(neuron), assign(self, "chosen", neuron)))
                    is not None
                ):
                    self.chosen = neuron
        diagram.highlight(ui, self.chosen)
        area = square_in(right)
        self._plane.draw(ui, area, experiment.network, neuron=self.chosen)
        self._plane.draw_points(ui, experiment.data.train)
        caption = (
            "The output: all of them mixed"
            if self.chosen == self._output
            else f"Hidden neuron {self.chosen.row + 1}"
        )
        ui.text(caption, box((area.centerx, area.y - 22), area.w, 0), 22, align="centre", bold=True)


class Loop(Exhibit):
    """The six stages of training. Setup: the network's settings."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        super().__init__(shell, setup)
        self.loop = TrainingLoop(Settings(**setup), largest_box=56)

    @property
    def is_moving(self) -> bool:
        return self.loop.playing

    def tick(self) -> None:
        self.loop.tick()

    def colours(self) -> Mapping[str, Colour]:
        layers = {
            "W1": theme.POSITIVE,
            "W2": theme.POSITIVE,
            "h": theme.FORWARD,
            "p": theme.FORWARD,
        }
        return {"x": theme.TEXT, **layers}

    def draw(self, ui: Ui, rect: FRect) -> None:
        loop = self.loop
        self.active_row = loop.stage
        play, onward, again = columns(cut_bottom(rect, 48), 3)
        label, icon = ("Pause", "pause") if loop.playing else ("Play", "play")
        button(
            ui,
            play,
            label,
            assign(loop, "playing", not loop.playing),
            icon=icon,
            name="Play",
            size=20,
        )
        button(ui, onward, "Next stage", loop.next_by_hand, icon="step", size=20)
        button(ui, again, "Restart", loop.restart, icon="reset", size=20)
        ui.text(loop.status(), cut_top(rect, 34), 22, align="centre", bold=True)
        left, right = columns(rect, (11, 10), 20)
        loop.draw(ui, square_in(right), left)
        diagram, last = loop.diagram, len(loop.experiment.settings.hidden)
        for neuron in diagram.neurons():
            if self.lit == ("x" if neuron.layer < 0 else "p" if neuron.layer == last else "h"):
                diagram.highlight(ui, neuron)
        if self.lit in ("W1", "W2"):
            for ends in zip(*diagram.edge_ends(0 if self.lit == "W1" else last), strict=True):
                ui.line(np.array(ends), theme.WHITE, 2.5)
