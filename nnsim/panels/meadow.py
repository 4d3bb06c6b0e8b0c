"""Fence's meadow: the network's answer everywhere, the fences, and the animals."""

from collections.abc import Collection
from math import pi, sin

import numpy as np
from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.core.streams import Stream, random_stream
from nnsim.game.arcade.fences import BOWL, handles_of
from nnsim.game.arcade.flocks import Animal
from nnsim.game.arcade.meadow import FLIGHT, Landing, Meadow, Status
from nnsim.messages import verbatim
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.creatures import Mood, creature
from nnsim.ui.figures.fences import FENCE_COLOURS, Pose, on_screen, posts, rail, stakes_of, zoom_of
from nnsim.ui.figures.field import FINEST, Shading, draw_border, shaded
from nnsim.ui.figures.plane import Plane, place_of
from nnsim.ui.flat import flattened
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.particles import Particles, sparks

SIZE = 44  # of an animal
BOLDNESS = 5  # so that the ground has a colour even where the network is unsure
MOOD_SECONDS = 0.35  # the least that a face lasts, so that none flashes
CHEER_SECONDS, THUMP_SECONDS = 0.9, 0.3
THUMP = (0.6, -0.2, -0.7, -0.3, 0.25, 0.1)  # a fence's heights, as it lands
DUST, GRASS = (150, 140, 120), (70, 130, 120)

Figure = tuple[complex, int, Mood]  # where it is drawn, its flock and its face


@panel
def _grass() -> Node:
    tufts = random_stream(Stream.EFFECTS).uniform(0.2 - EXTENT, EXTENT - 0.2, (36, 2))

    def draw(canvas: Canvas, rect: FRect) -> None:
        tuft = sprites.icon("tuft", canvas.px(16 * zoom_of(rect)), GRASS)
        canvas.scatter(tuft, Plane(rect).to_screen(tufts))

    return Picture(draw)


@panel
def _border() -> Node:
    return Picture(draw_border)


