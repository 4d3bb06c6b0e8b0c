"""One moment of a network's answer all over the plane, as each kind of answer is best shown."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pygame
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.core.network import Neuron
from nnsim.core.points import EXTENT, Points
from nnsim.ui import theme
from nnsim.ui.figures.contour import zero_crossings
from nnsim.ui.figures.shading import (
    CLASS_PALETTE,
    EACH_CLASS,
    NUMBER_PALETTE,
    SIGN_PALETTE,
    GridPass,
    finite,
    painted,
)
from nnsim.ui.strokes import stroke

MOST_MISSES = 300
Size = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Shades:
    """Two colours, and the line between them. `values` fill areas and `sums` make lines."""

    values: Array  # from −1 to 1
    sums: Array
    colours: Array = field(default_factory=lambda: CLASS_PALETTE)
    points: Points = field(default_factory=Points)
    _pictures: dict[tuple[Size, float], Surface] = field(default_factory=dict, init=False)

    def picture(self, size: Size, scale: float) -> Surface:
        if (size, scale) not in self._pictures:
            self._pictures.clear()
            *_unfinished, self._pictures[size, scale] = self.painting(size, scale)
        return self._pictures[size, scale]

    def painting(self, size: Size, scale: float) -> Iterator[Surface]:
        """A new picture: first with its areas, and then with its lines too."""
        picture = self._areas(size)
        for axis in ((size[0] // 2, 0, 1, size[1]), (0, size[1] // 2, size[0], 1)):
            picture.fill((22, 22, 28), axis, pygame.BLEND_RGB_ADD)
        yield picture
        self._add_lines(picture, scale * min(1, max(0.6, size[0] / scale / 300)))
        yield picture

    def _areas(self, size: Size) -> Surface:
        return pygame.transform.smoothscale(painted(self.values, self.colours), size)

    def _add_lines(self, picture: Surface, scale: float) -> None:
        stroke(picture, zero_crossings(self.sums) * picture.size, theme.WHITE, 2 * scale)


class ColourMap(Shades):
    """A number, which has no border."""

    def _add_lines(self, picture: Surface, scale: float) -> None:
        pass


class Territories(Shades):
    """The likeliest of many classes, by how sure it is. Both arrays have a square for each."""

    def _areas(self, size: Size) -> Surface:
        # From no surer than a blind guess, up to certain.
        guess = 2 / len(self.values) - 1
        sureness = (2 * (self.values.max(axis=0) - guess) / (1 - guess) - 1).clip(-1, 1)
        small = painted(sureness, EACH_CLASS, self.values.argmax(axis=0))
        return pygame.transform.smoothscale(small, size)

    def _add_lines(self, picture: Surface, scale: float) -> None:
        best, second = self.sums[0], np.full_like(self.sums[0], -np.inf)
        for each in self.sums[1:]:
            best, second = np.maximum(best, each), np.maximum(second, np.minimum(best, each))
        # A class leads where its sum beats all the others'. The last one's border is theirs too.
        leads = (each - np.where(each == best, second, best) for each in self.sums[:-1])
        borders = np.vstack([zero_crossings(lead) for lead in leads])
        stroke(picture, borders * picture.size, theme.WHITE, 2 * scale)


class Curve(Shades):
    """A number from one input. `sums` has its row of heights, and one for each of its pieces."""

    def _areas(self, size: Size) -> Surface:
        picture = Surface(size, 0, 32)
        picture.fill(theme.WELL)
        return picture

    def _add_lines(self, picture: Surface, scale: float) -> None:
        width, height = picture.size
        xs = np.linspace(0, width, self.sums.shape[1])
        curve, *pieces = (1 - self.sums / EXTENT) * height / 2

        def segments(ys: Array) -> Array:
            spots = np.column_stack([xs, ys.clip(-10, height + 10)])
            return np.stack([spots[:-1], spots[1:]], axis=1)

        if pieces:
            stroke(picture, np.vstack([*map(segments, pieces)]), theme.PIECES, 1.2 * scale)
        spots = (self.points.xy[:MOST_MISSES] * (1, -1) / EXTENT + 1) / 2 * (width, height)
        thickness = max(1, round(1.2 * scale))
        for (x, y), fitted in zip(
            spots.tolist(), np.interp(spots[:, 0], xs, curve).tolist(), strict=True
        ):
            miss = pygame.Rect(x - thickness / 2 + 0.5, min(y, fitted), thickness, abs(y - fitted))
            picture.fill(theme.WRONG, miss.clip(picture.get_rect()))
        stroke(picture, segments(curve), theme.WHITE, 3 * scale)


def shades_of(grid: GridPass, neuron: Neuron | None, is_hard: bool, points: Points) -> Shades:
    """The network's answer, or what one hidden neuron passes on. `points` are on the plane."""
    spots, layer = grid.spots, len(grid.spots.layers) - 1
    if grid.is_curve:
        return _curve(grid, neuron, points)
    if neuron is None and spots.head.activation == "linear":
        return ColourMap(grid.responses(layer)[0], np.zeros(1), NUMBER_PALETTE)
    if neuron is None and spots.head.size > 1:
        sums = grid.squares(spots.logits, 1e6)
        leads = (sums == sums.max(axis=0)) * np.float32(2) - 1
        return Territories(leads if is_hard else grid.responses(layer), sums)
    shown = neuron or Neuron(layer, 0)
    sums, values = grid.sums(shown), grid.responses(shown.layer, slice(shown.row, shown.row + 1))[0]
    values = np.where(sums >= 0, 1, -1).astype(np.float32) if is_hard else values
    return Shades(values, sums, SIGN_PALETTE if neuron else CLASS_PALETTE)


def _curve(grid: GridPass, neuron: Neuron | None, points: Points) -> Curve:
    """The pieces are what the output adds up: each neuron before it, times its weight."""
    spots, side = grid.spots, grid.side
    if neuron:
        rows = finite(spots.layers[neuron.layer + 1].inputs[neuron.row, :side][None], 100)
        return Curve(rows, rows)
    pieces = spots.output.weights[0, :-1, None] * spots.output.inputs[:-1, :side]
    rows = finite(
        np.vstack([spots.logits[:, :side], pieces[: len(pieces) * (len(pieces) > 1)]]), 100
    )
    return Curve(rows, rows, points=points)
