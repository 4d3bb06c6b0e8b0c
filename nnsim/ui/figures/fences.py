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
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel
from nnsim.ui.theme import Colour

FENCE_COLOURS = (*LINE_COLOURS, (240, 240, 250), (214, 170, 130))
STAKE_GAP = 0.3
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


def _runs(fence: Fence, gap: float) -> list[Array]:
    """Spots along it, about `gap` apart: one array for each stretch that is on the meadow."""
    if fence.is_ring:
        count = max(round(2 * np.pi * abs(fence.arm) / gap), 8)
        spots = fence.middle + fence.arm * np.exp(2j * np.pi * np.arange(count + 1) / count)
    else:
        spots = fence.middle + fence.along * np.arange(-3 * EXTENT, 3 * EXTENT, gap)
    xy = np.column_stack([spots.real, spots.imag])
    on = np.flatnonzero(np.abs(xy).max(axis=1) < EXTENT - 0.06)
    return [xy[run] for run in np.split(on, np.flatnonzero(np.diff(on) > 1) + 1) if len(run)]


def stakes_of(fence: Fence) -> Array:
    return np.vstack([np.empty((0, 2)), *_runs(fence, STAKE_GAP)])


@panel
def rail(pose: Pose) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        plane, zoom, lift = Plane(rect), zoom_of(rect), (0, -6 * pose.height)
        for run in _runs(pose.fence, 0.06):
            spots = plane.to_screen(run if pose.fence.is_ring else run[[0, -1]])
            if pose.height > 0:
                canvas.line(np.add(spots, (0, 3)), theme.GROUND, 4 * zoom)
            canvas.line(spots + lift, pose.colour, (5 if pose.is_lit else 3) * zoom)
        stake = sprites.point("stake", pose.colour, canvas.px(zoom * (21 + 3 * pose.height)))
        canvas.scatter(stake, plane.to_screen(stakes_of(pose.fence)) + lift)

    return Picture(draw)


@panel
def posts(pose: Pose) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        radius = zoom * (16 if pose.is_lit else 11)
        for handle in pose.handles:
            spot = on_screen(rect, handle) - (0, 6 * pose.height)
            canvas.circle(spot, radius + 3 * zoom, theme.WHITE if pose.is_lit else theme.GROUND)
            canvas.circle(spot, radius, pose.colour)
            canvas.icon(
                "corners" if pose.fence.is_ring else "reset", spot, 1.3 * radius, theme.GROUND
            )

    return Picture(draw)
