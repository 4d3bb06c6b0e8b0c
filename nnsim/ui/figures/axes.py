"""The numbers and names along the plane's two axes, in the data's own units."""

from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil, floor, log10

from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.messages import _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.chart import ticks
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.layout import Node, Picture, Wrapper
from nnsim.ui.numbers import short
from nnsim.ui.panel import panel
from nnsim.ui.styles import CAPTION

Axes = tuple[Axis, Axis]


def field_area(room: FRect, axes: Axes) -> FRect:
    """The largest square that leaves room for the axes' numbers."""
    left = 24 if axes[1].is_plain else 50
    return square_in(FRect(room.x + left, room.y, room.w - left - 8, room.h - 24))


def tick_values(axis: Axis, most: float) -> list[float]:
    low, high = axis.ends
    if axis.scale == "linear" or (low > 0 and high < 5 * low):
        return ticks(low, high, most)
    least = axis.knee or low
    powers = range(ceil(log10(max(-low, high, least))), floor(log10(least)) - 1, -1)
    # As many as have room: each power of ten with its triple, each power, every second one…
    for digits, every in [((1, 3), 1), *(((1,), every) for every in (1, 2, 3, 5, 10, 30, 100))]:
        sizes = [
            digit * 10.0**power for digit, power in product(digits, powers) if power % every == 0
        ]
        sizes = [size for size in sizes if size >= least]
        values = sorted(v for v in {0.0, *sizes, *(-size for size in sizes)} if low <= v <= high)
        gaps = (axis.coordinate(b) - axis.coordinate(a) for a, b in pairwise(values))
        if min(gaps, default=9) >= 1.6 * EXTENT / max(most, 1):
            break
    return values


def draw_ticks(canvas: Canvas, area: FRect, axes: Axes) -> None:
    size, scale = CAPTION.size, area.w / 2 / EXTENT
    for value in tick_values(axes[1], area.h / (size * 3.5)):
        y = area.centery - axes[1].coordinate(value) * scale
        room = FRect(area.x - size * 3.6 - 5, y, size * 3.6, 0)
        canvas.text(verbatim(short(value)), room, CAPTION, theme.DIM, "right")
    for value in tick_values(axes[0], area.w / (size * 3.8)):
        x = area.centerx + axes[0].coordinate(value) * scale
        canvas.label(verbatim(short(value)), (x, area.bottom + size * 0.5 + 7), CAPTION, theme.DIM)


@panel
def tick_labels(axes: Axes) -> Node:
    return Picture(lambda canvas, area: draw_ticks(canvas, area, axes))


@panel
def axis_names(data: Data) -> Node:
    x, y = (
        _("{name}, log scale", name=data.say(axis.name))
        if axis.scale == "log"
        else data.say(axis.name)
        for axis in data.axes
    )

    def draw(canvas: Canvas, area: FRect) -> None:
        canvas.chip(joined([verbatim("↑"), y]), area.topleft, CAPTION, theme.DIM, inset(area, 3))
        canvas.chip(
            joined([x, verbatim("→")]), area.bottomright, CAPTION, theme.DIM, inset(area, 3)
        )

    return Picture(draw)


@dataclass
class WithAxes(Wrapper):
    """Puts a picture of the plane in the largest square, with its numbers around it."""

    axes: Axes

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        area = field_area(rect, self.axes)
        tick_labels(self.axes).draw(canvas, area)
        self.child.draw(canvas, area)
