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
from nnsim.ui.geometry import Spot
from nnsim.ui.light_theme import unturned
from nnsim.ui.styles import Display
from nnsim.ui.theme import Colour, mix

MOST_THINGS = 160  # more would bury one another, and are drawn as points
GRADES = 8  # of each input
Outline = list[tuple[float, float]]  # from −1 to 1 each way, with y down
Parts = list[tuple[Colour, Outline]]
LEAF_GREEN, CREAM = (96, 186, 92), (240, 226, 196)


def oval(x: float, y: float, wide: float, tall: float, start: int = 0, end: int = 360) -> Outline:
    angles = np.radians(np.linspace(start, end, 24))
    return list(zip(x + wide * np.cos(angles), y + tall * np.sin(angles), strict=True))


def _berry(redness: float, plumpness: float) -> Parts:
    size, skin = 0.42 + 0.36 * plumpness, mix((170, 214, 96), (226, 36, 70), redness)
    top = 0.12 - size
    return [
        (skin, oval(0, 0.12, size, size)),
        (mix(skin, theme.WHITE, 0.55), oval(-0.38 * size, 0.12 - 0.3 * size, 0.12, 0.16)),
        (LEAF_GREEN, [(-0.42, top - 0.14), (0, top - 0.02), (0.42, top - 0.14), (0, top + 0.26)]),
    ]


def _fish(length: float, fin: float) -> Parts:
    half, scales, fins = 0.42 + 0.34 * length, (176, 208, 232), (255, 150, 96)
    tail = half - 0.16
    return [
        (fins, [(-0.4, 0), (0.05, -0.4 - 0.52 * fin), (0.2, 0)]),
        (fins, [(tail - 0.1, 0.1), (tail + 0.32, -0.22), (tail + 0.32, 0.42)]),
        (scales, oval(-0.16, 0.1, half, 0.3)),
        (theme.GROUND, oval(0.04 - half, 0.04, 0.06, 0.06)),
    ]


def _mushroom(cap: float, stem: float) -> Parts:
    wide, half = 0.38 + 0.54 * cap, 0.14 + 0.5 * stem
    neck = 0.24 - half
    return [
        (CREAM, [(-0.14, neck), (0.14, neck), (0.2, neck + 2 * half), (-0.2, neck + 2 * half)]),
        ((214, 120, 72), oval(0, neck, wide, 0.5, 180, 360)),
        (CREAM, oval(-0.3 * wide, neck - 0.22, 0.08, 0.07)),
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
        (feathers, oval(-0.2, 0.2, size, size)),
        (feathers, oval(0.06, -0.4, 0.27, 0.27)),
        (theme.GROUND, oval(0.12, -0.45, 0.06, 0.06)),
    ]


def _beetle(length: float, horn: float) -> Parts:
    half, shell = 0.3 + 0.26 * length, (214, 92, 70)
    front, legs = 0.3 - half, (-0.16, 0.26, 0.6)
    return [
        *(
            (CREAM, [(-0.6, y - 0.04), (0.6, y - 0.04), (0.6, y + 0.04), (-0.6, y + 0.04)])
            for y in legs
        ),
        (CREAM, [(-0.12, front), (0, front - 0.2 - 0.5 * horn), (0.12, front)]),
        (shell, oval(0, 0.3, 0.38, half)),
        (theme.GROUND, [(-0.03, front), (0.03, front), (0.03, 0.3 + half), (-0.03, 0.3 + half)]),
    ]


def _child(age: float, height: float) -> Parts:
    top, half = -0.05 - 0.5 * height, 0.2 + 0.12 * age
    shirt = mix((255, 196, 72), (92, 150, 255), age)
    return [
        ((150, 160, 200), [(-0.2, 0.4), (0.2, 0.4), (0.2, 0.92), (0, 0.62), (-0.2, 0.92)]),
        (shirt, [(-half, top + 0.2), (half, top + 0.2), (half + 0.1, 0.5), (-half - 0.1, 0.5)]),
        ((222, 170, 128), oval(0, top - 0.08, 0.27, 0.27)),
    ]


def _egg(size: float, speckles: float) -> Parts:
    wide = 0.4 + 0.26 * size
    shell = [(x * (1 + 0.2 * y), y) for x, y in oval(0, 0, wide, wide * 1.3)]
    places = ((2.4 * spot, 0.3 * wide * (spot + 0.5) ** 0.5) for spot in range(round(7 * speckles)))
    spots = (oval(far * np.cos(turn), 1.2 * far * np.sin(turn), 0.09, 0.09) for turn, far in places)
    return [(CREAM, shell), *(((130, 84, 52), spot) for spot in spots)]


