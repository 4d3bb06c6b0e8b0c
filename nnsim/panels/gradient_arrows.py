"""Arrows that show the way that one step of gradient descent would move things."""

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.network import Architecture, Weight, all_weights
from nnsim.game.trace import Trace
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import beside_names, diagram_in
from nnsim.ui.figures.lines import LINE_COLOURS, Line
from nnsim.ui.figures.plane import Plane
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel
from nnsim.ui.theme import Colour

ARROW_PLACES = (0.2, 0.62, 0.8)  # along a wire each, clear of its number; more would confuse


@panel
def line_rims(architecture: Architecture, lines: int) -> Node:
    """Gives the first layer's neurons the colours of their lines."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        boxes = diagram_in(beside_names(rect, architecture), architecture).boxes[1]
        for place, colour in zip(boxes, LINE_COLOURS[:lines], strict=False):
            canvas.rect(inset(place, -2), colour, 3, 2.5)

    return Picture(draw)


@panel
def edge_arrows(trace: Trace | None, lines: int) -> Node:
    """The steepest wires light up, each with its arrow on it. With `lines`, only theirs do."""
    if trace is None:
        return Node()
    architecture = trace.before.architecture

    def slope(weight: Weight) -> float:
        return float(trace.gradients[weight.layer][weight.row, weight.column])

    weights = [each for each in all_weights(architecture) if not (lines and each.layer)]
    steepest = sorted(weights, key=lambda each: -abs(slope(each)))[: len(ARROW_PLACES)]

    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram = diagram_in(beside_names(rect, architecture), architecture)
        for place, weight in enumerate(steepest):
            start, end = diagram.ends_of(weight)
            colour, spot = (
                LINE_COLOURS[weight.row if lines else place],
                start.lerp(end, ARROW_PLACES[place]),
            )
            canvas.line([start, end], colour, 4)
            canvas.circle(spot, 5, colour)
            _arrow(canvas, spot, Vector2(0, np.sign(slope(weight)) * 24), colour)

    return Picture(draw)


@panel
def line_arrows(trace: Trace | None, lines: tuple[Line, ...]) -> Node:
    if trace is None:
        return Node()
    # Where the sum is to fall, the line moves towards its + side.
    falls = [[float(trace.gradients[0][e.row] @ (*at, 1)) for at in e.handles] for e in lines]
    steepest = max([1e-9, *(abs(fall) for pair in falls for fall in pair)])

    def draw(canvas: Canvas, rect: FRect) -> None:
        for line, pair in zip(lines, falls, strict=True):
            first, second = (Plane(rect).spot(*handle) for handle in line.handles)
            aside = (first - second).normalize() * 34 if first != second else Vector2()
            # Beside each handle, where it hides no button.
            for fall, start in zip(pair, (first + aside, second - aside), strict=True):
                if abs(fall) > 0.2 * steepest:
                    reach = line.normal.reflect((0, 1)) * fall / steepest * 80
                    room = inset(rect, 8).inflate(-abs(reach.x), -abs(reach.y))
                    middle = FRect(start + reach / 2, (0, 0)).clamp(room).topleft
                    _arrow(canvas, middle - reach / 2, reach, LINE_COLOURS[line.row])

    return Picture(draw)


def _arrow(canvas: Canvas, start: Vector2, reach: Vector2, colour: Colour) -> None:
    if reach:
        tip, back = start + reach, reach.normalize() * -10
        spots = [start, tip, tip + back.rotate(35), tip, tip + back.rotate(-35)]
        canvas.line(spots, theme.GROUND, 8)
        canvas.line(spots, colour, 4)
