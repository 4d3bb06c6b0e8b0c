"""Arrows that show the way that one step of gradient descent would move things."""

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.game.names import all_weights
from nnsim.game.trace import Trace
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import beside_names, diagram_in
from nnsim.ui.figures.lines import Line
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel

MOST_ARROWS = 14


def _flat(trace: Trace) -> tuple[Array, float]:
    """Every weight's gradient, and the size of the steepest."""
    flat = np.hstack([layer.ravel() for layer in trace.gradients])
    return flat, max(float(np.abs(flat).max()), 1e-9)


@panel
def edge_arrows(trace: Trace | None) -> Node:
    if trace is None:
        return Node()
    architecture, (flat, steepest) = trace.before.architecture, _flat(trace)

    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram, weights = (
            diagram_in(beside_names(rect, architecture), architecture),
            all_weights(architecture),
        )
        for index in np.argsort(np.abs(flat))[-MOST_ARROWS:]:
            (start, end), share = diagram.ends_of(weights[index]), float(flat[index]) / steepest
            _arrow(canvas, start.lerp(end, 0.3), Vector2(0, np.sign(share) * 14 + 18 * share))

    return Picture(draw)


@panel
def line_arrows(trace: Trace | None, lines: tuple[Line, ...]) -> Node:
    if trace is None:
        return Node()

    def draw(canvas: Canvas, rect: FRect) -> None:
        for line in lines:
            for handle in line.handles:
                # Where the sum is to fall, the line moves towards its + side.
                fall = float(trace.gradients[0][line.row] @ (*handle, 1))
                if abs(fall) > 0.05 * _flat(trace)[1]:
                    reach = line.normal.reflect((0, 1)) * float(np.sign(fall)) * 60
                    _arrow(canvas, Plane(rect).spot(*handle), reach)

    return Picture(draw)


def _arrow(canvas: Canvas, start: Vector2, reach: Vector2) -> None:
    if reach:
        tip, back = start + reach, reach.normalize() * -10
        spots = [start, tip, tip + back.rotate(35), tip, tip + back.rotate(-35)]
        for colour, thickness in ((theme.GROUND, 7), (theme.BACKWARD, 3.5)):
            canvas.line(spots, colour, thickness)
