"""Smooth curves. pygame's own wide lines leave a notch at every joint of a curve."""

import numpy as np
import pygame
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.ui.theme import Colour

RED_BLUE, GREEN = np.uint32(0xFF00FF), np.uint32(0x00FF00)


def stroke(surface: Surface, segments: Array, colour: Colour, width: float) -> None:
    """Draws segments of shape (segments, 2, 2), in pixels, on a 32-bit surface."""
    x, y, cover = _coverage(segments.astype(np.float32) - 0.5, width)
    seen = np.flatnonzero((cover > 0) & (x < surface.width) & (y < surface.height))
    # Where two segments touch one pixel, the one that covers more of it is written last.
    seen = seen[np.argsort(cover[seen], kind="stable")]
    x, y, ink = x[seen], y[seen], cover[seen].astype(np.uint32)
    pixels, paint = (
        pygame.surfarray.pixels2d(surface),
        np.uint32(surface.map_rgb(colour) & 0xFFFFFF),
    )
    under = pixels[x, y]
    red_blue, green = (
        ((under & mask) * (255 - ink) + (paint & mask) * (ink + 1)) >> 8 & mask
        for mask in (RED_BLUE, GREEN)
    )
    pixels[x, y] = red_blue | green | np.uint32(0xFF000000)


def _coverage(segments: Array, width: float) -> tuple[Array, Array, Array]:
    """Walks along each segment's longer axis, and measures the pixels to either side of it.

    Coordinates are unsigned, so that those off the top or left come out very large.
    """
    run = np.abs(segments[:, 1] - segments[:, 0])
    steep = run[:, 1] > run[:, 0]
    (a0, b0), (a1, b1) = np.where(steep[:, None, None], segments[..., ::-1], segments).transpose(
        1, 2, 0
    )
    slope = (b1 - b0) / np.where(a1 == a0, 1, a1 - a0)
    first = np.ceil(np.minimum(a0, a1) - 0.4).astype(np.int32)
    counts = np.floor(np.maximum(a0, a1) + 0.4).astype(np.int32) - first + 1
    owner = np.repeat(np.arange(len(segments)), counts)
    along = (
        np.arange(len(owner), dtype=np.int32)
        + (first - np.cumsum(counts, dtype=np.int32) + counts)[owner]
    )
    middle = (b0 - slope * a0)[owner] + slope[owner] * along.astype(np.float32)
    reach = int(0.71 * (width + 1) + 0.5)
    aside = np.rint(middle) + np.arange(-reach, reach + 1, dtype=np.float32)[:, None]
    distance = np.abs(aside - middle) / np.hypot(1, slope)[owner]
    cover = (((width + 1) / 2 - distance).clip(0, 1) * 255).astype(np.uint8)
    across, is_steep = aside.astype(np.int32), steep[owner]
    x, y = np.where(is_steep, across, along), np.where(is_steep, along, across)
    return x.ravel().view(np.uint32), y.ravel().view(np.uint32), cover.ravel()
