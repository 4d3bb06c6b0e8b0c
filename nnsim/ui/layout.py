"""Cutting rectangles up. The `cut_` functions shrink the rectangle that they are given."""

from collections.abc import Sequence

from pygame import FRect, Vector2

from nnsim.ui.theme import GAP

Spot = Sequence[float] | Vector2


def inset(rect: FRect, x: float, y: float | None = None) -> FRect:
    return rect.inflate(-2 * x, -2 * (x if y is None else y))


def box(centre: Spot, width: float, height: float | None = None) -> FRect:
    height = width if height is None else height
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def square_in(rect: FRect) -> FRect:
    return box(rect.center, min(rect.size))


def cut_top(rect: FRect, height: float, gap: float = GAP) -> FRect:
    piece = FRect(rect.x, rect.y, rect.w, height)
    rect.y += height + gap
    rect.h -= height + gap
    return piece


def cut_bottom(rect: FRect, height: float, gap: float = GAP) -> FRect:
    piece = FRect(rect.x, rect.bottom - height, rect.w, height)
    rect.h -= height + gap
    return piece


def cut_left(rect: FRect, width: float, gap: float = GAP) -> FRect:
    piece = FRect(rect.x, rect.y, width, rect.h)
    rect.x += width + gap
    rect.w -= width + gap
    return piece


def cut_right(rect: FRect, width: float, gap: float = GAP) -> FRect:
    piece = FRect(rect.right - width, rect.y, width, rect.h)
    rect.w -= width + gap
    return piece


def _sizes(total: float, shares: int | Sequence[float], gap: float) -> list[float]:
    weights = [1.0] * shares if isinstance(shares, int) else shares
    room = total - gap * (len(weights) - 1)
    return [room * weight / sum(weights) for weight in weights]


def columns(rect: FRect, shares: int | Sequence[float], gap: float = GAP) -> list[FRect]:
    rest = rect.copy()
    return [cut_left(rest, width, gap) for width in _sizes(rect.w, shares, gap)]


def rows(rect: FRect, shares: int | Sequence[float], gap: float = GAP) -> list[FRect]:
    rest = rect.copy()
    return [cut_top(rest, height, gap) for height in _sizes(rect.h, shares, gap)]


def cells(rect: FRect, across: int, down: int, gap: float = GAP) -> list[FRect]:
    return [cell for row in rows(rect, down, gap) for cell in columns(row, across, gap)]


def halves(rect: FRect, shares: Sequence[float] = (1, 1), gap: float = GAP) -> list[FRect]:
    """Side by side, or one above the other if the rectangle is tall."""
    return columns(rect, shares, gap) if rect.w >= rect.h else rows(rect, shares, gap)
