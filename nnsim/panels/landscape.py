"""The loss over two chosen weights, with the others held as they are now, and the path taken."""

from functools import partial

import numpy as np
import pygame
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.network import Weight
from nnsim.core.propagation import Pass
from nnsim.game.experiment import Experiment
from nnsim.game.names import all_weights, name_of
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, assign
from nnsim.ui.figures.chart import Chart
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.figures.shading import painted, palette
from nnsim.ui.layout import columns, cut_bottom, cut_left, cut_top, inset, square_in
from nnsim.ui.numbers import fixed
from nnsim.ui.strokes import stroke
from nnsim.ui.widgets import stepper

SIDE = 21
WORK_A_FRAME = 4_000_000  # weights × points; a large survey is spread over many frames
COLOURS = palette((12, 18, 54), (60, 44, 130), (170, 70, 120), (240, 170, 100))


def path_of(experiment: Experiment, weights: tuple[Weight, Weight]) -> Array:
    """The two weights at each checkpoint so far, and now."""
    networks = [
        point.snapshot.network
        for point in experiment.timeline.checkpoints
        if point.snapshot.step < experiment.step
    ]
    now = experiment.network
    first, second = weights
    shape = (now.architecture.features, now.architecture.hidden)
    alike = [n for n in networks if (n.architecture.features, n.architecture.hidden) == shape]
    return np.array([(network[first], network[second]) for network in [*alike, now]])


class Landscape:
    """One survey of the loss, worked out a few cells at a time."""

    def __init__(self, experiment: Experiment, weights: tuple[Weight, Weight]) -> None:
        self.weights, self.version = weights, experiment.version
        path = path_of(experiment, weights)
        low, high = np.floor(path.min(axis=0) - 1.5), np.ceil(path.max(axis=0) + 1.5)
        self.xs, self.ys = np.linspace(low[0], high[0], SIDE), np.linspace(high[1], low[1], SIDE)
        self.losses = np.zeros((SIDE, SIDE))
        self.done = 0
        self._probe = Pass(experiment.network.copy(), experiment.data.train)

    def work(self) -> bool:
        """Says whether it is finished."""
        probe = self._probe
        cells = max(
            1, WORK_A_FRAME // (len(probe.network.parameters) * len(probe.points) + 120_000)
        )
        for cell in range(self.done, min(self.done + cells, SIDE * SIDE)):
            row, column = divmod(cell, SIDE)
            probe.network[self.weights[0]], probe.network[self.weights[1]] = (
                self.xs[column],
                self.ys[row],
            )
            probe.forward()
            self.losses[row, column], self.done = probe.loss(), cell + 1
        return self.done == SIDE * SIDE


class LandscapePanel:
    def __init__(self) -> None:
        self.shown: Landscape | None = None
        self._coming: Landscape | None = None
        self._picture = pygame.Surface((0, 0))

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
        weights = view.landscape_weights
        ui.panel(rect)
        picture, words = columns(inset(rect, 10), (2, 1), 14)
        cut_left(picture, 22)
        cut_bottom(picture, 16)
        area = square_in(picture)
        self._survey(ui, experiment, weights, ui.pixels(area).size)

        ui.text("Loss landscape", cut_top(words, 30), theme.LARGE, bold=True)
        for axis, label in ((1, "Upward"), (0, "Across")):
            name = name_of(experiment.network.architecture, weights[axis])
            stepper(ui, cut_bottom(words, 68), label, name, partial(_turn, experiment, view, axis))
        if (shown := self.shown) is None:
            ui.text("Measuring…", area, colour=theme.DIM, align="centre")
            return
        low, high = fixed(float(shown.losses.min()), 2), fixed(float(shown.losses.max()), 2)
        text = f"Dark is low ({low}) and bright is high ({high}). The line is the path so far."
        ui.paragraph(text, words, colour=theme.DIM)
        ui.surface.blit(self._picture, ui.pixels(area))
        chart = Chart(area, (shown.xs[0], shown.xs[-1]), (shown.ys[-1], shown.ys[0]))
        chart.draw_axes(ui, grid=False)
        path = path_of(experiment, weights)
        chart.curve(ui, path[:, 0], path[:, 1], theme.WHITE)
        ui.circle(chart.spot(*path[0]), 5, theme.WHITE, 2)
        ui.circle(chart.spot(*path[-1]), 7, theme.ACCENT)

    def _survey(
        self, ui: Ui, experiment: Experiment, weights: tuple[Weight, Weight], size: tuple[int, int]
    ) -> None:
        if self.shown and self.shown.weights != weights:
            self.shown = None
        if self._coming and self._coming.weights != weights:
            self._coming = None
        if not self._coming and (not self.shown or self.shown.version != experiment.version):
            self._coming = Landscape(experiment, weights)
        ui.animating |= self._coming is not None
        finished = self._coming is not None and self._coming.work()
        if finished:
            self.shown, self._coming = self._coming, None
        if self.shown and (finished or self._picture.size != size):
            heights = self.shown.losses - self.shown.losses.min()
            heights = np.sqrt(heights / max(float(heights.max()), 1e-9))
            self._picture = pygame.transform.smoothscale(painted(2 * heights - 1, COLOURS), size)
            levels = [zero_crossings(heights - level) for level in np.linspace(0.15, 0.9, 6)]
            stroke(self._picture, np.vstack(levels) * size, (130, 110, 180), 1)


def _turn(experiment: Experiment, view: View, axis: int, way: int) -> Effect:
    def choose() -> Effect:
        pair = list(view.landscape_weights)
        others = [w for w in all_weights(experiment.network.architecture) if w != pair[1 - axis]]
        pair[axis] = others[(others.index(pair[axis]) + way) % len(others)]
        return assign(view, "landscape_weights", tuple(pair))

    return choose
