"""The plane: where its spots are on screen, and its points. y is up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT, Points
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel


@dataclass(frozen=True)
class Plane:
    rect: FRect

    def to_screen(self, xy: Array | Sequence[float]) -> Array:
        spots: Array = np.asarray(xy) * (1, -1) * (self.rect.w / 2 / EXTENT) + self.rect.center
        return spots

    def spot(self, x: float, y: float) -> Vector2:
        return Vector2(x, -y) * (self.rect.w / 2 / EXTENT) + self.rect.center

    def to_plane(self, spot: Vector2) -> tuple[float, float]:
        x, y = (spot - self.rect.center) * (2 * EXTENT / self.rect.w)
        return min(max(x, -EXTENT), EXTENT), min(max(-y, -EXTENT), EXTENT)

    def point_size(self, count: int) -> float:
        width = self.rect.w
        return max(5.0, min(max(width / 29, 10), 20, width * 0.55 / max(count, 1) ** 0.5))

    def line_ends(self, a: float, b: float, c: float) -> list[Vector2]:
        """Where the line a·x + b·y + c = 0 meets the plane's edge on screen: two spots, or none."""
        sums = np.array([[-a + b, a + b], [-a - b, a - b]]) * EXTENT + c
        ends = zero_crossings(sums).reshape(-1, 2) * self.rect.size + self.rect.topleft
        return [Vector2(end) for end in ends.tolist()]


@dataclass(frozen=True)
class Dots:
    """Points as they are shown. `wrong` has a byte for each, which says whether it has a ring."""

    points: Points
    wrong: bytes = b""
    hollow: bool = False
    opacity: int = 255


def draw_dots(canvas: Canvas, rect: FRect, dots: Dots, size: float = 0) -> None:
    plane, points = Plane(rect), dots.points
    side = max(4, canvas.px(size or plane.point_size(len(points))))
    centres = plane.to_screen(points.xy)
    for label in (0, 1):
        canvas.scatter(
            sprites.marker(label, side, dots.hollow, dots.opacity), centres[points.labels == label]
        )
    thickness = max(1, side / (14 if dots.hollow else 9))
    ring = sprites.disc(side + 2 * round(side * 0.2), theme.WRONG, thickness)
    canvas.scatter(ring, centres[np.flatnonzero(np.frombuffer(dots.wrong, bool))])


@panel
def scatter(dots: Dots) -> Node:
    return Picture(lambda canvas, rect: draw_dots(canvas, rect, dots))


@panel
def thumbnail(points: Points) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        rect, few = square_in(room), points[:: len(points) // 250 * 2 + 1]
        canvas.rect(rect, theme.WELL, 6)
        draw_dots(canvas, inset(rect, 3), Dots(few), max(5, rect.w / 22))

    return Picture(draw)
