"""A network's answer all over the plane, eased from one moment to the next."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import numpy as np
from pygame import FRect, Surface

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Neuron
from nnsim.core.points import Points
from nnsim.core.slices import PLANE, Slice
from nnsim.game.experiment import Experiment
from nnsim.game.importance import telling_slice
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.plane import Dots, on_plane, scatter
from nnsim.ui.figures.shades import Shades, Size, shades_of
from nnsim.ui.figures.shading import GridPass, is_large
from nnsim.ui.frame import Frame, Turn, easing
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture, Square, Stack
from nnsim.ui.panel import panel

CALM_SECONDS = 0.6  # slow enough that a field which flips on every step does not flash
QUICK_SECONDS = 0.08
NO_POINTS = Points()
RING_SECONDS = 0.17
FINEST = 120  # spots along each side of the grid


def draw_border(canvas: Canvas, rect: FRect) -> None:
    canvas.rect(inset(rect, -1), theme.BORDER, 2, 1)


class Paintable(Protocol):
    def picture(self, size: Size, scale: float) -> Surface: ...


@panel
def shaded(shades: Paintable) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        area = canvas.pixels(rect)
        canvas.picture(shades.picture(area[2:], canvas.scale), area)
        draw_border(canvas, rect)

    return Picture(draw)


class Shading:
    """`update` keeps `shown` up with a network. `calm` eases it, for use in training."""

    def __init__(self, finest: int = FINEST, tone: Callable[[Array], Array] | None = None) -> None:
        """`tone` turns the network's answers into the strengths of their colours."""
        self.shown = self._target = Shades(np.zeros((2, 2)), np.ones((2, 2)))
        self._finest, self._tone, self._grid = finest, tone, GridPass()
        self._look: object = None
        self._waited = 0.0
        self._calm = False
        self._rings: dict[bool, tuple[Dots, float]] = {}

    def update(
        self,
        frame: Frame,
        network: Network,
        neuron: Neuron | None = None,
        hard: bool = False,
        calm: bool = False,
        slice: Slice = PLANE,
        points: Points = NO_POINTS,
    ) -> None:
        """With a hidden `neuron`, it shows what that passes on. `points` are a curve's."""
        neuron = None if neuron and network.architecture.is_output(neuron) else neuron
        self._calm = calm
        finest = min(self._finest, 96 if is_large(network) else FINEST)
        side = max(24, finest // 2 if frame.is_late else finest)
        look = (side, neuron, hard, network.architecture, slice, points if slice.is_line else None)
        is_new, self._look = look != self._look, look
        self._waited += frame.elapsed
        if calm and not is_new and not frame.is_turn(Turn.SHADING):
            return
        waited, self._waited = self._waited, 0
        is_due = is_new or not (calm and is_large(network)) or frame.is_turn(Turn.LARGE_SHADING)
        if is_due and (self._grid.refresh(network, side, slice) or is_new):
            self._target = shades_of(self._grid, neuron, hard, points)
            if self._tone:
                self._target = replace(self._target, values=self._tone(self._target.values))
        shown, target = self.shown, self._target
        if is_new or (
            shown is not target and np.abs(gap := target.values - shown.values).max() < 0.01
        ):
            self.shown = target
        elif shown is not target:
            # The thin line cannot flash, so it keeps up with the network even when calm.
            values = shown.values + gap * easing(waited, CALM_SECONDS if calm else QUICK_SECONDS)
            sums = shown.sums + (target.sums - shown.sums) * easing(waited, QUICK_SECONDS)
            self.shown, frame.animating = replace(target, values=values, sums=sums), True

    def dots(self, frame: Frame, points: Points, wrong: Array | None, hollow: bool = False) -> Dots:
        """In training, rings hold for a moment, so that none blinks over three times a second."""
        held, since = self._rings.get(hollow, (None, 0.0))
        if self._calm and held and held.points is points:
            is_early = frame.time - since < RING_SECONDS
            if is_early or not frame.is_turn(Turn.SHADING):
                return held
        dots = Dots(points, b"" if wrong is None else wrong.tobytes(), hollow)
        self._rings[hollow] = (dots, frame.time)
        return dots


def glimpse(grid: GridPass, before: Shades | None, points: Points) -> Shades:
    """For a field that is renewed seldom. Its areas go only part of the way from `before`."""
    target = shades_of(grid, None, False, points)
    if before is None or before.values.shape != target.values.shape:
        return target
    return replace(target, values=before.values + (target.values - before.values) * 0.6)


class LiveField:
    """An experiment's shading and points, with nothing to touch."""

    def __init__(self, finest: int = FINEST) -> None:
        self._shading, self._dots = Shading(finest), Dots(Points())
        self._sliced: tuple[object, Slice] = (None, PLANE)

    def update(
        self, frame: Frame, experiment: Experiment, calm: bool = True, test: bool = False
    ) -> None:
        data = experiment.data
        if self._sliced[0] is not data:
            self._sliced = data, telling_slice(data)
        slice = self._sliced[1]
        points = on_plane(data.test if test else data.train, slice, len(data.class_names))
        self._shading.update(frame, experiment.network, calm=calm, slice=slice, points=points)
        self._dots = self._shading.dots(frame, points, experiment.scores()[test].wrong)

    def layout(self, *above: Node) -> Node:
        return Square(Stack(shaded(self._shading.shown), scatter(self._dots), *above))
