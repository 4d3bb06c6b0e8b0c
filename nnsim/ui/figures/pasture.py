"""All that lies on Fence's ground, as one picture: shading, grass, resting fences and animals."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from pygame import Surface

from nnsim.core.points import EXTENT
from nnsim.core.streams import Stream, random_stream
from nnsim.ui import sprites
from nnsim.ui.figures.creatures import Mood, creature
from nnsim.ui.figures.fences import Rail, pieces, zoom_at
from nnsim.ui.figures.shades import Shades, Size
from nnsim.ui.marks import Placed

TUFT_SIZE, GRASS = 16, (70, 130, 120)

Figure = tuple[complex, int, Mood]  # where it is drawn, its flock and its face


class Scenery(NamedTuple):
    shades: Shades
    rails: tuple[Rail, ...]
    herd: tuple[Figure, ...]
    animal_size: int
    is_light: bool  # faces are painted for the theme


class Pasture:
    """The picture is too much for one frame, so `paint_ahead` does a part before it is shown."""

    def __init__(self, scenery: Scenery, before: "Pasture | None") -> None:
        self.scenery = scenery
        self._room: tuple[Size, float] | None = None
        self._parts: Iterator[Surface] = iter(())
        if before and before._room:
            self._begin(before._room)

    def paint_ahead(self) -> None:
        if picture := next(self._parts, None):
            self._picture = picture

    def picture(self, size: Size, scale: float) -> Surface:
        if self._room != (size, scale):
            self._begin((size, scale))
        for picture in self._parts:
            self._picture = picture
        return self._picture

    def _begin(self, room: tuple[Size, float]) -> None:
        self._room, self._parts = room, _painting(self.scenery, *room)


def _painting(scenery: Scenery, size: Size, scale: float) -> Iterator[Surface]:
    for picture in scenery.shades.painting(size, scale):
        yield picture
    zoom = scale * zoom_at(size[0] / scale)
    tuft = sprites.icon("tuft", round(TUFT_SIZE * zoom), GRASS)
    side = round(scenery.animal_size * zoom)
    picture.fblits(_placed(((tuft, spot) for spot in _tufts()), size))
    for rail in scenery.rails:
        picture.fblits(pieces(rail, (0, 0, *size), scale))
    faces = {(label, mood): creature(label, mood, side) for label in (0, 1) for mood in Mood}
    picture.fblits(_placed(((faces[label, mood], at) for at, label, mood in scenery.herd), size))
    yield picture


@cache
def _tufts() -> list[complex]:
    spots = random_stream(Stream.EFFECTS).uniform(0.2 - EXTENT, EXTENT - 0.2, (36, 2))
    return [complex(x, y) for x, y in spots.tolist()]


def _placed(things: Iterable[tuple[Surface, complex]], size: Size) -> list[Placed]:
    (wide, high), unit = size, size[0] / 2 / EXTENT
    return [
        (
            sprite,
            (
                round((wide - sprite.width) / 2 + spot.real * unit),
                round((high - sprite.height) / 2 - spot.imag * unit),
            ),
        )
        for sprite, spot in things
    ]
