"""Exhibits of one whole network: its neurons, and its training loop."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from pygame import FRect

from nnsim.core.network import Neuron
from nnsim.demos.training_loop import TrainingLoop
from nnsim.game.experiment import Experiment
from nnsim.game.names import name_of
from nnsim.game.settings import Settings
from nnsim.messages import _
from nnsim.scenes.base import Services
from nnsim.scenes.learn.exhibit import Exhibit, big_button, centred
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call
from nnsim.ui.figures.field import Shading, shaded
from nnsim.ui.figures.plane import Dots, scatter
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Column, Node, Picture, Rest, Row, Share, Square, Stack, halves
from nnsim.ui.styles import SECTION
from nnsim.ui.theme import Colour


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
        # The pointer may still be on the last page's network.
        self.chosen = next(filter(self.experiment.network.architecture.has, pointed), self.chosen)
        self._wiring.update(frame, self.experiment.network)
        self._shading.update(frame, self.experiment.network, self.chosen)

    def _draw_choice(self, canvas: Canvas, rect: FRect) -> None:
        diagram = self._wiring.shown.diagram(rect)
        for neuron in diagram.neurons():
            if neuron.layer >= 0:
                id, choose = f"neuron-{neuron.layer}-{neuron.row}", Call(self._choose, neuron)
                name = name_of(diagram.architecture, neuron)
                canvas.add(Control(id, diagram.box_of(neuron), choose, name=name, about=neuron))
        diagram.highlight(canvas, self.chosen)

    def layout(self) -> Node:
        text = _("Hidden neuron {number}", number=self.chosen.row + 1)
        text = _("The output: all of them mixed") if self.chosen == self._output else text
        field = Square(
            Stack(shaded(self._shading.shown), scatter(Dots(self.experiment.data.train)))
        )
        right = Column(
            Rest(Node()), centred(text, SECTION, theme.TEXT), Rest(field, 4), Rest(Node())
        )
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
        label, picture = (_("Pause"), "pause") if loop.playing else (_("Start"), "play")
        buttons = (
            big_button("play", label, Call(loop.toggle), picture),
            big_button("next-stage", _("Next stage"), Call(loop.next_by_hand), "step"),
            big_button("restart", _("Restart"), Call(loop.restart), "reset"),
        )
        network = Stack(loop.network.layout(), Picture(self._draw_lit))
        figures = halves(network, loop.field.layout(), False, (11, 10), 20)
        return Column(
            centred(loop.status(), SECTION, theme.TEXT), Rest(figures), Row(*map(Share, buttons))
        )
