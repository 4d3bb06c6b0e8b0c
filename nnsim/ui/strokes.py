"""Smooth curves. pygame's own wide lines leave a notch at every joint of a curve."""

from math import ceil

import numpy as np
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.ui.theme import Colour

RED_BLUE, GREEN = np.uint32(0xFF00FF), np.uint32(0x00FF00)


def stroke(surface: Surface, segments: Array, colour: Colour, width: float) -> None:
    """Draws segments of shape (segments, 2, 2), in pixels, on a 32-bit surface."""
    places, cover = _coverage(surface, segments.astype(np.float32) - 0.5, width)
    # Where two segments touch one pixel, the one that covers more of it is written last.
    order = cover.argsort(kind="stable")[cover.size - np.count_nonzero(cover) :]
    places, ink = places.take(order), cover.take(order).astype(np.uint32)
    pixels = np.asarray(surface.get_view("0")).view(np.uint32)
    under, paint = pixels.take(places), np.uint32(surface.map_rgb(colour) & 0xFFFFFF)
    left, added = 255 - ink, ink + 1
    red_blue, green = (
        ((under & mask) * left + (paint & mask) * added) >> 8 & mask for mask in (RED_BLUE, GREEN)
    )
    pixels[places] = red_blue | green | np.uint32(0xFF000000)


def _coverage(surface: Surface, segments: Array, width: float) -> tuple[Array, Array]:
    """Walks along each segment's longer axis, and measures the pixels to either side of it.

    Returns their places in the surface's memory, and how much of each is covered, up to 255.
    """
    run = np.abs(segments[:, 1] - segments[:, 0])
    steep = run[:, 1] > run[:, 0]
    (a0, b0), (a1, b1) = np.where(steep[:, None, None], segments[..., ::-1], segments).transpose(
        1, 2, 0
    )
    (wide, high), row = surface.size, surface.get_pitch() // 4
    length, breadth, step, sidestep = np.array(
        [(wide, high, 1, row), (high, wide, row, 1)], np.int32
    )[steep.view(np.uint8)].T
    slope = (b1 - b0) / np.where(a1 == a0, 1, a1 - a0)
    first = np.maximum(np.ceil(np.minimum(a0, a1) - 0.4).astype(np.int32), 0)
    ends = np.minimum(np.floor(np.maximum(a0, a1) + 0.4).astype(np.int32) + 1, length)
    counts = np.maximum(ends - first, 0)
    along = (first - counts.cumsum(dtype=np.int32) + counts).repeat(counts)
    along += np.arange(len(along), dtype=np.int32)
    middle = (b0 - slope * a0).repeat(counts) + slope.repeat(counts) * along.astype(np.float32)
    span = ceil(1.42 * (width + 1))  # at 45°, a line is √2 times as broad along an axis
    aside = np.ceil(middle - span / 2) + np.arange(span, dtype=np.float32)[:, None]
    cover = (width + 1) * 127.5 - np.abs(aside - middle) * (255 / np.hypot(1, slope)).repeat(counts)
    across = aside.astype(np.int32)
    is_inside = across.view(np.uint32) < breadth.view(np.uint32).repeat(counts)
    places = across * sidestep.repeat(counts) + along * step.repeat(counts)
    return places.ravel(), (cover.clip(0, 255).astype(np.uint8) * is_inside).ravel()
