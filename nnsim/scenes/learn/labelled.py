"""A small network drawn large, with a name and a number on every part."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from pygame import FRect, Vector2

from nnsim.core.network import Network, Neuron, Weight
from nnsim.scenes.learn.exhibit import plain
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.formula import formula, formula_width
from nnsim.ui.layout import box
from nnsim.ui.theme import Colour

LIMIT = 4.0


@dataclass(frozen=True)
class Part:
    where: Neuron | Weight
    symbol: str
    colour: Colour = theme.TEXT  # a weight takes the colour of its edge instead


class LabelledNetwork:
    """`parts` is keyed by the names that formulas use for terms. Weights can be dragged."""

    def __init__(
        self, network: Network, parts: Mapping[str, Part], largest_box: float = 76
    ) -> None:
        self.network, self.parts = network, parts
        self.diagram = Diagram(largest_box)
        self.weights = {n: p.where for n, p in parts.items() if isinstance(p.where, Weight)}
        self.touched = ""  # the weight last pressed
        self._dragged_from: dict[str, float] = {}  # by weight

    def colours(self) -> dict[str, Colour]:
        colours = {name: part.colour for name, part in self.parts.items()}
        return colours | {n: theme.sign_colour(self.network[w]) for n, w in self.weights.items()}

    def weight_values(self) -> dict[str, str]:
        return {name: plain(self.network[weight]) for name, weight in self.weights.items()}

    def draw(
        self, ui: Ui, rect: FRect, numbers: Mapping[str, str], lit: str, size: int = 19
    ) -> None:
        """`numbers` gives the text beside each neuron's symbol."""
        diagram, colours = self.diagram, self.colours()
        diagram.draw(ui, rect, self.network)
        if lit in self.parts:
            diagram.highlight(ui, self.parts[lit].where)
        for name, part in self.parts.items():
            if isinstance(part.where, Neuron):
                neuron = diagram.box_of(part.where)
                ui.rect(neuron.inflate(3, 3), theme.WHITE if name == lit else part.colour, 3, 2)
                text = f"{part.symbol} = {numbers[name]}" if name in numbers else part.symbol
                spot = Vector2(neuron.centerx, neuron.y - size * 0.9)
            else:
                text, spot = (
                    f"{part.symbol} = {plain(self.network[part.where])}",
                    self._label_spot(part.where, size),
                )
            place = box(spot, formula_width(ui, text, size) + 14, size * 1.5)
            place.x = min(max(place.x, rect.x - 12), rect.right + 12 - place.w)
            if isinstance(part.where, Weight):
                drag, nudge = partial(self._drag, name), partial(self._nudge, name)
                control = Control(name, box(place.center, place.w, theme.TARGET), None, drag, nudge)
                is_lit = ui.add(control) is not None or name == lit
                ui.rect(place, theme.GROUND, 8)
                ui.rect(place, theme.WHITE if is_lit else theme.BORDER, 8, 1.5)
            formula(ui, f"<own:{text}>", place, size, {"own": colours[name]}, "centre")

    def _label_spot(self, weight: Weight, size: int) -> Vector2:
        if self.network.architecture.is_bias(weight):
            return Vector2(
                self.diagram.box_of(Neuron(weight.layer, weight.row)).midbottom
            ) + Vector2(0, size)
        start, end = self.diagram.ends_of(weight)
        crosses = len(self.diagram.boxes[weight.layer + 1]) > 1 and weight.row != weight.column
        return start.lerp(end, 0.3 if crosses else 0.5)

    def _set(self, name: str, value: float) -> None:
        self.network[self.weights[name]] = min(max(round(value, 1), -LIMIT), LIMIT)

    def _drag(self, name: str, drag: Drag) -> None:
        moved = drag.spot - drag.start
        if drag.began:
            self.touched, self._dragged_from[name] = name, self.network[self.weights[name]]
        elif name in self._dragged_from and drag.spot != drag.previous and moved.length() > 4:
            self._set(name, self._dragged_from[name] + (moved.x - moved.y) / 50)

    def _nudge(self, name: str, way: int) -> None:
        self.touched = name
        self._set(name, self.network[self.weights[name]] + 0.1 * way)
