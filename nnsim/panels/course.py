"""Golf: the exact loss over a level's two free weights, with the ball and its next stroke."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from nnsim.core.arrays import Array
from nnsim.game.experiment import Experiment
from nnsim.game.landscape import Landscape, path_of
from nnsim.game.levels.level import Level
from nnsim.messages import NO_TEXT, Text, _, joined, verbatim
from nnsim.panels.part_names import plain_name
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.chart import Chart
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.figures.shading import painted, palette
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.labels import Label, icon, swatch
from nnsim.ui.layout import Card, Column, Node, Picture, Rest, Row, Stack, flow
from nnsim.ui.panel import panel
from nnsim.ui.strokes import stroke
from nnsim.ui.styles import BODY, roomier

SIDE, WORK_AT_ONCE = 81, 8
CONTOURS = 13
FLIGHT_SECONDS = 0.35
GROUND = palette(*theme.HEIGHTS)
GREEN = (46, 190, 104)
Spot = tuple[float, float]  # the two weights


@lru_cache(maxsize=2)
def landscape_of(level: Level) -> Landscape:
    assert level.course
    centre, (across, upward) = np.array(level.course.centre), level.free_weights
    corners = centre - level.course.reach, centre + level.course.reach
    network = level.settings.starting_network()
    return Landscape(network, level.data.train, (across, upward), corners, SIDE)


def _aim(level: Level) -> float:
    return level.course.aim if level.course else 1


def _stretched(values: Array, side: int) -> Array:
    places, known = np.linspace(0, len(values) - 1, side), np.arange(len(values))
    shares = np.maximum(1 - np.abs(places[:, None] - known), 0)
    stretched: Array = shares @ values @ shares.T
    return stretched


@lru_cache(maxsize=1)
def _picture(landscape: Landscape, hole: float, side: int) -> Surface:
    # Squeezed, so that a valley's floor is as plain to see as the peaks around it.
    above = np.append(landscape.losses, max(hole, landscape.losses.min())) - landscape.losses.min()
    squeezed = np.sqrt(above / (above + np.median(above) + 1e-9))
    squeezed /= max(squeezed.max(), 1e-9)
    heights, rim = squeezed[:-1].reshape(SIDE, SIDE), min(float(squeezed[-1]), 1)
    fine = _stretched(heights, side)
    picture = painted(2 * fine - 1, GROUND)
    pygame.surfarray.pixels3d(picture)[rim >= fine.T] = GREEN
    levels = [zero_crossings(heights - at) for at in np.linspace(rim, 1, CONTOURS + 2)[1:-1]]
    stroke(picture, np.vstack(levels) * side, (150, 140, 200), 1)
    stroke(picture, zero_crossings(_stretched(heights, 3 * SIDE) - rim) * side, theme.GOOD, 2)
    return picture


def _chart(room: FRect, landscape: Landscape) -> Chart:
    rect = square_in(
        FRect(room.x + roomier(28), room.y, room.w - roomier(34), room.h - roomier(24))
    )
    return Chart(rect, (landscape.xs[0], landscape.xs[-1]), (landscape.ys[-1], landscape.ys[0]))


@panel
def _ground(level: Level, is_ready: bool) -> Node:
    landscape, architecture = landscape_of(level), level.settings.architecture
    across, upward = (plain_name(level.data, architecture, each) for each in landscape.weights)

    def draw(canvas: Canvas, room: FRect) -> None:
        chart = _chart(room, landscape)
        rect, area = chart.rect, canvas.pixels(chart.rect)
        chart.draw_axes(canvas, grid=not is_ready)
        if not is_ready:
            canvas.label(_("Measuring…"), rect.center, BODY, theme.DIM)
            return
        side = min(area[2:])
        canvas.picture(
            _picture(landscape, level.goals[0]["max_loss"], side), (*area[:2], side, side)
        )
        row, column = divmod(int(landscape.losses.argmin()), SIDE)
        hole = Vector2(chart.spot(landscape.xs[column], landscape.ys[row]))
        canvas.icon("flag", hole + Vector2(9, -15), 34, theme.WHITE)
        within = inset(rect, 3)
        canvas.chip(joined([verbatim("↑"), upward]), rect.topleft, BODY, theme.DIM, within)
        canvas.chip(joined([across, verbatim("→")]), rect.bottomright, BODY, theme.DIM, within)

    return Picture(draw)


@dataclass(frozen=True)
class Ball:
    path: tuple[Spot, ...]  # it lies at the last
    aim: Spot | None  # as far along the next stroke as the course shows


@panel
def _ball(level: Level, ball: Ball) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        chart = _chart(room, landscape_of(level))
        rect, scale = chart.rect, chart.rect.w / (chart.x_range[1] - chart.x_range[0])
        corner = Vector2(chart.x_range[0], chart.y_range[1])

        def place(spot: Spot) -> Vector2:
            return (Vector2(spot) - corner).elementwise() * Vector2(scale, -scale) + rect.topleft

        def line(start: Vector2, end: Vector2, colour: theme.Colour) -> Vector2 | None:
            """Returns where it ends, or leaves the course."""
            if inside := rect.clipline(start, end):
                canvas.line(inside, colour, 2)
            return Vector2(inside[1]) if inside else None

        spots, notice, is_whole = [place(spot) for spot in ball.path], NO_TEXT, _aim(level) == 1
        here: Vector2 | None = spots[0]
        for start, end in pairwise(spots):
            here = line(start, end, theme.TEXT) or here
            if rect.collidepoint(start):
                canvas.circle(start, 3.5, theme.TEXT)
        way = place(ball.aim) - spots[-1] if ball.aim else Vector2()
        if not rect.collidepoint(spots[-1]):
            notice = _("Off the course! Swing back, or try again.")
        elif not rect.collidepoint(spots[-1] + way / _aim(level)):
            notice = _("This stroke would fly off the course")
        if here:
            canvas.circle(here, 10, theme.GROUND)
            canvas.circle(here, 7.5, theme.WHITE)
        if ball.aim and (tip := line(spots[-1], place(ball.aim), theme.ACCENT)):
            if is_whole and not notice:
                canvas.circle(tip, 16.5, theme.GROUND, 5.5)
                canvas.circle(tip, 15, theme.ACCENT, 2.5)
            elif way.length() < 12:  # it ends on the ball, where gold would not show
                canvas.line([spots[-1], tip], theme.GROUND, 2)
                canvas.circle(tip, 2.5, theme.GROUND)
            else:
                barbs = [tip + way.normalize().rotate(turn) * 9 for turn in (150, -150)]
                canvas.line([barbs[0], tip, barbs[1]], theme.ACCENT, 2.5)
        if notice:
            canvas.chip(notice, (rect.centerx, rect.y + 42), BODY, theme.LOSS, rect)

    return Picture(draw)


@panel
def _key(aim: float) -> Node:
    def entry(sign: Node, text: Text) -> Node:
        return Row(sign, Label(text, colour=theme.DIM), gap=5)

    stroke = entry(icon("ring", 16, theme.ACCENT), _("next stroke"))
    if aim < 1:
        stroke = entry(icon("right", 16, theme.ACCENT), _("first {aim:.0%} of a stroke", aim=aim))
    return flow(
        [
            entry(swatch(theme.HEIGHTS[-1], 14, 14), _("high loss")),
            entry(swatch(theme.HEIGHTS[1], 14, 14), _("low loss")),
            stroke,
        ]
    )


class CoursePanel:
    _ball: Ball

    def __init__(self, level: Level) -> None:
        self._level, self._landscape = level, landscape_of(level)
        self._struck = (0, 0.0)  # at which step, and when

    def update(self, frame: Frame, experiment: Experiment, is_aiming: bool) -> None:
        landscape = self._landscape
        if not landscape.is_finished:
            frame.animating = True
            for _stretch in range(WORK_AT_ONCE):
                landscape.work()
        if experiment.step != self._struck[0]:
            self._struck = experiment.step, frame.time
        path, flown = path_of(experiment, landscape.weights), frame.time - self._struck[1]
        is_flying = len(path) > 1 and flown < FLIGHT_SECONDS and not frame.reduced_motion
        if is_flying:
            path[-1] += (path[-2] - path[-1]) * (1 - flown / FLIGHT_SECONDS) ** 2
            frame.animating = True
        after = np.array([experiment.trace().after[weight] for weight in landscape.weights])
        x, y = (path[-1] + (after - path[-1]) * _aim(self._level)).tolist()
        aim = (x, y) if is_aiming and not is_flying else None
        self._ball = Ball(tuple(map(tuple, path.tolist())), aim)

    def layout(self) -> Node:
        level = self._level
        course = Stack(_ground(level, self._landscape.is_finished), _ball(level, self._ball))
        return Card(Column(_key(_aim(level)), Rest(course)))
