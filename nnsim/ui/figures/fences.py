"""Fences on the meadow: a rail, stakes along it, and posts to pull."""

from dataclasses import dataclass

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT
from nnsim.game.arcade.fences import Fence
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.lines import LINE_COLOURS
from nnsim.ui.figures.plane import Plane
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel
from nnsim.ui.theme import Colour

FENCE_COLOURS = (*LINE_COLOURS, (240, 240, 250), (214, 170, 130))
STAKE_GAP = 0.3
# A fence stays this far inside the meadow, so that moving it repaints nothing else.
RAIL_MARGIN, STAKE_MARGIN = 0.14, 0.2
USUAL_WIDTH = 640  # of the meadow. On a smaller one everything shrinks, down to half.


def on_screen(rect: FRect, spot: complex) -> Vector2:
    return Plane(rect).spot(spot.real, spot.imag)


def zoom_of(rect: FRect) -> float:
    return max(rect.w / USUAL_WIDTH, 0.5)


@dataclass(frozen=True)
class Pose:
    fence: Fence
    handles: tuple[complex, ...]
    colour: Colour
    height: float = 0  # 1 while it is held; below 0 as it thumps into the ground
    is_lit: bool = False


def _spots_along(fence: Fence, gap: float) -> Array:
    """About `gap` apart, on the meadow and beyond it."""
    if fence.is_ring:
        count = max(round(2 * np.pi * abs(fence.arm) / gap), 8)
        spots = fence.middle + fence.arm * np.exp(2j * np.pi / count * np.arange(count + 1))
    else:
        spots = fence.middle + fence.along * np.arange(-3 * EXTENT, 3 * EXTENT, gap)
    xy: Array = spots.view(float).reshape(-1, 2)
    return xy


def _within(xy: Array, margin: float) -> Array:
    mask: Array = np.abs(xy).max(axis=1) < EXTENT - margin
    return mask


def stakes_of(fence: Fence) -> Array:
    spots = _spots_along(fence, STAKE_GAP)
    stakes: Array = spots[_within(spots, STAKE_MARGIN)]
    return stakes


def _stretches(fence: Fence, rect: FRect) -> list[Array]:
    """The parts of its rail that are on the meadow, as spots on the screen."""
    if fence.is_ring:
        spots = _spots_along(fence, 0.06)
        on = np.flatnonzero(_within(spots, RAIL_MARGIN))
        runs = np.split(on, np.flatnonzero(np.diff(on) > 1) + 1)
        return [Plane(rect).to_screen(spots[run]) for run in runs]
    far = 3 * EXTENT * fence.along
    start, end = (on_screen(rect, fence.middle + way) for way in (-far, far))
    ends = inset(rect, rect.w * RAIL_MARGIN / (2 * EXTENT)).clipline(start, end)
    return [np.array(ends)] if ends else []


@panel
def rail(pose: Pose) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        lifted = rect.move(0, -6 * zoom * pose.height)
        for spots in _stretches(pose.fence, lifted):
            if pose.height > 0:
                canvas.line(np.add(spots, (0, 9 * zoom * pose.height)), theme.GROUND, 4 * zoom)
            canvas.line(spots, pose.colour, (5 if pose.is_lit else 3) * zoom)
        stake = sprites.point("stake", pose.colour, canvas.px(zoom * (21 + 3 * pose.height)))
        canvas.scatter(stake, Plane(lifted).to_screen(stakes_of(pose.fence)))

    return Picture(draw)


@panel
def posts(pose: Pose) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        radius = zoom * (16 if pose.is_lit else 11)
        for handle in pose.handles:
            spot = on_screen(rect, handle) - (0, 6 * zoom * pose.height)
            canvas.circle(spot, radius + 3 * zoom, theme.WHITE if pose.is_lit else theme.GROUND)
            canvas.circle(spot, radius, pose.colour)
            canvas.icon(
                "corners" if pose.fence.is_ring else "reset", spot, 1.3 * radius, theme.GROUND
            )

    return Picture(draw)
