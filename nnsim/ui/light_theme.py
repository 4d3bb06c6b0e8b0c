"""The light theme. Everything is painted dark, and each pixel is then looked up in one table.

So it reaches every screen and picture, and a glow that adds light becomes a tint that adds ink.
"""

from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Rect, Surface

from nnsim.core.arrays import Array
from nnsim.ui import theme
from nnsim.ui.theme import WHITE, Colour, mix

BAND = 2**17  # pixels at a time, which stay in the processor's cache
STEPS = np.array([8, 4, 8])  # between the table's reds, greens and blues
CLASSES = (
    (0, 112, 100),
    (96, 30, 200),
    (174, 76, 0),
    (194, 50, 138),
    (30, 100, 205),
    (46, 43, 47),
    (74, 126, 26),
    (120, 41, 2),
    (6, 74, 148),
    (130, 109, 72),
)
HEIGHTS = (WHITE, (200, 204, 238), (196, 160, 204), (196, 124, 84))
# Colours between these follow the nearest of them.
LIGHT: dict[Colour, Colour] = {
    **{
        mix(theme.UNSURE, shade, sureness): mix(WHITE, ink, 0.04 + 0.28 * sureness)
        for shade, ink in zip(theme.CLASS_SHADES, CLASSES, strict=True)
        for sureness in (0.25, 0.5, 0.75, 1)
    },
    **dict(zip(theme.CLASSES, CLASSES, strict=True)),
    **{
        mix(*dark, share): mix(*light, share)
        for dark, light in zip(pairwise(theme.HEIGHTS), pairwise(HEIGHTS), strict=True)
        for share in (0.25, 0.5, 0.75, 1)
    },
    theme.BLACK: WHITE,
    theme.GROUND: WHITE,
    theme.WELL: WHITE,
    theme.UNSURE: (246, 246, 250),
    theme.PANEL: (250, 250, 252),
    theme.RAISED: (214, 220, 238),
    theme.BORDER: (140, 148, 180),
    theme.FAINT: (92, 98, 126),
    theme.DIM: (40, 44, 68),
    theme.TEXT: (6, 6, 12),
    theme.WHITE: theme.BLACK,
    theme.ACCENT: (122, 84, 0),
    theme.LOSS: (104, 72, 0),
    theme.WRONG: (186, 0, 0),
    theme.POSITIVE: (0, 72, 186),
    theme.NEGATIVE: (152, 62, 0),
    theme.FORWARD: (0, 108, 30),
    theme.BACKWARD: (168, 0, 132),
    mix(theme.RAISED, theme.POSITIVE, 0.3): (176, 204, 255),  # a button that is chosen
}


def _inverted(colours: Array) -> Array:
    """Light for dark, with the hue kept."""
    flipped: Array = colours + 255 - colours.max(-1, keepdims=True) - colours.min(-1, keepdims=True)
    return flipped


def _coarse(index: Array) -> Array:
    """The colour that a place in the table stands for."""
    colours: Array = np.stack([index >> 11, index >> 5 & 63, index & 31], axis=-1) * STEPS
    return colours.astype(np.float32)


@cache
def _table() -> Array:
    """A pixel for each colour of 5, 6 and 5 bits."""
    colours = _coarse(np.arange(65536))
    known = {tuple(dark - dark % STEPS): light for dark, light in LIGHT.items()}
    dark, light = np.array(list(known.items()), np.float32).transpose(1, 0, 2)
    # Each known colour pulls in proportion to its distance, which leaves no steps between them.
    pulls = np.linalg.solve(np.linalg.norm(dark[:, None] - dark, axis=2), light - _inverted(dark))
    channels, result = colours.T.copy(), _inverted(colours).T.copy()
    for place, pull in zip(dark, pulls, strict=True):
        result += pull[:, None] * np.sqrt(np.square(channels - place[:, None]).sum(axis=0))
    red, green, blue = result.round().clip(0, 255).astype(np.uint32)
    pixels: Array = 0xFF000000 | red << 16 | green << 8 | blue
    return pixels


@lru_cache(maxsize=256)
def unturned(colour: Colour) -> Colour:
    """What to paint, so that it comes out as this: a face or a berry must keep its own colour."""
    blue, green, red, _alpha = _table().view(np.uint8).reshape(-1, 4).T.astype(np.int32)
    misses = (red - colour[0]) ** 2 + (green - colour[1]) ** 2 + (blue - colour[2]) ** 2
    first, second, third = map(int, _coarse(np.array(misses.argmin())) + STEPS // 2)
    return first, second, third


def lighten(dark: Surface, target: Surface, area: Rect) -> None:
    rows = BAND // area.w
    for top in range(area.top, area.bottom, rows):
        _lighten_band(dark, target, area.clip(area.x, top, area.w, rows))


def _lighten_band(dark: Surface, target: Surface, area: Rect) -> None:
    coarse = Surface(area.size, 0, 16, (0xF800, 0x07E0, 0x001F, 0))
    coarse.blit(dark, (0, 0), area)
    pixels = _table().take(pygame.surfarray.pixels2d(coarse).T, mode="clip")
    light = pygame.image.frombuffer(pixels.data, area.size, "BGRA")
    light.set_alpha(None)
    target.blit(light, area)
