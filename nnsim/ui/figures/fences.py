"""Fences on the meadow: a rail, stakes along it, and posts to pull."""

from cmath import exp
from functools import lru_cache
from itertools import pairwise
from math import ceil, tau
from operator import itemgetter
from typing import NamedTuple

import pygame
from pygame import FRect, Surface, Vector2

from nnsim.core.points import EXTENT
from nnsim.game.arcade.fences import Fence
from nnsim.game.arcade.meadow import MOST_FENCES
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.lines import LINE_COLOURS
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import Node, Picture
from nnsim.ui.marks import Area, Pixel, Placed
from nnsim.ui.panel import panel
from nnsim.ui.theme import Colour

FENCE_COLOURS = (*LINE_COLOURS, (120, 150, 255), (214, 170, 130))
STAKE_GAP = 0.3
RING_BENDS = 2  # from one stake to the next
PIECES = 10  # the bars and stakes that are repainted together
OVERHANG, STAKE_MARGIN = 0.2, 0.1  # a rail is cut off at the meadow's edge; its stakes are whole
USUAL_WIDTH = 640  # of the meadow. On a smaller one everything shrinks, down to half.


def on_screen(rect: FRect, spot: complex) -> Vector2:
    return Plane(rect).spot(spot.real, spot.imag)


def zoom_at(width: float) -> float:
    return max(width / USUAL_WIDTH, 0.5)


def zoom_of(rect: FRect) -> float:
    return zoom_at(rect.w)


class Rail(NamedTuple):
    fence: Fence
    colour: Colour
    height: float = 0  # 1 while it is held; below 0 as it thumps into the ground
    is_lit: bool = False


def _is_within(spot: complex, margin: float) -> bool:
    return abs(spot.real) < EXTENT - margin > abs(spot.imag)


def _joints(fence: Fence) -> list[tuple[complex, bool]]:
    """The spots that its rail runs through, and whether each has a stake."""
    if fence.is_ring:
        count = RING_BENDS * max(round(tau * abs(fence.arm) / STAKE_GAP), 8)
        spots = (fence.middle + fence.arm * exp(1j * tau * n / count) for n in range(count + 1))
        return [
            (spot, n % RING_BENDS == 0 and _is_within(spot, STAKE_MARGIN))
            for n, spot in enumerate(spots)
        ]
    middle, along, edge = fence.middle, fence.along, EXTENT + OVERHANG / 2
    # How far along it the meadow begins and ends, first across and then upward.
    spans = [
        sorted(((-edge - start) / way, (edge - start) / way))
        for start, way in ((middle.real, along.real), (middle.imag, along.imag))
        if abs(way) > 1e-9
    ]
    first, last = max(span[0] for span in spans), min(span[1] for span in spans)
    counts = range(ceil(first / STAKE_GAP), ceil(last / STAKE_GAP))
    stakes = [middle + along * count * STAKE_GAP for count in counts]
    return [
        (middle + along * first, False),
        *[(spot, True) for spot in stakes if _is_within(spot, STAKE_MARGIN)],
        (middle + along * last, False),
    ]


def stakes_of(fence: Fence) -> list[complex]:
    return [spot for spot, has_stake in _joints(fence) if has_stake]


@lru_cache(maxsize=400)
def _bar(run: Pixel, colour: Colour, width: int, drop: int) -> tuple[Surface, Pixel]:
    """A piece of rail, with its shadow so far below it; and where in the picture it starts."""
    start = (width + max(-run[0], 0), width + max(-run[1], 0))
    size = (abs(run[0]) + 2 * width + 1, abs(run[1]) + 2 * width + 1 + drop)
    sprite = Surface(size, pygame.SRCALPHA)
    for ink, below in ((theme.GROUND, drop), (colour, 0))[not drop :]:
        x, y = start[0], start[1] + below
        ends = (x, y), (x + run[0], y + run[1])
        pygame.draw.aaline(sprite, ink, *ends, width)
        cap = sprites.disc(width, ink)  # or a bend would have a notch
        sprite.fblits([(cap, cap.get_rect(center=end)) for end in ends])
    return sprite, start


@lru_cache(maxsize=2 * MOST_FENCES)
def pieces(rail: Rail, area: Area, scale: float) -> list[Placed]:
    """Its bars and its stakes, on a meadow that has these pixels."""
    left, top, side, _high = area
    zoom, unit, height = scale * zoom_at(side / scale), side / 2 / EXTENT, rail.height
    middle_x, middle_y = left + side / 2, top + side / 2 - 6 * zoom * height
    width, drop = round((5 if rail.is_lit else 3) * zoom) or 1, max(round(9 * zoom * height), 0)
    stake = sprites.point("stake", rail.colour, round(zoom * (21 + 3 * height)))
    joints = [
        (round(middle_x + spot.real * unit), round(middle_y - spot.imag * unit), has_stake)
        if _is_within(spot, -OVERHANG)
        else None
        for spot, has_stake in _joints(rail.fence)
    ]
    placed, half = list[tuple[int, Placed]](), stake.width // 2
    for here, onward in pairwise([*joints, None]):
        if here:
            x, y, has_stake = here
            if onward:
                bar, start = _bar((onward[0] - x, onward[1] - y), rail.colour, width, drop)
                placed.append((min(y, onward[1]), (bar, (x - start[0], y - start[1]))))
            if has_stake:
                placed.append((y + 1, (stake, (x - half, y - half))))
    # From the top down, so that no shadow falls on a bar, and no bar crosses a stake.
    return [piece for _depth, piece in sorted(placed, key=itemgetter(0))]


@panel
def moving_rail(rail: Rail) -> Node:
    """A few pieces make a mark, so that it repaints only a strip of the meadow."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        area = canvas.pixels(rect)
        canvas.trail(pieces(rail, area, canvas.scale), PIECES, area)

    return Picture(draw)


@panel
def posts(rail: Rail, handles: tuple[complex, ...], hollow: frozenset[complex]) -> Node:
    """A `hollow` one is only a hoop, so that the animal behind it shows."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        radius = zoom * (16 if rail.is_lit else 11)
        rim = theme.WHITE if rail.is_lit else theme.GROUND
        for handle in handles:
            spot = on_screen(rect, handle) - (0, 6 * zoom * rail.height)
            size = radius
            if handle in hollow:  # its sign moves out on to the hoop
                canvas.circle(spot, 21 * zoom, rim, 8 * zoom)
                canvas.circle(spot, 19 * zoom, rail.colour, 4 * zoom)
                spot, size = spot + Vector2(15, 15) * zoom, 9 * zoom
            canvas.circle(spot, 1.2 * size, rim)
            canvas.circle(spot, size, rail.colour)
            icon = "corners" if rail.fence.is_ring else "reset"
            canvas.icon(icon, spot, 1.3 * size, theme.GROUND)

    return Picture(draw)
