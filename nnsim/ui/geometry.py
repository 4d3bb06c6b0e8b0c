"""Rectangles within a picture."""

from collections.abc import Sequence

from pygame import FRect, Vector2

Spot = Sequence[float] | Vector2


def inset(rect: FRect, x: float, y: float | None = None) -> FRect:
    return rect.inflate(-2 * x, -2 * (x if y is None else y))


def box(centre: Spot, width: float, height: float | None = None) -> FRect:
    height = width if height is None else height
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def square_in(rect: FRect) -> FRect:
    return box(rect.center, max(min(rect.size), 1))
