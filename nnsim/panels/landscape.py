"""The loss over two chosen weights, with the others held as they are now, and the path taken."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pygame
from pygame import FRect, Surface

from nnsim.core.network import Weight, all_weights
from nnsim.game.experiment import Experiment
from nnsim.game.landscape import Landscape, path_of
from nnsim.game.names import name_of
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.chart import Chart
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.figures.shading import painted, palette
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.geometry import square_in
from nnsim.ui.labels import Label
from nnsim.ui.layout import SPRING, Card, Node, Picture, Row, Share
from nnsim.ui.numbers import fixed
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.strokes import stroke
from nnsim.ui.styles import BODY, HEADING, roomier
from nnsim.ui.widgets import caption, stepper

SIDE = 21
COLOURS = palette((12, 18, 54), (60, 44, 130), (170, 70, 120), (240, 170, 100))


def _around_the_path(experiment: Experiment, weights: tuple[Weight, Weight]) -> Landscape:
    path = path_of(experiment, weights)
    corners = np.floor(path.min(axis=0) - 1.5), np.ceil(path.max(axis=0) + 1.5)
    return Landscape(experiment.network, experiment.data.train, weights, corners, SIDE)


@lru_cache(maxsize=1)
def _picture(landscape: Landscape, size: tuple[int, int]) -> Surface:
    heights = landscape.losses - landscape.losses.min()
    heights = np.sqrt(heights / max(float(heights.max()), 1e-9))
    picture = pygame.transform.smoothscale(painted(2 * heights - 1, COLOURS), size)
    levels = [zero_crossings(heights - level) for level in np.linspace(0.15, 0.9, 6)]
    stroke(picture, np.vstack(levels) * size, (130, 110, 180), 1)
    return picture


@dataclass(frozen=True)
class LandscapeProps:
    finished: Landscape | None
    names: tuple[Text, Text]  # of the weights across and upward
    turn: Callable[[int, int], None]


@panel
def _map(finished: Landscape | None, path_bytes: bytes) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        rect = square_in(
            FRect(room.x + roomier(32), room.y, room.w - roomier(32), room.h - roomier(24))
        )
        if finished is None:
            canvas.label(_("Measuring…"), rect.center, BODY, theme.DIM)
            return
        area, path = canvas.pixels(rect), np.frombuffer(path_bytes).reshape(-1, 2)
        canvas.picture(_picture(finished, area[2:]), area)
        chart = Chart(rect, (finished.xs[0], finished.xs[-1]), (finished.ys[-1], finished.ys[0]))
        chart.draw_axes(canvas, grid=False)
        chart.curve(canvas, path[:, 0], path[:, 1], theme.WHITE)
        canvas.circle(chart.spot(*path[0]), 5, theme.WHITE, 2)
        canvas.circle(chart.spot(*path[-1]), 7, theme.ACCENT)

    return Picture(draw)


@panel
def _words(props: LandscapeProps) -> Node:
    text = NO_TEXT
    if props.finished:
        low, high = (
            fixed(float(loss), 2)
            for loss in (props.finished.losses.min(), props.finished.losses.max())
        )
        text = _(
            "Blue is low ({low}) and orange is high ({high}). The line is the path so far.",
            low=low,
            high=high,
        )
    return Paged(
        "landscape",
        Label(_("Loss landscape"), HEADING),
        Label(text, colour=theme.DIM),
        SPRING,
        stepper("across", caption(_("Across")), props.names[0], partial(props.turn, 0)),
        stepper("upward", caption(_("Upward")), props.names[1], partial(props.turn, 1)),
        gap=4,
        is_main=False,
    )


class LandscapePanel:
    _props: LandscapeProps
    _experiment: Experiment
    _view: View

    def __init__(self) -> None:
        self.shown: Landscape | None = None
        self._coming: Landscape | None = None
        self._begun_at: object = None  # the experiment's version
        self._path = b""

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        self._experiment, self._view, weights = experiment, view, view.landscape_weights
        if self.shown and self.shown.weights != weights:
            self.shown = None
        if self._coming and self._coming.weights != weights:
            self._coming = None
        is_stale = not self.shown or self._coming or self._begun_at != experiment.version
        if is_stale and (not experiment.playback.running or frame.is_turn(Turn.EDGES)):
            if not self._coming:
                self._coming = _around_the_path(experiment, weights)
                self._begun_at = experiment.version
            self._path, frame.animating = path_of(experiment, weights).tobytes(), True
            if self._coming.is_finished:
                self.shown, self._coming = self._coming, None
        if self._coming and (
            not experiment.playback.running or frame.is_turn(Turn.BETWEEN_SHADING)
        ):
            self._coming.work()
        across, upward = (name_of(experiment.network.architecture, weight) for weight in weights)
        self._props = LandscapeProps(self.shown, (across, upward), self._turn)

    def layout(self) -> Node:
        return Card(
            Row(Share(_map(self.shown, self._path), 7), Share(_words(self._props), 4), gap=14),
            10,
            10,
        )

    def _turn(self, axis: int, way: int) -> None:
        pair = list(self._view.landscape_weights)
        others = [
            w for w in all_weights(self._experiment.network.architecture) if w != pair[1 - axis]
        ]
        pair[axis] = others[(others.index(pair[axis]) + way) % len(others)]
        self._view.landscape_weights = (pair[0], pair[1])
