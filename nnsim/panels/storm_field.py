"""Point Storm's field: the known points fading with age, and new ones falling."""

from cmath import exp
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT
from nnsim.game.arcade.storm import FALL, Drop, Known, Landing, Status, Storm, as_points
from nnsim.messages import _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.fences import on_screen, zoom_of
from nnsim.ui.figures.field import FINEST, Shading, shaded
from nnsim.ui.figures.plane import Dots, Plane, draw_dots, place_of
from nnsim.ui.figures.pointing import draw_hand
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.particles import Particles, sparks
from nnsim.ui.styles import BODY

AGES = (110, 160, 210, 255)  # opacity, from the oldest quarter of the memory to the newest
HEIGHT = 0.4 * EXTENT  # that a point falls from
WORD_RISE = 0.3j  # from a spot to the word above it
SWIRL = 14  # ticks in which a gust is seen to turn the points


class Falling(NamedTuple):
    spot: complex  # where it will land
    air: complex  # where it is
    label: int
    is_decoy: bool
    is_caught: bool
    is_wrong: bool
    is_aimed_at: bool


def _boldly(answers: Array) -> Array:
    """So that a network which knows nothing yet still colours the ground."""
    bold: Array = np.tanh(4 * answers)
    return bold


def in_the_air(storm: Storm, drop: Drop, between_ticks: float = 0) -> complex:
    left = min(max(drop.lands - storm.ticks - between_ticks, 0) / FALL, 1)
    return drop.spot + 1j * min(HEIGHT, EXTENT - 0.15 - drop.spot.imag) * left


@panel
def _known(memory: tuple[Known, ...], lessons: frozenset[Known], turn: complex) -> Node:
    known = as_points([each._replace(spot=each.spot * turn) for each in memory])

    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        for group, opacity in zip(
            np.array_split(np.arange(len(known)), len(AGES)), AGES, strict=True
        ):
            draw_dots(canvas, rect, Dots(known[group], opacity=opacity), 19 * zoom)
        for lesson in lessons:
            spot = on_screen(rect, lesson.spot * turn)
            canvas.marker(lesson.label, spot, 28 * zoom)
            canvas.circle(spot, 19 * zoom, theme.WHITE, 2)
            if lesson.is_decoy:
                canvas.icon("crack", spot, 20 * zoom, theme.GROUND)

    return Picture(draw)


