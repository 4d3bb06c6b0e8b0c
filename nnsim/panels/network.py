"""The network: its diagram and pulses, and the numbers that a probed spot gives each neuron."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from nnsim.core.network import Neuron, Weight
from nnsim.game.commands import SetWeights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.worked_example import WorkedExample
from nnsim.panels.view import Part, View
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.diagram import Diagram, beside_names
from nnsim.ui.figures.labels import draw_values, names
from nnsim.ui.figures.pulses import Moment, pulses
from nnsim.ui.figures.wiring import LiveWiring, Wiring, wiring
from nnsim.ui.frame import EASE_SECONDS, Frame, Turn
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel

DRAG_START = 6  # layout units that a press must move before it edits a weight
WEIGHT_PER_UNIT = 0.025


@dataclass(frozen=True)
class HeldWeight:
    weight: Weight
    start: float


@panel
def _highlights(shown: Wiring, parts: tuple[Part, ...], touch: Callable[[Drag], Effect]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.add(Control("network", rect, drag=touch))
        for part in parts:
            shown.diagram(beside_names(rect)).highlight(canvas, part)

    return Picture(draw)


@panel
def _values(shown: Wiring, example: WorkedExample, data: Data) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        draw_values(canvas, shown.diagram(beside_names(rect)), example, data, inset(rect, -10, -8))

    return Picture(draw)


class NetworkPanel:
    _experiment: Experiment
    _view: View

    def __init__(self) -> None:
        self._wiring = LiveWiring()
        self._moment: Moment | None = None
        self._parts: tuple[Part, ...] = ()
        self.example: WorkedExample | None = None  # the working for the spot that is probed
        self._probed: tuple[object, object, object] = (None, None, None)

    def diagram(self, rect: FRect) -> Diagram:
        return self._wiring.shown.diagram(beside_names(rect))

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        """Comes before the field's update, which shows the part that is pointed at here."""
        self._experiment, self._view, playback = experiment, view, experiment.playback
        # Phase by phase, the edges take their time to change, so that it can be seen.
        slowly = (playback.speed.phase_ticks or TICKS_PER_SECOND) / TICKS_PER_SECOND
        seconds = EASE_SECONDS if playback.phase is None else slowly
        self._wiring.update(frame, experiment.network, playback.running, seconds)
        pointed = None if frame.input.is_held("network") else frame.input.pointing_at("network")
        view.pointed = self.diagram(pointed[1]).part_at(pointed[0]) if pointed else None
        self._parts = tuple(part for part in (view.selected, view.pointed) if part is not None)
        self._moment = view.replay.moment

    def probe(self, frame: Frame) -> None:
        """Comes after the field's update, which says what spot is probed."""
        experiment, spot = self._experiment, self._view.probe
        probed = (spot, experiment.network.architecture, experiment.version)
        # The inspector shows the same values, so the two are renewed together.
        is_due = not experiment.playback.running or frame.is_turn(Turn.FORMULAS)
        if probed[:2] != self._probed[:2] or (probed != self._probed and is_due):
            self._probed = probed
            self.example = WorkedExample(experiment.network, *spot) if spot else None

    def layout(self) -> Node:
        shown, data = self._wiring.shown, self._experiment.data
        layers = (wiring(shown), pulses(shown, self._moment))
        lit, named = _highlights(shown, self._parts, self._touch), names(shown)
        values = _values(shown, self.example, data) if self.example else Node()

        def draw(canvas: Canvas, rect: FRect) -> None:
            for layer in layers:
                layer.draw(canvas, beside_names(rect))
            lit.draw(canvas, rect)
            named.draw(canvas, beside_names(rect))
            values.draw(canvas, rect)

        return Picture(draw)

    def _touch(self, drag: Drag) -> Effect:
        view, network = self._view, self._experiment.network
        if drag.began:
            part = self.diagram(drag.rect).part_at(drag.spot)
            view.select(None if isinstance(part, Neuron) and part == view.selected else part)
            if isinstance(part, Weight) and network.architecture.has(part):
                drag.grip.held = HeldWeight(part, network[part])
            return None
        held, rise = drag.grip.of(HeldWeight), drag.start.y - drag.spot.y
        is_moving = max(abs(rise), abs(drag.start.y - drag.previous.y)) > DRAG_START
        if held and is_moving and drag.spot != drag.previous:
            return SetWeights({held.weight: round(held.start + rise * WEIGHT_PER_UNIT, 2)})
        return None
