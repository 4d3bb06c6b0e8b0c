"""Fence's two flocks: round teal lambs, and violet cats with pointed ears."""

from enum import Enum, auto
from math import cos, sin, tau

from pygame import Surface

from nnsim.ui import theme
from nnsim.ui.figures.things import CREAM, Parts, oval, sprite_of
from nnsim.ui.styles import Display

TEAR = (150, 215, 255)


class Mood(Enum):
    CALM = auto()
    GLAD = auto()
    UPSET = auto()


def _lamb() -> Parts:
    curls = (oval(0.62 * cos(tau * n / 9), 0.58 * sin(tau * n / 9), 0.3, 0.3) for n in range(9))
    return [*((theme.CLASSES[0], curl) for curl in curls), (CREAM, oval(0, 0.06, 0.55, 0.52))]


def _cat() -> Parts:
    fur, face = theme.CLASSES[1], theme.mix(theme.CLASSES[1], theme.WHITE, 0.45)
    ears = ([(0.78 * side, 0), (0.82 * side, -0.92), (0.1 * side, -0.5)] for side in (-1, 1))
    return [
        *((fur, ear) for ear in ears),
        (fur, oval(0, 0.12, 0.84, 0.72)),
        (face, oval(0, 0.2, 0.58, 0.5)),
    ]


def _face(mood: Mood) -> Parts:
    ink, eyes = theme.GROUND, (-0.24, 0.24)
    if mood is Mood.GLAD:
        return [
            *((ink, oval(x, 0.04, 0.15, 0.14, 180, 360)) for x in eyes),
            (ink, oval(0, 0.22, 0.24, 0.26, 0, 180)),
        ]
    if mood is Mood.UPSET:
        return [
            *((theme.WHITE, oval(x, -0.04, 0.22, 0.24)) for x in eyes),
            *((ink, oval(x, -0.04, 0.1, 0.11)) for x in eyes),
            (ink, oval(0, 0.48, 0.2, 0.2, 180, 360)),
            (TEAR, [(0.56, 0), *oval(0.56, 0.34, 0.13, 0.13, 0, 180)]),
        ]
    return [
        *((ink, oval(x, 0, 0.09, 0.12)) for x in eyes),
        (ink, oval(0, 0.26, 0.14, 0.11, 0, 180)),
    ]


def _whole(label: int, mood: Mood) -> Parts:
    return [*(_lamb, _cat)[label](), *_face(mood)]


def creature(label: int, mood: Mood, side: int) -> Surface:
    rim = theme.WRONG if mood is Mood.UPSET else theme.GROUND
    return sprite_of(_whole, (label, mood), side, rim, Display.is_light)
