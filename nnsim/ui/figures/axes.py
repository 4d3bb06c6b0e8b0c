"""The numbers and names along the plane's two axes, in the data's own units."""

from itertools import pairwise, product
from math import ceil, floor, log10

from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game.axes import Axis
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.chart import ticks
from nnsim.ui.layout import inset, square_in
from nnsim.ui.numbers import short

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
    size, scale = theme.SMALL, area.w / 2 / EXTENT
    for value in tick_values(axes[1], area.h / (size * 3.5)):
        y = area.centery - axes[1].coordinate(value) * scale
        room = FRect(area.x - size * 3.6 - 5, y, size * 3.6, 0)
        canvas.text(short(value), room, size, theme.DIM, "right")
    for value in tick_values(axes[0], area.w / (size * 3.8)):
        x = area.centerx + axes[0].coordinate(value) * scale
        canvas.label(short(value), (x, area.bottom + size * 0.5 + 7), size, theme.DIM)


def draw_axis_names(canvas: Canvas, area: FRect, axes: Axes) -> None:
    x, y = (axis.name + ", log scale" * (axis.scale == "log") for axis in axes)
    canvas.chip(f"↑ {y}", area.topleft, theme.SMALL, theme.DIM, inset(area, 3))
    canvas.chip(f"{x} →", area.bottomright, theme.SMALL, theme.DIM, inset(area, 3))