@panel
def _animals(figures: tuple[Figure, ...], targets: tuple[Figure, ...]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        for spot, label, _mood in targets:
            canvas.circle(on_screen(rect, spot), 17 * zoom, theme.CLASSES[label], 2)
        unit, (x, y), side = rect.w / 2 / EXTENT, rect.center, canvas.px(SIZE * zoom)
        for spot, label, mood in figures:
            canvas.stamp(creature(label, mood, side), (x + spot.real * unit, y - spot.imag * unit))

    return Picture(draw)


class MeadowField:
    def __init__(self, finest: int = FINEST) -> None:
        self._shading, self.particles = Shading(finest, BOLDNESS), Particles()
        self.poses: tuple[Pose, ...] = ()
        self._faces: dict[Animal, tuple[Mood, float]] = {}  # and since when
        self._landed: dict[int, float] = {}  # when each fence last did
        self._herd: tuple[Figure, ...] = ()
        self._flying: tuple[Figure, ...] = ()
        self._targets: tuple[Figure, ...] = ()

    def greet(self, frame: Frame, landing: Landing) -> None:
        place, animal = place_of(landing.animal.spot), landing.animal
        if landing.points:
            self._faces[animal] = Mood.GLAD, frame.time
            self.particles.pop(frame, place, verbatim(f"+{landing.points}"), theme.TEXT)
        self.particles.burst(
            frame, place, theme.CLASSES[animal.label] if landing.points else theme.WRONG, 6
        )

    def thump(self, frame: Frame, meadow: Meadow, index: int) -> None:
        self._landed[index] = frame.time
        for x, y in stakes_of(meadow.fences[index])[::2].tolist():
            self.particles.burst(frame, place_of(complex(x, y)), DUST, 2, 40)

    def celebrate(self, frame: Frame, meadow: Meadow) -> None:
        for camp in meadow.flocks.camps:
            self.particles.burst(frame, place_of(camp.centre), theme.CLASSES[camp.label], 12, 240)

    def update(
        self, frame: Frame, meadow: Meadow, held: Collection[int] = (), lit: Collection[int] = ()
    ) -> None:
        self._shading.update(frame, meadow.network, calm=True, slice=BOWL)
        self.particles.update(frame)
        if [pose.fence for pose in self.poses] != meadow.fences:
            each = zip(meadow.fences, handles_of(meadow.fences), FENCE_COLOURS, strict=False)
            self.poses = tuple(Pose(*parts) for parts in each)
        self.poses = tuple(
            Pose(
                pose.fence,
                pose.handles,
                colour=theme.BACKWARD if meadow.steps_left else FENCE_COLOURS[index],
                height=1 if index in held else self._bounce(frame, index),
                is_lit=index in lit,
            )
            for index, pose in enumerate(self.poses)
        )
        if frame.is_turn(Turn.SHADING) or not self._herd:
            herd, is_party = meadow.flocks.herd, meadow.status is Status.SHOPPING
            self._faces = {each: self._face(frame, each, is_party) for each in herd}
            figures = (self._figure(frame, each) for each in herd)
            self._herd = tuple(sorted(figures, key=lambda figure: -figure[0].imag))
        now = meadow.ticks + frame.between_ticks
        near = [each for each in meadow.flocks.coming if each.lands - now < FLIGHT]
        self._targets = tuple((each.spot, each.label, Mood.CALM) for each in near)
        self._flying = tuple(
            (_on_its_way(each.spot, max(each.lands - now, 0) / FLIGHT), each.label, Mood.CALM)
            for each in near
            if not frame.reduced_motion and meadow.status is not Status.OVER
        )

    def _bounce(self, frame: Frame, index: int) -> float:
        beat = int((frame.time - self._landed.get(index, -1)) / THUMP_SECONDS * len(THUMP))
        return THUMP[beat] if beat < len(THUMP) and not frame.reduced_motion else 0

    def _face(self, frame: Frame, animal: Animal, is_party: bool) -> tuple[Mood, float]:
        mood, since = self._faces.get(animal, (Mood.CALM, -1.0))
        age, wanted = frame.time - since, Mood.CALM
        if animal.is_wrong:
            wanted = Mood.UPSET
        elif is_party or mood is Mood.UPSET or (mood is Mood.GLAD and age < CHEER_SECONDS):
            wanted = Mood.GLAD
        return (wanted, frame.time) if wanted is not mood and age > MOOD_SECONDS else (mood, since)

    def _figure(self, frame: Frame, animal: Animal) -> Figure:
        """Glad ones hop, and upset ones fidget."""
        (mood, since), spot = self._faces[animal], animal.spot
        if mood is Mood.GLAD and not frame.reduced_motion:
            spot += 0.13j * abs(sin((frame.time - since) * (7 + spot.real % 2)))
        elif mood is Mood.UPSET and not frame.reduced_motion:
            spot += 0.03 * sin(frame.time * 14 + 9 * spot.real)
        return spot, animal.label, mood

    def layout(self) -> Node:
        """A fence that is off the ground sweeps the whole meadow, so all under it is flattened."""
        lifted = [pose for pose in self.poses if pose.height > 0]
        resting = [pose for pose in self.poses if pose.height <= 0]
        ground = (
            shaded(self._shading.shown),
            _grass(),
            *map(rail, resting),
            _animals(self._herd, ()),
            *map(posts, resting),
        )
        return Stack(
            *((_border(), flattened(*ground)) if lifted else ground),
            _animals(self._flying, self._targets),
            *map(rail, lifted),
            *map(posts, lifted),
            sparks(self.particles.flying),
        )


def _on_its_way(spot: complex, left: float) -> complex:
    """It bounds in from the nearest edge."""
    start = spot * (EXTENT - 0.2) / max(np.abs([spot.real, spot.imag]).max(), 0.01)
    here = spot + (start - spot) * left + 0.3j * abs(sin(3 * pi * left))
    return complex(here.real, min(here.imag, EXTENT - 0.2))