def _flower(pinkness: float, petals: float) -> Parts:
    far, colour = 0.28 + 0.24 * petals, mix((255, 244, 190), (255, 110, 170), pinkness)
    turns = np.arange(5) * 2 * np.pi / 5
    leaves = (oval(far * np.sin(t), -far * np.cos(t), far * 0.72, far * 0.72) for t in turns)
    return [*((colour, leaf) for leaf in leaves), ((226, 150, 40), oval(0, 0, 0.2, 0.2))]


def _planet(warmth: float, size: float) -> Parts:
    half, colour = 0.3 + 0.3 * size, mix((130, 190, 255), (255, 140, 80), warmth)
    ring = [(x, y - 0.3 * x) for x, y in oval(0, 0, half + 0.32, 0.16)]
    return [(CREAM, ring), (colour, oval(0, 0, half, half)), (CREAM, ring[:12])]


def _switches(first: float, second: float) -> Parts:
    parts: Parts = [(CREAM, [(-0.8, -0.7), (0.8, -0.7), (0.8, 0.7), (-0.8, 0.7)])]
    for x, is_up in ((-0.38, first > 0.5), (0.38, second > 0.5)):
        knob = (LEAF_GREEN, -0.28) if is_up else ((150, 160, 200), 0.28)
        parts += [(theme.GROUND, oval(x, 0, 0.25, 0.56)), (knob[0], oval(x, knob[1], 0.22, 0.24))]
    return parts


# By the story's name. Each takes the inputs across and upward, from 0 to 1.
THINGS: dict[str, Callable[[float, float], Parts]] = {
    "beetles": _beetle,
    "berries": _berry,
    "birds": _bird,
    "children": _child,
    "eggs": _egg,
    "fish": _fish,
    "flowers": _flower,
    "leaves": _leaf,
    "mushrooms": _mushroom,
    "planets": _planet,
    "switches": _switches,
}


def thing(story: str, across: int, upward: int, side: int, rim: Colour = theme.GROUND) -> Surface:
    shares = across / (GRADES - 1), upward / (GRADES - 1)
    return sprite_of(THINGS[story], shares, side, rim, Display.is_light)


@lru_cache(maxsize=3 * GRADES**2)
def sprite_of(
    make: Callable[..., Parts], looks: tuple[object, ...], side: int, rim: Colour, is_light: bool
) -> Surface:
    """Drawn large and shrunk, which smooths it. Its rim lifts it off the shading."""
    large, parts = 3 * side, make(*looks)
    sprite = Surface((large, large), pygame.SRCALPHA)
    sprite.fill((*theme.GROUND, 0))
    outlines = [(np.array(each) * 0.44 * large + large / 2).tolist() for _colour, each in parts]
    for colour, reach in ((rim, 0.085 * large), (theme.GROUND, 0.03 * large)):
        for outline in outlines:
            pygame.draw.polygon(sprite, colour, outline, max(2, round(2 * reach)))
            for corner in outline:
                pygame.draw.circle(sprite, colour, corner, reach)
    for (colour, _outline), outline in zip(parts, outlines, strict=True):
        is_own = is_light and colour not in theme.CLASSES
        pygame.draw.polygon(sprite, unturned(colour) if is_own else colour, outline)
    return pygame.transform.smoothscale(sprite, (side, side))


def draw_thing(
    canvas: Canvas, centre: Spot, size: float, story: str, inputs: Spot, rim: Colour = theme.GROUND
) -> None:
    across, upward = (round((each / EXTENT + 1) / 2 * (GRADES - 1)) for each in inputs)
    across, upward = (min(max(grade, 0), GRADES - 1) for grade in (across, upward))
    canvas.stamp(thing(story, across, upward, canvas.px(size), rim), centre)


def draw_things(canvas: Canvas, rect: FRect, dots: Dots, story: str) -> None:
    """Each has its class's marker, and its colour for a rim. With no story, they are points."""
    points = dots.points
    if not story or len(points) > MOST_THINGS:
        draw_dots(canvas, rect, dots)
        return
    size = min(max(rect.w * 0.62 / max(len(points), 1) ** 0.5, 26), 48)
    centres = Plane(rect).to_screen(points.xy)
    for centre, (*inputs, label) in zip(centres.tolist(), points.rows(), strict=True):
        rim = theme.GROUND if points.has_numbers else theme.CLASSES[int(label)]
        draw_thing(canvas, centre, size * 1.1, story, inputs, rim)
    draw_dots(canvas, rect.move(size * 0.3, size * 0.3), Dots(points), max(size * 0.42, 13))
    ring = sprites.disc(canvas.px(size * 1.1), theme.WRONG, 2 * canvas.scale)
    canvas.scatter(ring, centres[np.flatnonzero(np.frombuffer(dots.wrong, bool))])
