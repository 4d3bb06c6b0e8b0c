"""Point Storm's field: the known points fading with age, and new ones falling."""

from cmath import exp
from dataclasses import replace

import numpy as np
from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game.arcade.storm import FALL, Drop, Known, Landing, Status, Storm, as_points
from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.fences import on_screen, zoom_of
from nnsim.ui.figures.field import FINEST, Shading, shaded
from nnsim.ui.figures.plane import Dots, Plane, draw_dots, place_of
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.particles import LIFE, Particles, sparks
from nnsim.ui.styles import BODY

AGES = (110, 160, 210, 255)  # opacity, from the oldest quarter of the memory to the newest
HEIGHT = 0.4 * EXTENT  # that a point falls from
SWIRL = 14  # ticks in which a gust is seen to turn the points

# Where it will land and where it is; its label; whether it is a decoy, caught, wrong and aimed at.
Falling = tuple[complex, complex, int, bool, bool, bool, bool]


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
def _falling(drops: tuple[Falling, ...], names_decoys: bool, has_targets: bool) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        zoom = zoom_of(rect)
        for spot, air, label, is_decoy, is_caught, is_wrong, is_aimed_at in drops:
            target, now = on_screen(rect, spot), on_screen(rect, air)
            colour = theme.WRONG if is_wrong else theme.GOOD
            colour = colour if has_targets and not is_decoy else theme.FAINT
            canvas.rect(FRect(now.x - 0.5, now.y, 1, target.y - now.y), colour)
            if has_targets and not is_decoy:  # nothing is won or lost where a decoy lands
                radius = (15 if is_wrong else 11) * zoom
                canvas.circle(target, radius + 1, theme.GROUND)
                canvas.circle(target, radius, colour, 3 if is_wrong else 2)
                canvas.icon("close" if is_wrong else "tick", target, 1.2 * radius, colour)
            canvas.marker(label, now, 32 * zoom, hollow=is_caught)
            if is_decoy:
                canvas.icon("crack", now, 23 * zoom, theme.GROUND)
            elif is_wrong and target.y - now.y < 30 * zoom:  # it covers its own cross as it lands
                canvas.circle(now, 20 * zoom, theme.WRONG, 3)
            if is_aimed_at:
                canvas.icon("corners", now, 50 * zoom, theme.WHITE)
        for _spot, air, _label, is_decoy, is_caught, *_rest in drops:
            if is_decoy and names_decoys and not is_caught:
                above = on_screen(rect, air) - (0, 30 * zoom)
                canvas.chip(_("False colour: leave it"), above, BODY, theme.TEXT, rect)

    return Picture(draw)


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
        self._shading, self.particles = Shading(finest), Particles()
        self._known: tuple[tuple[Known, ...], frozenset[Known], complex] = ((), frozenset(), 1)
        self._drops: tuple[Falling, ...] = ()
        self._wind, self._missed = (0.0, 0.0), -LIFE
        self._is_gust_near = self._names_decoys = self._has_targets = False

    def greet(self, frame: Frame, landing: Landing) -> None:
        place = place_of(landing.drop.spot)
        if landing.drop.is_decoy:
            self.particles.pop(frame, place, _("Decoy"), theme.DIM)
        elif landing.points:
            self.particles.burst(frame, place, theme.CLASSES[landing.drop.label], 8)
            self.particles.pop(frame, place, verbatim(f"+{landing.points}"), theme.TEXT)
        else:
            self.particles.burst(frame, place, theme.WRONG, 20, 200)
            if frame.time - self._missed > LIFE:  # in a bunch, the words would hide each other
                self._missed = frame.time
                self.particles.pop(frame, place, _("Miss"), theme.WRONG)

    def update(self, frame: Frame, storm: Storm, aim: Drop | None = None) -> None:
        self._shading.update(frame, storm.experiment.network, calm=storm.training)
        self.particles.update(frame)
        (blew, angle), is_still = storm.gust, frame.reduced_motion
        behind = 0 if is_still else max(1 - (storm.ticks - blew) / SWIRL, 0)
        self._has_targets = not behind  # in mid-swirl, a point is not yet where it is judged
        turn = exp(-1j * angle * behind)
        self._known = tuple(storm.memory), frozenset(storm.lessons), turn
        self._is_gust_near = storm.is_gust_near and storm.status is Status.PLAYING
        self._names_decoys = storm.wave == 1  # the first that has any
        strength = storm.wind_left or 0.2 * storm.is_gust_near  # the streaks shorten as it drops
        self._wind = (0 if is_still or not strength else storm.ticks / 20, strength)
        self._drops = tuple(
            (
                drop.spot * turn,
                in_the_air(storm, replace(drop, spot=drop.spot * turn), frame.between_ticks),
                *(drop.label, drop.is_decoy, drop.caught, drop.wrong, drop is aim),
            )
            for drop in storm.drops
        )

    def layout(self) -> Node:
        return Stack(
            shaded(self._shading.shown),
            _wind(*self._wind),
            _known(*self._known),
            sparks(self.particles.flying),
            _warning(self._is_gust_near),
            _falling(self._drops, self._names_decoys, self._has_targets),  # no word hides one
        )
