"""The plane: where its spots are on screen, and its points. y is up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT, Points
from nnsim.core.slices import Slice
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.icons import CLASS_ICONS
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


def place_of(spot: complex) -> tuple[float, float]:
    """A spot as shares of the plane's width and height."""
    return 0.5 + spot.real / (2 * EXTENT), 0.5 - spot.imag / (2 * EXTENT)


@dataclass(frozen=True)
class Dots:
    """Points as they are shown. `wrong` has a byte for each, which says whether it has a ring."""

    points: Points
    wrong: bytes = b""
    hollow: bool = False
    opacity: int = 255


def on_plane(points: Points, slice: Slice | None = None, classes: int | None = None) -> Points:
    """The very same ones each time, so that what is drawn of them can be kept."""
    width, slice = points.xy.shape[1], slice or Slice.central(points.xy.shape[1])
    if classes is None:
        classes = 0 if points.has_numbers else int(points.labels.max(initial=1)) + 1
    return _on_plane(points, replace(slice, through=(0.0,) * width), classes)


@lru_cache(maxsize=4)
def _on_plane(points: Points, slice: Slice, classes: int) -> Points:
    return slice.flat(points, classes)


def draw_dots(canvas: Canvas, rect: FRect, dots: Dots, size: float = 0) -> None:
    points, side = dots.points, _side(canvas, rect, dots, size)
    centres = Plane(rect).to_screen(points.xy)
    # A number's point has the colour that the map has where it answers that number.
    kinds = (
        np.rint(points.labels.clip(-EXTENT, EXTENT) * 3) if points.has_numbers else points.labels
    )
    for kind in sorted(set(kinds.tolist())):  # np.unique would import more, and slow the start
        if points.has_numbers:
            look = "circle", theme.number_colour(kind / 3 / EXTENT)
        else:
            look = CLASS_ICONS[kind], theme.CLASSES[kind]
        canvas.scatter(
            sprites.point(*look, side, dots.hollow, dots.opacity), centres[kinds == kind]
        )
    draw_rings(canvas, rect, dots, size)


def draw_rings(canvas: Canvas, rect: FRect, dots: Dots, size: float = 0) -> None:
    side, wrong = _side(canvas, rect, dots, size), np.flatnonzero(np.frombuffer(dots.wrong, bool))
    thickness = max(1, side / (14 if dots.hollow else 9))
    ring = sprites.disc(side + 2 * round(side * 0.2), theme.WRONG, thickness)
    canvas.scatter(ring, Plane(rect).to_screen(dots.points.xy[wrong]))


def _side(canvas: Canvas, rect: FRect, dots: Dots, size: float) -> int:
    return max(4, canvas.px(size or Plane(rect).point_size(len(dots.points))))


@panel
def scatter(dots: Dots) -> Node:
    return Picture(lambda canvas, rect: draw_dots(canvas, rect, dots))


@panel
def thumbnail(points: Points) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        rect, few = square_in(room), on_plane(points).few(250)
        canvas.rect(rect, theme.WELL, 6)
        draw_dots(canvas, inset(rect, 3), Dots(few), max(4, rect.w / 22))

    return Picture(draw)
