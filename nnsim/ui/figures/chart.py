"""Axes, and curves on them."""

from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.messages import verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.numbers import short
from nnsim.ui.styles import BODY, Style
from nnsim.ui.theme import Colour


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, 50 and so on."""
    power = 10.0 ** floor(log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value * 0.9999)


def ticks(low: float, high: float, most: float) -> list[float]:
    if not high > low:
        return [low]
    gap = round_up((high - low) / max(most, 1))
    return [index * gap for index in range(ceil(low / gap - 1e-9), floor(high / gap + 1e-9) + 1)]


def beside_axis(y: float, area: FRect, size: float) -> float:
    """The numbers at its ends stay clear of what is written above and below."""
    return min(max(y, area.y + size / 2 - 5), area.bottom - size / 2 + 6)


@dataclass(frozen=True)
class Chart:
    """`rect` is the plotted area. Tick labels go outside it, to the left and below."""

    rect: FRect
    x_range: tuple[float, float]
    y_range: tuple[float, float]

    def x_of(self, x: float) -> float:
        return float(np.interp(x, self.x_range, (self.rect.x, self.rect.right)))

    def y_of(self, y: float) -> float:
        return float(np.interp(y, self.y_range, (self.rect.bottom, self.rect.y)))

    def spot(self, x: float, y: float) -> tuple[float, float]:
        return self.x_of(x), self.y_of(y)

    def x_at(self, screen_x: float) -> float:
        return float(np.interp(screen_x, (self.rect.x, self.rect.right), self.x_range))

    @classmethod
    def within(
        cls,
        room: FRect,
        x_range: tuple[float, float],
        y_range: tuple[float, float],
        style: Style = BODY,
    ) -> "Chart":
        """Leaves room for the numbers along its axes."""
        left, bottom = style.size * 2.4, style.size + 8
        return cls(
            FRect(room.x + left, room.y + 6, room.w - left - 12, room.h - bottom - 6),
            x_range,
            y_range,
        )

    def draw_axes(self, canvas: Canvas, style: Style = BODY, grid: bool = True) -> None:
        rect, size = self.rect, style.size
        if grid:
            canvas.rect(rect, theme.WELL)
        for value in ticks(*self.y_range, rect.h / (size * (1.7 if grid else 3.5))):
            y = self.y_of(value)
            if grid:
                canvas.rect(
                    FRect(rect.x, y, rect.w, 1), theme.BORDER if value == 0 else theme.PANEL
                )
            room = FRect(rect.x - size * 3.6 - 5, beside_axis(y, rect, size), size * 3.6, 0)
            canvas.text(verbatim(short(value)), room, style, theme.DIM, "right")
        across = ticks(*self.x_range, rect.w / (size * 3.8))
        for value in across if rect.w > 4 * size else across[-1:]:
            x = self.x_of(value)
            if grid:
                canvas.rect(
                    FRect(x, rect.y, 1, rect.h), theme.BORDER if value == 0 else theme.PANEL
                )
            canvas.label(
                verbatim(short(value)), (x, rect.bottom + size * 0.5 + 7), style, theme.DIM
            )

    def curve(self, canvas: Canvas, xs: Array, ys: Array, colour: Colour, width: float = 2) -> None:
        across = np.interp(xs, self.x_range, (self.rect.x, self.rect.right))
        down = np.interp(ys, self.y_range, (self.rect.bottom, self.rect.y))
        spots = np.column_stack([across, down])[~np.isnan(ys)]
        if len(spots) == 1:
            canvas.circle(spots[0], max(width, 1) * 1.5, colour)
        canvas.line(spots, colour, width)
