"""Examples drawn as the things that a story is about. Their looks follow their two inputs."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect, Surface

from nnsim.core.points import EXTENT
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.plane import Dots, Plane, draw_dots
from nnsim.ui.theme import Colour, mix

MOST_THINGS = 160  # more would bury one another, and are drawn as points
GRADES = 8  # of each input
Outline = list[tuple[float, float]]  # from −1 to 1 each way, with y down
Parts = list[tuple[Colour, Outline]]
LEAF_GREEN, CREAM = (96, 186, 92), (240, 226, 196)


def _oval(x: float, y: float, wide: float, tall: float, start: int = 0, end: int = 360) -> Outline:
    angles = np.radians(np.linspace(start, end, 24))
    return list(zip(x + wide * np.cos(angles), y + tall * np.sin(angles), strict=True))


def _berry(redness: float, plumpness: float) -> Parts:
    size, skin = 0.42 + 0.36 * plumpness, mix((170, 214, 96), (226, 36, 70), redness)
    top = 0.12 - size
    return [
        (skin, _oval(0, 0.12, size, size)),
        (mix(skin, theme.WHITE, 0.55), _oval(-0.38 * size, 0.12 - 0.3 * size, 0.12, 0.16)),
        (LEAF_GREEN, [(-0.42, top - 0.14), (0, top - 0.02), (0.42, top - 0.14), (0, top + 0.26)]),
    ]


def _fish(length: float, fin: float) -> Parts:
    half, scales, fins = 0.42 + 0.34 * length, (176, 208, 232), (255, 150, 96)
    tail = half - 0.16
    return [
        (fins, [(-0.4, 0), (0.05, -0.4 - 0.52 * fin), (0.2, 0)]),
        (fins, [(tail - 0.1, 0.1), (tail + 0.32, -0.22), (tail + 0.32, 0.42)]),
        (scales, _oval(-0.16, 0.1, half, 0.3)),
        (theme.GROUND, _oval(0.04 - half, 0.04, 0.06, 0.06)),
    ]


def _mushroom(cap: float, stem: float) -> Parts:
    wide, half = 0.38 + 0.54 * cap, 0.14 + 0.5 * stem
    neck = 0.24 - half
    return [
        (CREAM, [(-0.14, neck), (0.14, neck), (0.2, neck + 2 * half), (-0.2, neck + 2 * half)]),
        ((214, 120, 72), _oval(0, neck, wide, 0.5, 180, 360)),
        (CREAM, _oval(-0.3 * wide, neck - 0.22, 0.08, 0.07)),
    ]


def _leaf(length: float, width: float) -> Parts:
    along = np.linspace(-1, 1, 14)
    xs, ys = along * (0.45 + 0.45 * length), (1 - along**2) * (0.16 + 0.5 * width)
    blade = [*zip(xs, ys, strict=True), *zip(xs[::-1], -ys, strict=True)]
    return [(LEAF_GREEN, blade), (CREAM, [(xs[0], -0.04), (xs[-2], 0), (xs[0], 0.04)])]


def _bird(beak: float, body: float) -> Parts:
    size, feathers = 0.32 + 0.26 * body, (196, 184, 214)
    return [
        ((255, 196, 72), [(0.2, -0.52), (0.5 + 0.44 * beak, -0.4), (0.2, -0.28)]),
        (feathers, [(-0.94, -0.1), (-0.2, 0), (-0.3, 0.45)]),
        (feathers, _oval(-0.2, 0.2, size, size)),
        (feathers, _oval(0.06, -0.4, 0.27, 0.27)),
        (theme.GROUND, _oval(0.12, -0.45, 0.06, 0.06)),
    ]


# By the story's name. Each takes the inputs across and upward, from 0 to 1.
THINGS: dict[str, Callable[[float, float], Parts]] = {
    "berries": _berry,
    "birds": _bird,
    "fish": _fish,
    "leaves": _leaf,
    "mushrooms": _mushroom,
}


@lru_cache(maxsize=2 * GRADES**2)
def thing(story: str, across: int, upward: int, side: int) -> Surface:
    """Drawn large and shrunk, which smooths it. A dark rim lifts it off the shading."""
    large, parts = 3 * side, THINGS[story](across / (GRADES - 1), upward / (GRADES - 1))
    sprite = Surface((large, large), pygame.SRCALPHA)
    sprite.fill((*theme.GROUND, 0))
    outlines = [((np.array(outline) + 1) * large / 2).tolist() for _colour, outline in parts]
    for outline in outlines:
        pygame.draw.polygon(sprite, theme.GROUND, outline, max(2, large // 14))
    for (colour, _outline), outline in zip(parts, outlines, strict=True):
        pygame.draw.polygon(sprite, colour, outline)
    return pygame.transform.smoothscale(sprite, (side, side))


def draw_things(canvas: Canvas, rect: FRect, dots: Dots, story: str) -> None:
    """Each wears its class's marker as a badge. With no story, they are plain points."""
    points = dots.points
    if not story or len(points) > MOST_THINGS:
        draw_dots(canvas, rect, dots)
        return
    size = min(max(rect.w * 0.62 / max(len(points), 1) ** 0.5, 26), 48)
    centres = Plane(rect).to_screen(points.xy)
    grades = np.rint((points.xy / EXTENT + 1) / 2 * (GRADES - 1)).clip(0, GRADES - 1).astype(int)
    for centre, (across, upward) in zip(centres.tolist(), grades.tolist(), strict=True):
        canvas.stamp(thing(story, across, upward, canvas.px(size)), centre)
    draw_dots(canvas, rect.move(size * 0.3, size * 0.3), Dots(points), size * 0.42)
    ring = sprites.disc(canvas.px(size * 1.1), theme.WRONG, 2 * canvas.scale)
    canvas.scatter(ring, centres[np.flatnonzero(np.frombuffer(dots.wrong, bool))])
