"""The plane: shading, the 50% line, and points. y is up."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
import pygame
from pygame import FRect, Surface, Vector2

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Neuron
from nnsim.core.points import EXTENT, Points
from nnsim.ui import sprites, theme
from nnsim.ui.context import Ui
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.figures.shading import Survey, is_large, painted
from nnsim.ui.layout import inset
from nnsim.ui.strokes import stroke

CALM_SECONDS = 0.6  # slow enough that a field which flips on every step does not flash

QUICK_SECONDS = 0.08
RING_SECONDS = 0.17


class Plane:
    def __init__(self) -> None:
        self.rect = FRect(0, 0, 1, 1)
        self._survey = Survey()
        self._picture = Surface((0, 0))
        self._target = self._shown = np.zeros((2, 0, 0))  # the shading, and the sums for the line
        self._look: object = None
        self._calm = False
        self._ringed: dict[bool, tuple[Points, Array, float]] = {}

    def to_screen(self, xy: Array | Sequence[float]) -> Array:
        spots: Array = np.asarray(xy) * (1, -1) * (self.rect.w / 2 / EXTENT) + self.rect.center
        return spots

    def spot(self, x: float, y: float) -> Vector2:
        return Vector2(self.to_screen((x, y)).tolist())

    def to_plane(self, spot: Vector2) -> tuple[float, float]:
        x, y = (spot - self.rect.center) * (2 * EXTENT / self.rect.w)
        return min(max(x, -EXTENT), EXTENT), min(max(-y, -EXTENT), EXTENT)

    def draw(
        self,
        ui: Ui,
        rect: FRect,
        network: Network,
        *,
        neuron: Neuron | None = None,
        hard: bool = False,
        calm: bool = False,
    ) -> None:
        """Shades the network's answer, or one neuron's. `calm` eases it, for use in training."""
        self.rect, self._calm = rect, calm
        area = ui.pixels(rect)
        neuron = neuron or network.architecture.output
        finest = 96 if is_large(network) else 120
        side = max(24, round(min(area.w / 4, finest) * ui.detail))
        look = (area.size, side, neuron, hard, network.architecture)
        is_due = look != self._look or not (calm and is_large(network)) or ui.is_turn(0)
        if is_due and (self._survey.refresh(network, side) or look != self._look):
            sums = self._survey.sums(neuron).clip(-1e6, 1e6)
            shades = self._survey.responses(neuron.layer, slice(neuron.row, neuron.row + 1))[0]
            self._target = np.array(
                [np.where(sums >= 0, 1, -1) if hard else shades, sums], np.float32
            )
        if self._shown is not self._target:
            if self._shown.shape == self._target.shape and look == self._look:
                gap = self._target - self._shown
                # The thin line cannot flash, so it keeps up with the network even when calm.
                shares = [
                    ui.easing(CALM_SECONDS if calm else QUICK_SECONDS),
                    ui.easing(QUICK_SECONDS),
                ]
                self._shown = self._shown + gap * np.array(shares, np.float32)[:, None, None]
                if np.abs(gap[0]).max() < 0.01:
                    self._shown = self._target
            else:
                self._shown = self._target
            ui.animating = True
            self._paint(ui, area.size, neuron.layer)
        self._look = look
        ui.surface.blit(self._picture, area)
        ui.rect(inset(rect, -1), theme.BORDER, 2, 1)

    def _paint(self, ui: Ui, size: tuple[int, int], layer: int) -> None:
        small = painted(self._shown[0], self._survey.colours(layer))
        if self._picture.size != size:
            self._picture = Surface(size, 0, small)
        pygame.transform.smoothscale(small, size, self._picture)
        for axis in ((size[0] // 2, 0, 1, size[1]), (0, size[1] // 2, size[0], 1)):
            self._picture.fill((22, 22, 28), axis, pygame.BLEND_RGB_ADD)
        stroke(self._picture, zero_crossings(self._shown[1]) * size, theme.WHITE, 2 * ui.scale)

    def point_size(self, count: int) -> float:
        return max(
            5.0, min(max(self.rect.w / 29, 10), 20, self.rect.w * 0.55 / max(count, 1) ** 0.5)
        )

    def draw_points(
        self,
        ui: Ui,
        points: Points,
        wrong: Array | None = None,
        *,
        hollow: bool = False,
        size: float = 0,
        opacity: int = 255,
    ) -> None:
        side = max(4, ui.px(size or self.point_size(len(points))))
        centres = self.to_screen(points.xy) * ui.scale
        layers = [(sprites.marker(c, side, hollow, opacity), points.labels == c) for c in (0, 1)]
        if wrong is not None:
            ring = sprites.disc(
                side + 2 * round(side * 0.2), theme.WRONG, max(1, side / (14 if hollow else 9))
            )
            layers.append((ring, self._steady(ui, points, wrong, hollow)))
        for sprite, which in layers:
            # Thousands of little lists would set off the garbage collector; two long ones do not.
            xs, ys = np.rint(centres[which] - sprite.width / 2).astype(int).T.tolist()
            ui.surface.fblits(zip(repeat(sprite), zip(xs, ys, strict=True)))

    def _steady(self, ui: Ui, points: Points, wrong: Array, hollow: bool) -> Array:
        """In training, rings hold for a moment, so that none blinks over three times a second."""
        held = self._ringed.get(hollow)
        if not (self._calm and held and held[0] is points and ui.time - held[2] < RING_SECONDS):
            held = self._ringed[hollow] = (points, wrong, ui.time)
        return held[1]

    def line_ends(self, a: float, b: float, c: float) -> list[Vector2]:
        """Where the line a·x + b·y + c = 0 meets the plane's edge on screen: two spots, or none."""
        sums = np.array([[-a + b, a + b], [-a - b, a - b]]) * EXTENT + c
        ends = zero_crossings(sums).reshape(-1, 2) * self.rect.size + self.rect.topleft
        return [Vector2(end) for end in ends.tolist()]


def draw_thumbnail(ui: Ui, rect: FRect, points: Points) -> None:
    plane = Plane()
    plane.rect = inset(rect, 3)
    ui.rect(rect, theme.WELL, 6)
    plane.draw_points(ui, points[:: len(points) // 250 * 2 + 1], size=max(5, rect.w / 22))
