"""The light theme. Everything is painted dark, and each pixel is then looked up in one table.

So it reaches every screen and picture, and a glow that adds light becomes a tint that adds ink.
"""

from functools import cache

import numpy as np
import pygame
from pygame import Rect, Surface

from nnsim.core.arrays import Array
from nnsim.ui import theme
from nnsim.ui.theme import WHITE, Colour, mix

BAND = 2**17  # pixels at a time, which stay in the processor's cache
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
# Colours between these follow the nearest of them.
LIGHT: dict[Colour, Colour] = {
    **{
        shade: mix(ink, WHITE, 0.68) for shade, ink in zip(theme.CLASS_SHADES, CLASSES, strict=True)
    },
    **dict(zip(theme.CLASSES, CLASSES, strict=True)),
    theme.BLACK: WHITE,
    theme.GROUND: WHITE,
    theme.WELL: WHITE,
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


@cache
def _table() -> Array:
    """A pixel for each colour of 5, 6 and 5 bits."""
    steps, index = np.array([8, 4, 8]), np.arange(65536)
    colours = (np.column_stack([index >> 11, index >> 5 & 63, index & 31]) * steps).astype(
        np.float32
    )
    dark, light = np.array(list(LIGHT.items()), np.float32).transpose(1, 0, 2)
    dark -= dark % steps
    corrections, total = np.zeros_like(colours), np.zeros((len(colours), 1), np.float32)
    for known, correction in zip(dark, light - _inverted(dark), strict=True):
        weights = 1 / (np.square(colours - known).sum(axis=1, keepdims=True) + 0.01) ** 2
        corrections, total = corrections + weights * correction, total + weights
    red, green, blue = (
        (_inverted(colours) + corrections / total).round().clip(0, 255).astype(np.uint32).T
    )
    pixels: Array = 0xFF000000 | red << 16 | green << 8 | blue
    return pixels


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
