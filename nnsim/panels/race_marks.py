"""What Beat Backprop draws over the player's field and network."""

from pygame import FRect, Vector2

from nnsim.core.network import Architecture, Weight
from nnsim.game.arcade.race_hints import Hint
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import beside_names, diagram_in
from nnsim.ui.figures.lines import ARM, LINE_COLOURS, Line
from nnsim.ui.figures.plane import Dots, Plane, draw_rings
from nnsim.ui.figures.pointing import draw_arrow, draw_hand
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel

FEW_RINGS = 8
DASH, ON_THE_DASHES = 12, 0.2


@panel
def line_rims(architecture: Architecture, lines: int) -> Node:
    """Gives the first layer's neurons the colours of their lines."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        boxes = diagram_in(beside_names(rect, architecture), architecture).boxes[1]
        for place, colour in zip(boxes, LINE_COLOURS[:lines], strict=False):
            canvas.rect(inset(place, -0.5), colour, 3, 3)

    return Picture(draw)


@panel
def last_rings(dots: Dots) -> Node:
    """The last few are drawn once more, above the handles that would hide them."""
    if sum(dots.wrong) > FEW_RINGS:
        return Node()
    return Picture(lambda canvas, rect: draw_rings(canvas, rect, dots))


@panel
def picked(line: Line) -> Node:
    return Picture(
        lambda canvas, rect: canvas.circle(Plane(rect).spot(*line.handles[0]), 19, theme.WHITE, 3)
    )


@panel
def hinted_wires(architecture: Architecture, row: int) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        diagram = diagram_in(beside_names(rect, architecture), architecture)
        for column in range(len(architecture.features)):
            canvas.line(diagram.ends_of(Weight(0, row, column)), LINE_COLOURS[row], 6)

    return Picture(draw)


@panel
def hinted_flip(line: Line) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        spot = Plane(rect).spot(*line.plus)
        canvas.circle(spot, 16, theme.WHITE, 3)
        draw_hand(canvas, spot + Vector2(0, 8))

    return Picture(draw)


@panel
def hinted_place(line: Line, hint: Hint) -> Node:
    """Dashes where the line belongs, and an arrow: first to slide it there, then to swing it."""
    a, b, bias = hint.side
    facing, colour = Vector2(a, b), LINE_COLOURS[hint.row]

    def draw(canvas: Canvas, rect: FRect) -> None:
        plane = Plane(rect)
        start, end, *_corner = plane.line_ends(a, b, bias)
        for far in range(0, round(start.distance_to(end)), 2 * DASH):
            dash = [start.move_towards(end, far), start.move_towards(end, far + DASH)]
            canvas.line(dash, colour, 4)
        pivot, arm = line.handles
        handle, goal = pivot, pivot - facing * (facing.dot(pivot) + bias)
        if pivot.distance_to(goal) < ON_THE_DASHES:
            ends = (goal + facing.rotate(way) * ARM for way in (90, -90))
            handle, goal = arm, min(ends, key=arm.distance_to)
        tip = plane.spot(*goal)
        draw_arrow(canvas, plane.spot(*handle).move_towards(tip, 16), tip, theme.WHITE)

    return Picture(draw)
