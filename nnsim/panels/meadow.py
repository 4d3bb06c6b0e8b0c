"""Fence's meadow: the network's answer everywhere, the fences, and the animals."""

from cmath import exp
from collections.abc import Collection
from math import pi, sin, tau

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT
from nnsim.game.arcade.fences import BOWL, handles_of, inside
from nnsim.game.arcade.flocks import Animal, Camp
from nnsim.game.arcade.meadow import FLIGHT, Landing, Meadow, Status
from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.creatures import Mood, creature
from nnsim.ui.figures.fences import (
    FENCE_COLOURS,
    Rail,
    moving_rail,
    on_screen,
    posts,
    stakes_of,
    zoom_of,
)
from nnsim.ui.figures.field import FINEST, Shading, shaded
from nnsim.ui.figures.pasture import Figure, Pasture, Scenery
from nnsim.ui.figures.plane import place_of
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.particles import Particles, sparks
from nnsim.ui.styles import Display

GRID = 96  # spots along a side; fences make borders that need no more
MOOD_SECONDS = 0.35  # the least that a face lasts, so that none flashes
CHEER_SECONDS, THUMP_SECONDS, LEAVING_SECONDS = 0.9, 0.3, 1.5
THUMP = (0.6, -0.2, -0.7, -0.3, 0.25, 0.1)  # a fence's heights, as it lands
ANIMAL_SIZES = (44, 40, 36, 33)  # by every four camps, so that a full meadow has room
DUST = (150, 140, 120)
PAW_REACH, POST_COVER = 0.75, 0.24  # from a camp's middle; from a post to an animal that it hides
FOOTSTEP = 0.25  # between the dots that lead a newcomer to its place

Target = tuple[complex, complex, int]  # where a newcomer will land, where it is, and its flock


def _boldly(answers: Array) -> Array:
    """The slightest leaning gives the ground half its colour, and confidence gives the rest."""
    down, across = np.gradient(answers)
    # Measured in spots of the grid, the way to the border gives an edge with no steps.
    side = (answers / (abs(down) + abs(across) + 1e-6)).clip(-1, 1)
    bold: Array = side * (0.5 + 8 * abs(answers)).clip(0, 1)
    return bold


@panel
def _animals(figures: tuple[Figure, ...], targets: tuple[Target, ...], size: int) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        for spot, now, label in targets:
            goal, colour = on_screen(rect, spot), theme.CLASSES[label]
            canvas.circle(goal, 8 * zoom, colour)
            for step in range(1, int(abs(now - spot) / FOOTSTEP) + 1):
                far = step * FOOTSTEP / abs(now - spot)
                canvas.circle(goal.lerp(on_screen(rect, now), min(far, 1)), 3 * zoom, colour)
        unit, (x, y), side = rect.w / 2 / EXTENT, rect.center, canvas.px(size * zoom)
        for spot, label, mood in figures:
            canvas.stamp(creature(label, mood, side), (x + spot.real * unit, y - spot.imag * unit))

    return Picture(draw)


@panel
def _paw(camp: complex, others: tuple[complex, ...]) -> Node:
    """Dots round the camp, and among them a paw, where it is farthest from these `others`."""
    rim = [camp + PAW_REACH * exp(1j * tau * n / 24) for n in range(24)]
    rim = [each for each in rim if each == inside(each)]
    paw = max(rim, key=lambda spot: min(abs(spot - other) for other in others))

    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom, centre = zoom_of(rect), on_screen(rect, paw)
        for spot in rim:
            canvas.circle(on_screen(rect, spot), 3.5 * zoom, theme.WHITE)
        canvas.circle(centre, 23 * zoom, theme.GROUND)
        canvas.circle(centre, 20 * zoom, theme.WHITE)
        canvas.icon("paw", centre, 28 * zoom, theme.GROUND)

    return Picture(draw)


