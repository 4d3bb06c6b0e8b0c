"""A small network drawn large, with a name and a number on every part."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Neuron, Weight
from nnsim.messages import Text, verbatim
from nnsim.scenes.learn.exhibit import plain
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.shading import CLASS_PALETTE
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.formula import Formula
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import box
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.styles import LEAD, Display, Style
from nnsim.ui.theme import Colour

LIMIT = 4.0


@dataclass(frozen=True)
class Part:
    where: Neuron | Weight
    symbol: str | Text
    colour: Colour = theme.TEXT  # a weight takes the colour of its edge instead


class LabelledNetwork:
    """`parts` is keyed by the names that formulas use for terms. Weights can be dragged."""

    def __init__(
        self,
        network: Network,
        parts: Mapping[str, Part],
        largest_box: float = 76,
        output_colours: Array = CLASS_PALETTE,
    ) -> None:
        self.network, self.parts = network, parts
        self._wiring = LiveWiring(largest_box, output_colours)
        self.weights = {n: p.where for n, p in parts.items() if isinstance(p.where, Weight)}
        self.touched = ""  # the weight last pressed

    def colours(self) -> dict[str, Colour]:
        colours = {name: part.colour for name, part in self.parts.items()}
        return colours | {n: theme.sign_colour(self.network[w]) for n, w in self.weights.items()}

    def weight_values(self) -> dict[str, str]:
        return {name: plain(self.network[weight]) for name, weight in self.weights.items()}

    def update(self, frame: Frame) -> None:
        self._wiring.update(frame, self.network, calm=False)

    def layout(self, numbers: Mapping[str, str], lit: str, style: Style = LEAD) -> Node:
        """`numbers` gives the text beside each neuron's symbol."""
        colours = self.colours()

        def draw(canvas: Canvas, rect: FRect) -> None:
            diagram = self._wiring.shown.diagram(rect)
            if lit in self.parts:
                diagram.highlight(canvas, self.parts[lit].where)
            for name, part in self.parts.items():
                if isinstance(part.where, Neuron):
                    neuron = diagram.box_of(part.where)
                    canvas.rect(
                        neuron.inflate(3, 3), theme.WHITE if name == lit else part.colour, 3, 2
                    )
                    text = str(part.symbol) + (f" = {numbers[name]}" if name in numbers else "")
                    spot = Vector2(neuron.centerx, neuron.y - style.size * 0.9)
                else:
                    text = plain(self.network[part.where])
                    # Large labels would hide each other, so only the lit one has its symbol.
                    if Display.text_size == 100 or name == lit or len(self.weights) <= 3:
                        text = f"{part.symbol} = {text}"
                    spot = _label_spot(diagram, part.where, style.size)
                label = _label(text, style, colours[name])
                place = box(spot, label.widths(canvas)[1] + 14, style.size * 1.5)
                place.x = min(max(place.x, rect.x - 12), rect.right + 12 - place.w)
                if isinstance(part.where, Weight):
                    drag, nudge = partial(self._drag, name), partial(self._nudge, name)
                    control = Control(
                        name,
                        box(place.center, place.w, theme.TARGET),
                        None,
                        drag,
                        nudge,
                        name=verbatim(f"{name} = {plain(self.network[part.where])}"),
                    )
                    is_lit = canvas.add(control) > 0.5 or name == lit
                    canvas.rect(place, theme.GROUND, 8)
                    canvas.rect(place, theme.WHITE if is_lit else theme.BORDER, 8, 1.5)
                label.draw(canvas, place)

        return Stack(wiring(self._wiring.shown), Picture(draw))

    def _set(self, name: str, value: float) -> None:
        self.network[self.weights[name]] = min(max(round(value, 1), -LIMIT), LIMIT)

    def _drag(self, name: str, drag: Drag) -> None:
        moved = drag.spot - drag.start
        if drag.began:
            self.touched, drag.grip.held = name, self.network[self.weights[name]]
        elif (
            (start := drag.grip.of(float)) is not None
            and drag.spot != drag.previous
            and moved.length() > 4
        ):
            self._set(name, start + (moved.x - moved.y) / 50)

    def _nudge(self, name: str, way: int) -> None:
        self.touched = name
        self._set(name, self.network[self.weights[name]] + 0.1 * way)


@panel
def _label(text: str, style: Style, colour: Colour) -> Node:
    return Formula(verbatim(f"<own:{text}>"), style, {"own": colour}, "centre")


def _label_spot(diagram: Diagram, weight: Weight, size: float) -> Vector2:
    if diagram.architecture.is_bias(weight):
        return Vector2(diagram.box_of(Neuron(weight.layer, weight.row)).midbottom) + Vector2(
            0, size
        )
    start, end = diagram.ends_of(weight)
    crosses = len(diagram.boxes[weight.layer + 1]) > 1 and weight.row != weight.column
    return start.lerp(end, 0.3 if crosses else 0.5)
