"""Point Storm's field: the known points fading with age, and new ones falling."""

from dataclasses import dataclass

from pygame import FRect

from nnsim.core.points import EXTENT, Points
from nnsim.game.arcade.storm import FALL, Drop, Landing, Storm
from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.field import Shading, shaded
from nnsim.ui.figures.plane import Dots, Plane, draw_dots
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.particles import Particles, Place, sparks

AGES = (110, 160, 210, 255)  # opacity, from the oldest quarter of the memory to the newest
HEIGHT = 0.6 * EXTENT  # that a point falls from


@dataclass(frozen=True)
class Falling:
    x: float
    y: float  # where it will land
    now: float  # and how high it is
    label: int
    caught: bool
    wrong: bool


def height_of(storm: Storm, drop: Drop, between_ticks: float = 0) -> float:
    left = max(drop.lands - storm.ticks - between_ticks, 0) / FALL
    return drop.y + min(HEIGHT, EXTENT - drop.y) * left


def place_at(x: float, y: float) -> Place:
    return 0.5 + x / (2 * EXTENT), 0.5 - y / (2 * EXTENT)


@panel
def _known(memory: tuple[tuple[float, float, int], ...], quarter: int) -> Node:
    known = Points.from_rows(memory)

    def draw(canvas: Canvas, rect: FRect) -> None:
        for age, opacity in enumerate(reversed(AGES)):
            group = known[
                max(len(known) - (age + 1) * quarter, 0) : max(len(known) - age * quarter, 0)
            ]
            draw_dots(canvas, rect, Dots(group, opacity=opacity), 21)

    return Picture(draw)


@panel
def _falling(drops: tuple[Falling, ...]) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        for drop in drops:
            target, now = Plane(rect).spot(drop.x, drop.y), Plane(rect).spot(drop.x, drop.now)
            colour = theme.WRONG if drop.wrong else theme.GOOD
            canvas.rect(FRect(now.x - 0.5, now.y, 1, target.y - now.y), colour)
            canvas.circle(target, 20, theme.GROUND, 6)
            canvas.circle(target, 19, colour, 3.5 if drop.wrong else 2)
            if drop.caught:
                canvas.circle(target, 16, theme.CLASSES[drop.label])
            canvas.icon(
                "close" if drop.wrong else "tick",
                target,
                20,
                theme.GROUND if drop.caught else colour,
            )
            canvas.glow(now, 34, theme.CLASSES[drop.label], 0.6)
            canvas.marker(drop.label, now, 30, hollow=drop.caught)

    return Picture(draw)


class StormField:
    def __init__(self) -> None:
        self._shading, self.particles = Shading(), Particles()
        self._memory: tuple[tuple[float, float, int], ...] = ()
        self._quarter = 0
        self._drops: tuple[Falling, ...] = ()

    def celebrate(self, frame: Frame, landing: Landing) -> None:
        place = place_at(landing.drop.x, landing.drop.y)
        if landing.points:
            self.particles.burst(frame, place, theme.CLASSES[landing.drop.label])
            self.particles.pop(frame, place, verbatim(f"+{landing.points}"), theme.TEXT)
        else:
            self.particles.burst(frame, place, theme.WRONG, 24, 200)
            self.particles.pop(frame, place, _("Miss"), theme.WRONG)

    def update(self, frame: Frame, storm: Storm) -> None:
        self._shading.update(frame, storm.experiment.network, calm=storm.training)
        self.particles.update(frame)
        self._memory, self._quarter = tuple(storm.memory), (storm.memory.maxlen or 0) // len(AGES)
        self._drops = tuple(
            Falling(
                drop.x,
                drop.y,
                height_of(storm, drop, frame.between_ticks),
                drop.label,
                drop.caught,
                drop.wrong,
            )
            for drop in storm.drops
        )

    def layout(self) -> Node:
        known = _known(self._memory, self._quarter)
        return Stack(
            shaded(self._shading.shown), known, _falling(self._drops), sparks(self.particles.flying)
        )
