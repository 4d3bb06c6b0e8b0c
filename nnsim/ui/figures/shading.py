"""What a network says all over the plane, and the colours that show it."""

import numpy as np
import pygame
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Neuron
from nnsim.core.pictures import SIDE
from nnsim.core.points import EXTENT, grid
from nnsim.core.propagation import Pass
from nnsim.core.slices import PLANE, Slice
from nnsim.ui import theme
from nnsim.ui.theme import UNSURE, Colour

STRONG_WEIGHTS = (0.15, 0.3)  # of pixels: the least and the most that count as strong


def palette(*colours: Colour) -> Array:
    """256 pixels that run evenly through the colours."""
    places = np.linspace(0, 255, len(colours))
    red, green, blue = (
        np.interp(np.arange(256), places, channel).astype(np.uint32)
        for channel in zip(*colours, strict=True)
    )
    pixels: Array = red << 16 | green << 8 | blue
    return pixels


CLASS_PALETTE = palette(theme.CLASS_SHADES[0], UNSURE, theme.CLASS_SHADES[1])
SIGN_PALETTE = palette((214, 122, 42), (20, 24, 50), (60, 132, 226))
# One after another: each class's, from unsure to sure.
EACH_CLASS = np.hstack([palette(UNSURE, shade) for shade in theme.CLASS_SHADES])
NUMBER_PALETTE = palette(*(theme.mix(theme.GROUND, each, 0.62) for each in theme.NUMBERS))


def painted(values: Array, colours: Array, offsets: Array | None = None) -> Surface:
    """A picture of a grid of values from −1 to 1. `offsets` picks among several palettes."""
    picture = Surface(values.shape[::-1], 0, 32)
    indices = (values * 127.4 + 128).astype(np.uint8)
    pixels = colours.take(indices if offsets is None else indices + 256 * offsets)
    pygame.surfarray.blit_array(picture, pixels.T)
    return picture


def is_large(network: Network) -> bool:
    return len(network.parameters) > 300


def finite(values: Array, limit: float) -> Array:
    """A copy within the limit. NaN comes out as its lower end."""
    within: Array = np.fmin(np.fmax(values, -limit), limit)
    return within


class GridPass:
    """Pushes a grid of spots through a network, but only when the network has changed."""

    spots: Pass

    def __init__(self) -> None:
        self._made_for: object = None
        self.side, self.is_curve = 0, False

    def refresh(self, network: Network, side: int, slice: Slice = PLANE) -> bool:
        """Says whether anything is different from last time."""
        architecture = network.architecture
        if self._made_for != (architecture, side, slice):
            self._made_for, self.side = (architecture, side, slice), side
            self.is_curve = slice.is_line and architecture.head.activation == "linear"
            self.spots = Pass.over(network.copy(), slice.lift(grid(side)))
        elif np.array_equal(self.spots.network.parameters, network.parameters):
            return False
        self.spots.network.parameters[:] = network.parameters
        with np.errstate(all="ignore"):
            self.spots.forward()
        return True

    def is_output(self, layer: int) -> bool:
        return layer == len(self.spots.layers) - 1

    def squares(self, rows: Array, limit: float) -> Array:
        squares: Array = finite(rows, limit).reshape(-1, self.side, self.side)
        return squares

    def sums(self, neuron: Neuron) -> Array:
        """The grid of numbers whose zero is this neuron's line."""
        block = self.spots.inputs if neuron.layer < 0 else self.spots.layers[neuron.layer].sums
        sums: Array = self.squares(block[neuron.row], 1e6)[0]
        return sums

    def responses(self, layer: int, rows: slice = slice(None)) -> Array:
        """What a layer's neurons pass on, scaled to −1…1: shape (neurons, side, side)."""
        if not self.is_output(layer):
            values = self.spots.layers[layer + 1].inputs[:-1][rows]
            # An input that a slice holds still is as strong as it is large.
            least = EXTENT if layer < 0 and self.spots.points.xy.shape[1] > 2 else 1
            largest = np.maximum(np.abs(values).max(axis=1, keepdims=True), least)
            return self.squares(values / largest, 1)
        with np.errstate(all="ignore"):
            outputs = self.spots.outputs()[rows]
        is_number = self.spots.head.activation == "linear"
        return self.squares(outputs / EXTENT if is_number else 2 * outputs - 1, 1)

    def maps(self, layer: int, two_classes: Array = CLASS_PALETTE) -> Surface:
        """A small picture for each of a layer's neurons, one above another."""
        values, activation = self.responses(layer), self.spots.head.activation
        if self.is_curve:  # each is a graph, filled from zero up or down to its value
            heights = np.linspace(1.15, -1.15, self.side)[:, None]
            depth = (np.abs(values) - np.abs(heights)) * self.side / 2 + 0.5
            values = np.sign(values) * depth.clip(0, 1) * (values * heights > 0)
        tall = values.reshape(-1, self.side)
        if self.is_curve or not self.is_output(layer):
            return painted(tall, SIGN_PALETTE)
        if activation == "softmax":
            return painted(tall, EACH_CLASS, np.arange(len(tall))[:, None] // self.side)
        return painted(tall, two_classes if activation == "sigmoid" else NUMBER_PALETTE)


class WeightPictures:
    """In place of a `GridPass`, for a network that sees pictures: weights are their own maps."""

    _network: Network

    def refresh(self, network: Network, side: int, slice: Slice = PLANE) -> None:
        self._network = network

    def maps(self, layer: int, two_classes: Array = CLASS_PALETTE) -> Surface:
        """Only the first layer has any. Weak weights stay faint, so that they are seen to form."""
        if layer:
            return painted(np.zeros((self._network.architecture.sizes[layer + 1], 1)), SIGN_PALETTE)
        weights = finite(self._network.layers[0][:, :-1], 100).reshape(-1, SIDE)
        return painted(np.tanh(weights / np.clip(2 * weights.std(), *STRONG_WEIGHTS)), SIGN_PALETTE)
