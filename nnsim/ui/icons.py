"""Icons as strokes and filled shapes on a square from −1 to 1, with y pointing down."""

from dataclasses import dataclass
from math import cos, radians, sin

Path = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Icon:
    strokes: tuple[Path, ...] = ()
    fills: tuple[Path, ...] = ()


def _arc(radius: float, start: int = 0, end: int = 360, x: float = 0, y: float = 0) -> Path:
    angles = [radians(degrees) for degrees in range(start, end + 1, 10)]
    return tuple((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)


def _block(left: float, top: float, right: float, bottom: float) -> Path:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def _mirrored(icon: Icon) -> Icon:
    strokes, fills = (
        tuple(tuple((-x, y) for x, y in path) for path in paths)
        for paths in (icon.strokes, icon.fills)
    )
    return Icon(strokes, fills)


_STAR = tuple(
    (size * sin(radians(36 * i)), 0.08 - size * cos(radians(36 * i)))
    for i, size in enumerate([1.0, 0.45] * 5)
)
_LEFT = Icon((((0.25, -0.6), (-0.35, 0), (0.25, 0.6)),))
_UNDO = Icon(
    (
        ((-0.7, -0.3), *_arc(0.5, -90, 90, 0.25, 0.2), (-0.3, 0.7)),
        ((-0.3, -0.7), (-0.72, -0.3), (-0.3, 0.1)),
    )
)
_SPEAKER = ((-0.9, -0.3), (-0.5, -0.3), (0, -0.75), (0, 0.75), (-0.5, 0.3), (-0.9, 0.3))

ICONS = {
    "play": Icon(fills=(((-0.55, -0.75), (0.75, 0), (-0.55, 0.75)),)),
    "pause": Icon(fills=(_block(-0.6, -0.7, -0.18, 0.7), _block(0.18, -0.7, 0.6, 0.7))),
    "step": Icon(fills=(((-0.7, -0.7), (0.35, 0), (-0.7, 0.7)), _block(0.42, -0.7, 0.7, 0.7))),
    "reset": Icon((_arc(0.68, -130, 170), ((-0.5, -0.95), (-0.5, -0.48), (-0.03, -0.4)))),
    "left": _LEFT,
    "right": _mirrored(_LEFT),
    "up": Icon((((-0.6, 0.25), (0, -0.35), (0.6, 0.25)),)),
    "down": Icon((((-0.6, -0.25), (0, 0.35), (0.6, -0.25)),)),
    "plus": Icon((((-0.6, 0), (0.6, 0)), ((0, -0.6), (0, 0.6)))),
    "minus": Icon((((-0.6, 0), (0.6, 0)),)),
    "move": Icon(
        (((-0.6, 0), (0.6, 0)), ((0, -0.6), (0, 0.6))),
        (
            *(((way, 0), (0.55 * way, -0.35), (0.55 * way, 0.35)) for way in (-1, 1)),
            *(((0, way), (-0.35, 0.55 * way), (0.35, 0.55 * way)) for way in (-1, 1)),
        ),
    ),
    "close": Icon((((-0.55, -0.55), (0.55, 0.55)), ((-0.55, 0.55), (0.55, -0.55)))),
    "tick": Icon((((-0.7, 0.05), (-0.2, 0.55), (0.7, -0.55)),)),
    "undo": _UNDO,
    "redo": _mirrored(_UNDO),
    "erase": Icon(
        (((0.2, -0.75), (0.8, -0.15), (0, 0.65), (-0.45, 0.65), (-0.8, 0.25), (0.2, -0.75)),),
        (((0.2, -0.75), (0.8, -0.15), (0.3, 0.35), (-0.3, -0.25)),),
    ),
    "bin": Icon(
        (
            ((-0.7, -0.5), (0.7, -0.5)),
            ((-0.22, -0.8), (0.22, -0.8)),
            ((-0.52, -0.45), (-0.42, 0.78), (0.42, 0.78), (0.52, -0.45)),
        )
    ),
    "lock": Icon(
        (((-0.38, 0), *_arc(0.38, 180, 360, 0, -0.38), (0.38, 0)),),
        (_block(-0.68, -0.1, 0.68, 0.85),),
    ),
    "help": Icon(((*_arc(0.42, 180, 420, 0, -0.38), (0, 0.12), (0, 0.28)),), (_arc(0.15, y=0.74),)),
    "star": Icon(fills=(_STAR,)),
    "circle": Icon(fills=(_arc(0.76),)),
    "diamond": Icon(fills=(((0, -0.98), (0.98, 0), (0, 0.98), (-0.98, 0)),)),
    "square": Icon(fills=(_block(-0.68, -0.68, 0.68, 0.68),)),
    "triangle": Icon(fills=(((0, -0.95), (0.98, 0.78), (-0.98, 0.78)),)),
    "wedge": Icon(fills=(((0, 0.95), (0.98, -0.78), (-0.98, -0.78)),)),
    "cross": Icon(fills=(_block(-0.95, -0.34, 0.95, 0.34), _block(-0.34, -0.95, 0.34, 0.95))),
    "hourglass": Icon(
        fills=(((-0.85, -0.85), (0.85, -0.85), (0.25, 0), (0.85, 0.85), (-0.85, 0.85), (-0.25, 0)),)
    ),
    "dome": Icon(fills=((*_arc(0.95, 180, 360, y=0.3), (0.95, 0.6), (-0.95, 0.6)),)),
    "bar": Icon(fills=(_block(-0.4, -0.98, 0.4, 0.98),)),
    "frost": Icon(
        tuple(((x, y), (-x, -y)) for x, y in ((0, 0.85), (0.74, 0.43), (0.74, -0.43))), (_arc(0.3),)
    ),
    "ring": Icon((_arc(0.85),)),
    "odot": Icon((_arc(0.8),), (_arc(0.2),)),
    "corners": Icon(
        tuple(
            ((0.8 * x, 0.3 * y), (0.8 * x, 0.8 * y), (0.3 * x, 0.8 * y))
            for x in (-1, 1)
            for y in (-1, 1)
        )
    ),
    "folder": Icon(
        fills=(((-0.9, -0.7), (-0.25, -0.7), (0, -0.42), (0.9, -0.42), (0.9, 0.7), (-0.9, 0.7)),)
    ),
    "file": Icon(
        (((-0.6, -0.8), (0.15, -0.8), (0.6, -0.35), (0.6, 0.8), (-0.6, 0.8), (-0.6, -0.8)),)
    ),
    "sound": Icon((_arc(0.45, -50, 50), _arc(0.85, -50, 50)), (_SPEAKER,)),
    "muted": Icon((((0.3, -0.3), (0.85, 0.3)), ((0.3, 0.3), (0.85, -0.3))), (_SPEAKER,)),
    "sliders": Icon(
        (((-0.8, -0.45), (0.8, -0.45)), ((-0.8, 0.45), (0.8, 0.45))),
        (_arc(0.3, x=-0.3, y=-0.45), _arc(0.3, x=0.3, y=0.45)),
    ),
    "bolt": Icon(
        fills=(((0.25, -1), (-0.6, 0.15), (-0.05, 0.15), (-0.25, 1), (0.6, -0.2), (0.05, -0.2)),)
    ),
    "shield": Icon(
        fills=(((0, -0.9), (0.78, -0.6), (0.66, 0.35), (0, 0.95), (-0.66, 0.35), (-0.78, -0.6)),)
    ),
    "flag": Icon((((-0.6, 0.85), (-0.6, -0.8)),), (((-0.6, -0.85), (0.85, -0.35), (-0.6, 0.15)),)),
    "book": Icon(
        fills=(
            ((-0.92, -0.7), (-0.08, -0.5), (-0.08, 0.78), (-0.92, 0.58)),
            ((0.92, -0.7), (0.08, -0.5), (0.08, 0.78), (0.92, 0.58)),
        )
    ),
    "pencil": Icon(fills=(((0.45, -0.9), (0.9, -0.45), (-0.3, 0.75), (-0.9, 0.9), (-0.75, 0.3)),)),
    "network": Icon(
        (((-0.65, -0.6), (0.6, 0), (-0.65, 0.6)),),
        (_arc(0.32, x=-0.62, y=-0.6), _arc(0.32, x=-0.62, y=0.6), _arc(0.38, x=0.58)),
    ),
}
CLASS_ICONS = (
    "circle",
    "diamond",
    "square",
    "triangle",
    "cross",
    "star",
    "wedge",
    "hourglass",
    "dome",
    "bar",
)
