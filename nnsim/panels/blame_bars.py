"""How much blame reaches each layer of a deep network."""

from pygame import FRect

from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Column, Node, Picture
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON


@panel
def blame_bars(sizes: tuple[float, ...]) -> Node:
    """One for each hidden layer, against the largest."""
    largest = max((*sizes, 1e-30))

    def draw(canvas: Canvas, rect: FRect) -> None:
        pitch, tall = rect.w / max(len(sizes), 1), rect.h - 22
        for layer, size in enumerate(sizes):
            share = max(size / largest, 0.02)
            bar = FRect(
                rect.x + layer * pitch + 3, rect.y + tall * (1 - share), pitch - 6, tall * share
            )
            canvas.rect(bar, theme.BACKWARD, 2)
            canvas.label(verbatim(layer + 1), (bar.centerx, rect.bottom - 9), BODY, theme.DIM)

    title = Label(_("Blame at each layer"), BUTTON)
    return Card(Column(title, Picture(draw, 0, 96), gap=4), 12, 8)