class MeadowField:
    def __init__(self, finest: int = FINEST) -> None:
        self._shading, self.particles = Shading(min(finest, GRID), _boldly), Particles()
        self.rails: tuple[Rail, ...] = ()
        self.handles: list[tuple[complex, ...]] = []
        self._shown: Pasture | None = None
        self._next: Pasture | None = None
        self._due = 0  # the frame in which the next is shown
        # The animals in each of the two pastures.
        self._settled: Collection[Animal] = ()
        self._settling: Collection[Animal] = ()
        self._faces: dict[Animal, tuple[Mood, float]] = {}  # and since when
        self._landed: dict[int, float] = {}  # when each fence last did
        self._flying: tuple[Figure, ...] = ()
        self._targets: tuple[Target, ...] = ()
        self._leaving: tuple[list[Animal], float] = ([], 0)  # and since when
        self._paw: Node | None = None
        self._in_the_way = frozenset[complex]()  # posts that stand on an animal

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
        for stake in stakes_of(meadow.fences[index])[::2]:
            self.particles.burst(frame, place_of(stake), DUST, 2, 40)

    def see_off(self, frame: Frame, animals: list[Animal]) -> None:
        """A camp that has been struck bounds away to the edge."""
        self._leaving, camp = (animals, frame.time), animals[0].camp
        self.particles.burst(frame, place_of(camp.centre), DUST, 16, 90)
        self.particles.pop(frame, place_of(camp.centre), _("Bye!"), theme.CLASSES[camp.label])

    def celebrate(self, frame: Frame, meadow: Meadow) -> None:
        for camp in meadow.flocks.camps:
            self.particles.burst(frame, place_of(camp.centre), theme.CLASSES[camp.label], 12, 240)

    def update(
        self,
        frame: Frame,
        meadow: Meadow,
        held: Collection[int] = (),
        lit: Collection[int] = (),
        pest: Camp | None = None,
    ) -> None:
        self._shading.update(frame, meadow.network, calm=True, slice=BOWL)
        self.particles.update(frame)
        if [rail.fence for rail in self.rails] != meadow.fences:
            self.handles = handles_of(meadow.fences)
        self.rails = tuple(
            Rail(
                fence,
                colour=FENCE_COLOURS[index],
                height=1 if index in held else self._bounce(frame, index),
                is_lit=index in lit or meadow.steps_left > 0,
            )
            for index, fence in enumerate(meadow.fences)
        )
        self._renew_pasture(frame, meadow)
        now = meadow.ticks + frame.between_ticks
        near = [each for each in meadow.flocks.coming if each.lands - now < FLIGHT]
        is_still = frame.reduced_motion or meadow.status is Status.OVER
        self._targets = tuple(
            (
                e.spot,
                e.spot if is_still else _on_its_way(e.spot, max(e.lands - now, 0) / FLIGHT),
                e.label,
            )
            for e in near
        )
        arrived = [(e.spot, e.label) for e in meadow.flocks.herd if e not in self._settled]
        bounding = [(here, label) for _spot, here, label in self._targets if not is_still]
        self._flying = tuple((*each, Mood.CALM) for each in arrived + bounding)
        leaving, since = self._leaving
        if (gone := (frame.time - since) / LEAVING_SECONDS) < 1 and not frame.reduced_motion:
            self._flying += tuple((_on_its_way(e.spot, gone), e.label, Mood.GLAD) for e in leaving)
        if frame.is_turn(Turn.SHADING):
            self._make_way(meadow, pest)

    def _make_way(self, meadow: Meadow, pest: Camp | None) -> None:
        """Neither a post nor the paw may hide an animal."""
        spots = [each.spot for each in meadow.flocks.herd]
        every = [post for handles in self.handles for post in handles]
        self._paw = _paw(pest.centre, (*spots, *every)) if pest else None
        self._in_the_way = frozenset(
            post for post in every if min(abs(spot - post) for spot in spots) < POST_COVER
        )

    def _renew_pasture(self, frame: Frame, meadow: Meadow) -> None:
        """It is shown two frames after it is begun; or at once, if a fence in it has moved."""
        is_stale = not (self._shown and _stands(self._shown, meadow))
        if is_stale or frame.is_turn(Turn.SHADING):
            herd, is_party = meadow.flocks.herd, meadow.status is Status.SHOPPING
            self._faces = {each: self._face(frame, each, is_party) for each in herd}
            figures = sorted(
                (self._figure(frame, each) for each in herd), key=lambda figure: -figure[0].imag
            )
            rails = tuple(rail for rail in self.rails if not (rail.height or rail.is_lit))
            size = ANIMAL_SIZES[len(meadow.flocks.camps) // 4]
            scenery = Scenery(self._shading.shown, rails, tuple(figures), size, Display.is_light)
            if not self._shown or scenery != self._shown.scenery:
                self._next, self._settling = Pasture(scenery, self._shown), set(herd)
                self._due = frame.count + 2
        if self._next and (is_stale or frame.count >= self._due):
            if _stands(self._next, meadow):
                self._shown, self._settled = self._next, self._settling
            self._next = None
        elif self._next:
            self._next.paint_ahead()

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
        assert self._shown
        resting = self._shown.scenery.rails
        each = sorted(zip(self.rails, self.handles, strict=True), key=lambda pair: pair[0].height)
        return Stack(
            shaded(self._shown),
            _animals(self._flying, self._targets, self._shown.scenery.animal_size),
            *(moving_rail(rail) for rail, _handles in each if rail not in resting),
            *(posts(rail, ends, self._in_the_way.intersection(ends)) for rail, ends in each),
            self._paw,
            sparks(self.particles.flying),
        )


def _stands(shown: Pasture, meadow: Meadow) -> bool:
    return all(rail.fence in meadow.fences for rail in shown.scenery.rails)


def _on_its_way(spot: complex, left: float) -> complex:
    """It bounds in from the nearest edge."""
    start = spot * (EXTENT - 0.2) / max(abs(spot.real), abs(spot.imag), 0.01)
    here = spot + (start - spot) * left + 0.3j * abs(sin(3 * pi * left))
    return complex(here.real, min(here.imag, EXTENT - 0.2))
