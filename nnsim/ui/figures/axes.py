"""The numbers and names along the plane's two axes, in the data's own units."""

from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil, floor, log10

from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.messages import Text, _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.chart import beside_axis, ticks
from nnsim.ui.figures.labels import fitting
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.layout import Node, Picture, Wrapper
from nnsim.ui.numbers import short
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY

Axes = tuple[Axis, Axis]
SLICE_NOTE = _("Only two inputs are shown, so a point can be wrong in its own colour.")


def field_area(room: FRect, axes: Axes) -> FRect:
    """The largest square that leaves room for the axes' numbers."""
    left = BODY.size * (1.6 if axes[1].is_plain else 3.3)
    return square_in(FRect(room.x + left, room.y, room.w - left - 8, room.h - BODY.size - 9))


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


def tick_marks(axis: Axis, most: float) -> list[tuple[float, Text]]:
    """Each tick's coordinate and its words."""
    if axis.words:
        return [(axis.coordinate(0.0), _("no")), (axis.coordinate(1.0), _("yes"))]
    values = tick_values(axis, most) if axis.name else []
    return [(axis.coordinate(value), verbatim(short(value))) for value in values]


def draw_ticks(canvas: Canvas, area: FRect, axes: Axes) -> None:
    size, scale = BODY.size, area.w / 2 / EXTENT
    for place, text in tick_marks(axes[1], area.h / (size * 3.5)):
        y = beside_axis(area.centery - place * scale, area, size)
        room = FRect(area.x - size * 3.6 - 5, y, size * 3.6, 0)
        canvas.text(text, room, BODY, theme.DIM, "right")
    for place, text in tick_marks(axes[0], area.w / (size * 3.8)):
        below = (area.centerx + place * scale, area.bottom + size * 0.5 + 7)
        canvas.label(text, below, BODY, theme.DIM)


@panel
def tick_labels(axes: Axes) -> Node:
    return Picture(lambda canvas, area: draw_ticks(canvas, area, axes))


@panel
def axis_names(data: Data, axes: Axes) -> Node:
    def name(canvas: Canvas, axis: Axis, room: float) -> Text:
        is_log = axis.scale == "log"
        words = fitting(canvas, str(data.say(axis.label)), BODY.strong, room - 40 - 90 * is_log)
        return _("{name}, log scale", name=words) if is_log else verbatim(words)

    def draw(canvas: Canvas, area: FRect) -> None:
        x, y = (name(canvas, axis, area.w) for axis in axes)
        if axes[1].name:
            canvas.chip(joined([verbatim("↑"), y]), area.topleft, BODY, theme.DIM, inset(area, 3))
        canvas.chip(joined([x, verbatim("→")]), area.bottomright, BODY, theme.DIM, inset(area, 3))

    return Picture(draw)


@dataclass
class WithAxes(Wrapper):
    """Puts a picture of the plane in the largest square, with its numbers around it."""

    axes: Axes

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        area = field_area(rect, self.axes)
        tick_labels(self.axes).draw(canvas, area)
        self.child.draw(canvas, area)
