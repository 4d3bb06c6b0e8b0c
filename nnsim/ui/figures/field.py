"""A network's answer all over the plane, with the 50% line, eased from one moment to the next."""

from dataclasses import dataclass, field

import numpy as np
import pygame
from pygame import FRect, Surface

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Neuron
from nnsim.core.points import Points
from nnsim.game.experiment import Experiment
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.figures.plane import Dots, scatter
from nnsim.ui.figures.shading import GridPass, is_large, painted
from nnsim.ui.frame import Frame, Turn, easing
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture, Square, Stack
from nnsim.ui.panel import panel
from nnsim.ui.strokes import stroke

CALM_SECONDS = 0.6  # slow enough that a field which flips on every step does not flash
QUICK_SECONDS = 0.08
RING_SECONDS = 0.17
FINEST = 120  # spots along each side of the grid


@dataclass(frozen=True, eq=False)
class Shades:
    values: Array  # from −1 to 1
    sums: Array  # whose zero is the line
    colours: Array
    _pictures: dict[tuple[int, int], Surface] = field(default_factory=dict)

    def picture(self, size: tuple[int, int], scale: float) -> Surface:
        if size not in self._pictures:
            self._pictures.clear()
            picture = pygame.transform.smoothscale(painted(self.values, self.colours), size)
            for axis in ((size[0] // 2, 0, 1, size[1]), (0, size[1] // 2, size[0], 1)):
                picture.fill((22, 22, 28), axis, pygame.BLEND_RGB_ADD)
            stroke(picture, zero_crossings(self.sums) * size, theme.WHITE, 2 * scale)
            self._pictures[size] = picture
        return self._pictures[size]


@panel
def shaded(shades: Shades) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        area = canvas.pixels(rect)
        canvas.picture(shades.picture(area[2:], canvas.scale), area)
        canvas.rect(inset(rect, -1), theme.BORDER, 2, 1)

    return Picture(draw)


class Shading:
    """`update` keeps `shown` up with a network. `calm` eases it, for use in training."""

    def __init__(self, finest: int = FINEST) -> None:
        self.shown = self._target = Shades(
            np.zeros((2, 2)), np.ones((2, 2)), np.zeros(256, np.uint32)
        )
        self._finest, self._grid = finest, GridPass()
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
    ) -> None:
        """With `neuron`, it shows what that one passes on."""
        neuron, self._calm = neuron or network.architecture.output, calm
        side = max(24, round(min(self._finest, 96 if is_large(network) else FINEST) * frame.detail))
        look = (side, neuron, hard, network.architecture)
        is_new, self._look = look != self._look, look
        self._waited += frame.elapsed
        if calm and not is_new and not frame.is_turn(Turn.SHADING):
            return
        waited, self._waited = self._waited, 0
        is_due = is_new or not (calm and is_large(network)) or frame.count % 6 == 0
        if is_due and (self._grid.refresh(network, side) or is_new):
            sums = self._grid.sums(neuron)
            values = self._grid.responses(neuron.layer, slice(neuron.row, neuron.row + 1))[0]
            values = np.where(sums >= 0, 1, -1).astype(np.float32) if hard else values
            self._target = Shades(values, sums, self._grid.colours(neuron.layer))
        shown, target = self.shown, self._target
        if is_new or (
            shown is not target and np.abs(gap := target.values - shown.values).max() < 0.01
        ):
            self.shown = target
        elif shown is not target:
            # The thin line cannot flash, so it keeps up with the network even when calm.
            values = shown.values + gap * easing(waited, CALM_SECONDS if calm else QUICK_SECONDS)
            sums = shown.sums + (target.sums - shown.sums) * easing(waited, QUICK_SECONDS)
            self.shown, frame.animating = Shades(values, sums, target.colours), True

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


class LiveField:
    """An experiment's shading and points, with nothing to touch."""

    def __init__(self, finest: int = FINEST) -> None:
        self._shading, self._dots = Shading(finest), Dots(Points())

    def update(
        self, frame: Frame, experiment: Experiment, calm: bool = True, test: bool = False
    ) -> None:
        points = experiment.data.test if test else experiment.data.train
        self._shading.update(frame, experiment.network, calm=calm)
        self._dots = self._shading.dots(frame, points, experiment.scores()[test].wrong)

    def layout(self, *above: Node) -> Node:
        return Square(Stack(shaded(self._shading.shown), scatter(self._dots), *above))
