"""What a network says all over the plane, and the colours that show it."""

import numpy as np
import pygame
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.core.network import Network, Neuron
from nnsim.core.points import grid
from nnsim.core.propagation import Pass
from nnsim.ui import theme
from nnsim.ui.theme import Colour


def palette(*colours: Colour) -> Array:
    """256 pixels that run evenly through the colours."""
    places = np.linspace(0, 255, len(colours))
    red, green, blue = (
        np.interp(np.arange(256), places, channel).astype(np.uint32)
        for channel in zip(*colours, strict=True)
    )
    pixels: Array = red << 16 | green << 8 | blue
    return pixels


CLASS_PALETTE = palette(theme.CLASS_SHADES[0], (20, 26, 56), theme.CLASS_SHADES[1])
SIGN_PALETTE = palette((214, 122, 42), (20, 24, 50), (60, 132, 226))


def painted(values: Array, colours: Array) -> Surface:
    """A picture of a grid of values from −1 to 1."""
    picture = Surface(values.shape[::-1], 0, 32)
    indices = (values * 127.4 + 128).astype(np.uint8)
    pygame.surfarray.blit_array(picture, colours.take(indices).T)
    return picture


def is_large(network: Network) -> bool:
    return len(network.parameters) > 300


def _finite(values: Array, limit: float) -> Array:
    """A copy within the limit. NaN comes out as its lower end."""
    within: Array = np.fmin(np.fmax(values, -limit), limit)
    return within


class GridPass:
    """Pushes a grid of spots through a network, but only when the network has changed."""

    def __init__(self) -> None:
        self._pass: Pass | None = None
        self.side = 0

    def refresh(self, network: Network, side: int) -> bool:
        """Says whether anything is different from last time."""
        known = self._pass
        if not known or known.network.architecture != network.architecture or side != self.side:
            known = self._pass = Pass.over(network.copy(), grid(side))
        elif np.array_equal(known.network.parameters, network.parameters):
            return False
        self.side = side
        known.network.parameters[:] = network.parameters
        with np.errstate(all="ignore"):
            known.forward()
        return True

    def is_output(self, layer: int) -> bool:
        assert self._pass
        return layer == len(self._pass.layers) - 1

    def sums(self, neuron: Neuron) -> Array:
        """The grid of numbers whose zero is this neuron's line."""
        assert self._pass
        block = self._pass.inputs if neuron.layer < 0 else self._pass.layers[neuron.layer].sums
        sums: Array = _finite(block[neuron.row].reshape(self.side, self.side), 1e6)
        return sums

    def responses(self, layer: int, rows: slice = slice(None)) -> Array:
        """What a layer's neurons pass on, scaled to −1…1: shape (neurons, side, side)."""
        assert self._pass
        if self.is_output(layer):
            values = 2 * self._pass.probabilities()[None] - 1
        else:
            values = self._pass.layers[layer + 1].inputs[:-1][rows]
            values = values / np.maximum(np.abs(values).max(axis=1, keepdims=True), 1)
        responses: Array = _finite(values, 1).reshape(-1, self.side, self.side)
        return responses

    def colours(self, layer: int) -> Array:
        return CLASS_PALETTE if self.is_output(layer) else SIGN_PALETTE
