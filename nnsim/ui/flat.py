"""Many layers as one picture, which is quick to paint again under something that moves."""

from pygame import FRect, Rect, Surface

from nnsim.ui.canvas import Canvas
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.marks import Group, Mark
from nnsim.ui.panel import panel


@panel
def flattened(*layers: Node) -> Node:
    """Each layer is a panel of marks alone. The first fills the room; what sticks out is cut."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        area, marks = canvas.pixels(rect), list[Mark]()
        drawing = canvas.record(lambda: Stack(*layers).draw(canvas, rect))
        Group(drawing.items).gather(Rect(area), marks)
        # Marks know their places on the screen, so the sheet starts at the screen's corner.
        sheet = Surface(Rect(area).bottomright, 0, 32)
        sheet.set_clip(area)
        for mark in reversed(marks):
            mark.paint(sheet, mark.area, *mark.details)
        canvas.picture(sheet.subsurface(area), area)

    return Picture(draw)
