"""Exhibits in which whole networks train."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.network import Neuron
from nnsim.demos.training_loop import TrainingLoop
from nnsim.game.commands import RESET, new_weights
from nnsim.game.experiment import Experiment
from nnsim.game.settings import Settings
from nnsim.messages import Text, _, authored
from nnsim.panels.loss_graph import Curves
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call
from nnsim.ui.figures.chart import Chart, round_up
from nnsim.ui.figures.field import LiveField, Shading, shaded
from nnsim.ui.figures.plane import Dots, scatter
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.geometry import inset
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Column, Node, Picture, Rest, Row, Share, Square, Stack, halves
from nnsim.ui.numbers import percent
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, PROSE, SECTION, STORY, Style
from nnsim.ui.theme import Colour

CURVE_COLOURS = (theme.POSITIVE, theme.FORWARD, theme.NEGATIVE)


class Contest(Exhibit):
    """Networks side by side. Setup: `runs` (a label and settings each), `steps`, and `wait`."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.experiments = {
            label: Experiment(Settings(**run)) for label, run in setup["runs"].items()
        }
        self._fields = [LiveField(80) for _index in range(len(self.experiments) + 1)]
        self._curves: tuple[Curves, ...] = ()
        self._rights: list[str] = []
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
        return runs + [(_("Fresh points"), self._first, True)] * (self.show == "test")

    def update(self, frame: Frame) -> None:
        runs = self._runs()
        for live, (_label, experiment, test) in zip(self._fields, runs, strict=False):
            live.update(frame, experiment, self.is_moving, test)
        is_hurried = self.is_moving and len(self._rights) == len(runs)
        if not is_hurried or frame.is_turn(Turn.NUMBERS):
            self._curves = tuple(map(Curves.of, self.experiments.values()))
            self._rights = [percent(each.scores()[test].accuracy, 0) for _label, each, test in runs]

    def layout(self) -> Node:
        runs = self._runs()
        fields = Row(
            *(
                Share(
                    Column(
                        _line(run[0], SECTION, colour),
                        Rest(live.layout()),
                        _line(_("{accuracy} right", accuracy=right), PROSE, theme.TEXT),
                        gap=2,
                    )
                )
                for run, live, right, colour in zip(
                    runs, self._fields, self._rights, CURVE_COLOURS, strict=False
                )
            ),
            gap=16,
        )
        chart = _losses(self._curves, self._last, self.show == "test")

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
            Rest(Picture(draw)), Row(*map(Share, buttons), Share(_line(step, STORY, theme.DIM)))
        )


@panel
def _line(text: Text, style: Style, colour: Colour) -> Node:
    return Label(text, style, colour, "centre")


@panel
def _losses(curves: tuple[Curves, ...], last: int, with_test: bool) -> Node:
    worst = max(float(np.fmax(each.now[:, 1], 1).max()) for each in curves)

    def draw(canvas: Canvas, rect: FRect) -> None:
        # Wilder curves run off the top.
        chart = Chart.within(rect, (0, last), (0, min(round_up(worst), 2)), BODY)
        canvas.include(canvas.record(partial(chart.draw_axes, canvas, BODY)))
        for each, colour in zip(curves, CURVE_COLOURS, strict=False):
            chart.curve(canvas, each.now[:, 0], each.now[:, 1], colour, 2.5)
            if with_test:
                chart.curve(canvas, each.now[:, 0], each.now[:, 2], CURVE_COLOURS[1], 2.5)
        canvas.chip(_("loss"), chart.rect.topright, BODY, theme.DIM, inset(chart.rect, 4))

    return Picture(draw)


class Inside(Exhibit):
    """A trained network whose neurons can be looked at one by one. Setup: its settings."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
        self.experiment = Experiment(Settings(**setup))
        self.experiment.run(300)
        self._shading, self._wiring = Shading(), LiveWiring(84)
        self._output = self.experiment.network.architecture.output
        self.chosen = self._output

    def _choose(self, neuron: Neuron) -> None:
        self.chosen = neuron

    def update(self, frame: Frame) -> None:
        pointed = (each for each in frame.input.pointed_things() if isinstance(each, Neuron))
        self.chosen = next(pointed, self.chosen)
        self._wiring.update(frame, self.experiment.network)
        self._shading.update(frame, self.experiment.network, self.chosen)

    def _draw_choice(self, canvas: Canvas, rect: FRect) -> None:
        diagram = self._wiring.shown.diagram(rect)
        for neuron in diagram.neurons():
            if neuron.layer >= 0:
                id, choose = f"neuron-{neuron.layer}-{neuron.row}", Call(self._choose, neuron)
                canvas.add(Control(id, diagram.box_of(neuron), choose, about=neuron))
        diagram.highlight(canvas, self.chosen)

    def layout(self) -> Node:
        text = _("Hidden neuron {number}", number=self.chosen.row + 1)
        text = _("The output: all of them mixed") if self.chosen == self._output else text
        field = Square(
            Stack(shaded(self._shading.shown), scatter(Dots(self.experiment.data.train)))
        )
        right = Column(Rest(Node()), _line(text, SECTION, theme.TEXT), Rest(field, 4), Rest(Node()))
        return halves(
            Stack(wiring(self._wiring.shown), Picture(self._draw_choice)), right, False, gap=20
        )


class Loop(Exhibit):
    """The six stages of training. Setup: the network's settings."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        super().__init__(services, setup)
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

    @property
    def active_row(self) -> int | None:
        return self.loop.stage

    def update(self, frame: Frame) -> None:
        self.loop.update(frame)

    def _draw_lit(self, canvas: Canvas, rect: FRect) -> None:
        diagram = self.loop.network.wiring.shown.diagram(rect)
        last = len(diagram.architecture.hidden)
        for neuron in diagram.neurons():
            if self.lit == ("x" if neuron.layer < 0 else "p" if neuron.layer == last else "h"):
                diagram.highlight(canvas, neuron)
        if self.lit in ("W1", "W2"):
            for ends in zip(*diagram.edge_ends[0 if self.lit == "W1" else last], strict=True):
                canvas.line(np.array(ends), theme.WHITE, 2.5)

    def layout(self) -> Node:
        loop = self.loop
        label, picture = (_("Pause"), "pause") if loop.playing else (_("Play"), "play")
        buttons = (
            big_button("play", label, Call(loop.toggle), picture),
            big_button("next-stage", _("Next stage"), Call(loop.next_by_hand), "step"),
            big_button("restart", _("Restart"), Call(loop.restart), "reset"),
        )
        network = Stack(loop.network.layout(), Picture(self._draw_lit))
        figures = halves(network, loop.field.layout(), False, (11, 10), 20)
        return Column(
            _line(loop.status(), SECTION, theme.TEXT), Rest(figures), Row(*map(Share, buttons))
        )