@panel
def _decoy_names(spots: tuple[complex, ...]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        for spot in spots:
            above = on_screen(rect, spot) - (0, 14 * zoom_of(rect) + BODY.size * 0.8)
            canvas.chip(_("Decoy"), above, BODY, theme.TEXT, rect)

    return Picture(draw)


@panel
def _targets(drops: tuple[Falling, ...], is_judged: bool) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        for drop in sorted(drops, key=lambda each: each.is_wrong):
            target, now = on_screen(rect, drop.spot), on_screen(rect, drop.air)
            has_target = is_judged and not drop.is_decoy  # a decoy wins and loses nothing
            colour = theme.WRONG if drop.is_wrong else theme.GOOD
            thread = FRect(now.x - 0.5, now.y, 1, target.y - now.y)
            canvas.rect(thread, colour if has_target else theme.FAINT)
            if has_target:
                radius = (15 if drop.is_wrong else 11) * zoom
                canvas.circle(target, radius + 1, theme.GROUND)
                canvas.circle(target, radius, colour, 3 if drop.is_wrong else 2)
                canvas.icon("close" if drop.is_wrong else "tick", target, 1.2 * radius, colour)

    return Picture(draw)


@panel
def _falling(drops: tuple[Falling, ...]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        for drop in sorted(drops, key=lambda each: not each.is_decoy):
            target, now = on_screen(rect, drop.spot), on_screen(rect, drop.air)
            canvas.marker(drop.label, now, 32 * zoom, hollow=drop.is_caught)
            if drop.is_decoy:
                canvas.icon("crack", now, 23 * zoom, theme.GROUND)
            elif drop.is_wrong and target.y - now.y < 30 * zoom:  # it covers its own cross
                canvas.circle(now, 20 * zoom, theme.WRONG, 3)
            if drop.is_aimed_at:
                canvas.icon("corners", now, 50 * zoom, theme.WHITE)

    return Picture(draw)


@panel
def _hand(spot: complex | None) -> Node:
    if spot is None:
        return Node()
    return Picture(lambda canvas, rect: draw_hand(canvas, on_screen(rect, spot) + Vector2(0, 12)))


@panel
def _wind(angle: float, strength: float) -> Node:
    """Streaks round the rim."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        for streak in range(6):
            angles = angle + streak * np.pi / 3 + np.linspace(0, 0.9 * strength, 8)
            spots = np.column_stack([np.cos(angles), np.sin(angles)]) * (2.75 + streak % 2 * 0.14)
            canvas.line(Plane(rect).to_screen(spots), theme.FROST, 0)

    return Picture(draw) if strength else Node()


@panel
def _warning(is_gust_near: bool) -> Node:
    """A rim, which the eye catches and which hides no point."""
    rim = Picture(lambda canvas, rect: canvas.rect(rect, theme.FROST, 0, 8))
    return rim if is_gust_near else Node()


class StormField:
    def __init__(self, finest: int = FINEST) -> None:
        self._shading, self.particles = Shading(finest, _boldly), Particles()
        self._known: tuple[tuple[Known, ...], frozenset[Known], complex] = ((), frozenset(), 1)
        self._drops: tuple[Falling, ...] = ()
        self._wind = (0.0, 0.0)
        self._to_catch: complex | None = None
        self._missed: list[Drop] = []  # the latest, which stays on show if it ends the game
        self._is_gust_near = self._names_decoys = self._has_targets = False

    def greet(self, frame: Frame, landing: Landing) -> None:
        place = place_of(landing.drop.spot)
        if landing.points:
            self.particles.burst(frame, place, theme.CLASSES[landing.drop.label], 8)
            text = verbatim(f"+{landing.points}")
            if landing.drop.is_rescued:
                self.particles.pop(frame, place, joined([_("Saved!"), text]), theme.GOOD)
            else:
                self.particles.pop(frame, place, text, theme.TEXT)
        elif not landing.drop.is_decoy:
            self._missed = [landing.drop]
            self.particles.burst(frame, place, theme.WRONG, 20, 200)
            self.particles.pop(frame, place, _("Miss"), theme.WRONG)

    def update(
        self, frame: Frame, storm: Storm, aim: Drop | None = None, to_catch: Drop | None = None
    ) -> None:
        self._shading.update(frame, storm.experiment.network, calm=storm.training)
        (blew, angle), is_still = storm.gust, frame.reduced_motion
        behind = 0 if is_still else max(1 - (storm.ticks - blew) / SWIRL, 0)
        self._has_targets = not behind  # in mid-swirl, a point is not yet where it is judged
        turn = exp(-1j * angle * behind)
        self._known = tuple(storm.memory), frozenset(storm.lessons), turn
        self._is_gust_near = storm.is_gust_near and storm.status is Status.PLAYING
        self._names_decoys = storm.wave < 3
        self._to_catch = to_catch.spot if to_catch and not behind else None
        strength = storm.wind_left or 0.2 * storm.is_gust_near  # the streaks shorten as it drops
        self._wind = (0 if is_still or not strength else storm.ticks / 20, strength)
        self._drops = tuple(
            Falling(
                drop.spot * turn,
                in_the_air(storm, replace(drop, spot=drop.spot * turn), frame.between_ticks),
                drop.label,
                drop.is_decoy,
                drop.caught,
                drop.wrong,
                drop is aim,
            )
            for drop in (self._missed if storm.status is Status.OVER else storm.drops)
        )
        # A word gives way to a falling point, or one would hide the other.
        live = (
            spot for each in self._drops if not each.is_caught for spot in (each.spot, each.air)
        )
        self.particles.clear_words(*(place_of(spot - WORD_RISE) for spot in live))
        self.particles.update(frame)

    def _decoys_to_name(self) -> Iterator[complex]:
        """Those with room above them for the word."""
        for decoy in self._drops:
            others = (spot for e in self._drops if e is not decoy for spot in (e.spot, e.air))
            gaps = (spot - decoy.air - WORD_RISE for spot in others)
            is_named = decoy.is_decoy and self._names_decoys and not decoy.is_caught
            is_named &= decoy.air.imag < EXTENT - 0.6
            if is_named and all(abs(gap.real) > 0.6 or abs(gap.imag) > 0.35 for gap in gaps):
                yield decoy.air

    def layout(self) -> Node:
        return Stack(
            shaded(self._shading.shown),
            _wind(*self._wind),
            _known(*self._known),
            _decoy_names(tuple(self._decoys_to_name())),
            sparks(self.particles.flying),
            _warning(self._is_gust_near),
            _hand(self._to_catch),
            _targets(self._drops, self._has_targets),
            _falling(self._drops),
        )
