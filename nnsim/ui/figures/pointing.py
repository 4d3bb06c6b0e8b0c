"""A hand and an arrow, to show a player what to do on a field."""

from pygame import Vector2

from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.theme import Colour

BARB = 14


def draw_hand(canvas: Canvas, fingertip: Vector2, size: float = 48) -> None:
    centre = fingertip + Vector2(0.13, 0.45) * size
    canvas.icon("hand", centre, 1.13 * size, theme.GROUND)
    canvas.icon("hand", centre, size, theme.WHITE)


def draw_arrow(canvas: Canvas, start: Vector2, tip: Vector2, colour: Colour) -> None:
    if (back := start - tip).length() > BARB:
        back.scale_to_length(BARB)
        canvas.line([start, tip, tip + back.rotate(35), tip, tip + back.rotate(-35)], colour, 3)
