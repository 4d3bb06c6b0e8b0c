"""The network: its diagram and pulses, and the numbers that a probed spot gives each neuron."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect, Vector2

from nnsim.core.network import Architecture, Neuron, Weight
from nnsim.game.commands import SetWeights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.kinds import Places
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.worked_example import WorkedExample
from nnsim.panels.view import Part, View
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.diagram import Diagram, beside_names, diagram_in
from nnsim.ui.figures.labels import class_labels, draw_values, names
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


def _diagram(shown: Wiring, room: FRect) -> Diagram:
    return shown.diagram(beside_names(room, shown.architecture))


@panel
def _frost(architecture: Architecture, frozen: Places) -> Node:
    """A flake on each frozen neuron, and on each frozen weight of the others."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram = diagram_in(beside_names(rect, architecture), architecture)
        for layer, *rest in frozen:
            rows = [rest[0] - 1] if rest else range(architecture.sizes[layer])
            for neuron in (Neuron(layer - 1, row) for row in rows):
                box = diagram.box_of(neuron)
                spot = Vector2(box.topright)
                if len(rest) == 2:
                    column = (rest[1] - 1) % (architecture.sizes[layer - 1] + 1)
                    start, end = diagram.ends_of(Weight(*neuron, column))
                    spot = start.lerp(end, 0.75)
                else:
                    canvas.rect(inset(box, -1), theme.FROST, 2, 2)
                size = min(max(box.w * 0.5, 12), 20)
                canvas.circle(spot, size * 0.6, theme.GROUND)
                canvas.icon("frost", spot, size, theme.FROST)

    return Picture(draw)


@panel
def _highlights(shown: Wiring, parts: tuple[Part, ...], touch: Callable[[Drag], Effect]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.add(Control("network", rect, drag=touch))
        for part in parts:
            _diagram(shown, rect).highlight(canvas, part)

    return Picture(draw)


@panel
def _values(shown: Wiring, example: WorkedExample, data: Data, is_brief: bool) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram, within = _diagram(shown, rect), inset(rect, -10, -8)
        draw_values(canvas, diagram, example, data, shown.slice, within, is_brief)

    return Picture(draw)


class NetworkPanel:
    experiment: Experiment
    view: View

    def __init__(self) -> None:
        self.wiring = LiveWiring()
        self.moment: Moment | None = None
        self._parts: tuple[Part, ...] = ()
        self.example: WorkedExample | None = None  # the working for the spot that is probed
        self._probed: tuple[object, object, object] = (None, None, None)

    def diagram(self, rect: FRect) -> Diagram:
        return _diagram(self.wiring.shown, rect)

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        """Comes before the field's update, which shows the part that is pointed at here."""
        self.experiment, self.view, playback = experiment, view, experiment.playback
        # Phase by phase, the edges take their time to change, so that it can be seen.
        slowly = (playback.speed.phase_ticks or TICKS_PER_SECOND) / TICKS_PER_SECOND
        seconds = EASE_SECONDS if playback.phase is None else slowly
        self.wiring.update(frame, experiment.network, playback.running, seconds, view.slice)
        pointed = None if frame.input.is_held("network") else frame.input.pointing_at("network")
        view.pointed = self.diagram(pointed[1]).part_at(pointed[0]) if pointed else None
        self._parts = tuple(part for part in (view.selected, view.pointed) if part is not None)
        self.moment = view.replay.moment

    def probe(self, frame: Frame) -> None:
        """Comes after the field's update, which says what spot is probed."""
        experiment, spot = self.experiment, self.view.probe
        probed = (spot, (experiment.network.architecture, experiment.data), experiment.version)
        # The inspector shows the same values, so the two are renewed together.
        is_due = not experiment.playback.running or frame.is_turn(Turn.FORMULAS)
        if probed[:2] != self._probed[:2] or (probed != self._probed and is_due):
            self._probed = probed
            self.example = WorkedExample(experiment.network, spot, 0) if spot else None

    def marks(self) -> tuple[Node, ...]:
        """On what is selected, pointed at or frozen."""
        shown = self.wiring.shown
        frost = _frost(shown.architecture, self.experiment.settings.frozen)
        return _highlights(shown, self._parts, self.touch), frost

    def layout(self, *on_wires: Node) -> Node:
        """What is `on_wires` goes under the words and numbers."""
        shown, data = self.wiring.shown, self.experiment.data
        layers = (wiring(shown), pulses(shown, self.moment))
        marks, named = self.marks(), names(shown, data)
        classes = class_labels(shown, data, self.example)
        values = _values(shown, self.example, data, self.view.is_brief) if self.example else Node()

        def draw(canvas: Canvas, rect: FRect) -> None:
            for layer in layers:
                layer.draw(canvas, beside_names(rect, shown.architecture))
            for layer in (*on_wires, *marks, named, classes, values):
                layer.draw(canvas, rect)

        return Picture(draw)

    def touch(self, drag: Drag) -> Effect:
        view, network = self.view, self.experiment.network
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
