"""Small anti-aliased pictures, made once and kept in bounded caches. Sizes are in pixels."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Surface

from nnsim.core.arrays import Array
from nnsim.ui.icons import CLASS_ICONS, ICONS
from nnsim.ui.theme import CLASSES, GROUND, WHITE, Colour


def _distances(side: int) -> Array:
    offsets = np.arange(side) + 0.5 - side / 2
    distances: Array = np.hypot(offsets[:, None], offsets)
    return distances


@lru_cache(maxsize=600)
def disc(diameter: int, colour: Colour, thickness: float = 0) -> Surface:
    """A disc, or a ring if it has a thickness."""
    depth = diameter / 2 - _distances(diameter) + 0.5
    cover = depth.clip(0, 1) - ((depth - thickness).clip(0, 1) if thickness else 0)
    sprite = Surface((diameter, diameter), pygame.SRCALPHA)
    sprite.fill(colour)
    pygame.surfarray.pixels_alpha(sprite)[:] = cover * 255
    return sprite


@lru_cache(maxsize=200)
def glow(diameter: int, colour: Colour) -> Surface:
    """Light on black, to be added to the picture."""
    sprite = _white_glow(diameter).copy()
    sprite.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return sprite


@lru_cache(maxsize=8)
def _white_glow(diameter: int) -> Surface:
    falloff = (1 - (2 * _distances(diameter) / diameter) ** 2).clip(0, 1) ** 4
    return pygame.surfarray.make_surface((falloff[..., None] * WHITE).astype(np.uint8))


@lru_cache(maxsize=400)
def icon(name: str, side: int, colour: Colour) -> Surface:
    large = max(side, 1) * 4  # drawn large and shrunk, which smooths it
    sprite = Surface((large, large), pygame.SRCALPHA)
    sprite.fill((*colour, 0))
    pen = large * 0.06
    for path in ICONS[name].fills:
        pygame.draw.polygon(sprite, colour, ((np.array(path) + 1) * large / 2).tolist())
    for path in ICONS[name].strokes:
        corners = (np.array(path) + 1) * large / 2
        for start, end in pairwise(corners):
            for spot in np.linspace(
                start, end, int(np.hypot(*(end - start)) * 3 / pen) + 2
            ).tolist():
                pygame.draw.circle(sprite, colour, spot, pen)
    return pygame.transform.smoothscale(sprite, (side, side))


def marker(label: int, side: int, hollow: bool = False, opacity: int = 255) -> Surface:
    """A point of one class."""
    return point(CLASS_ICONS[label], CLASSES[label], side, hollow, opacity)


@lru_cache(maxsize=300)
def point(
    name: str, colour: Colour, side: int, hollow: bool = False, opacity: int = 255
) -> Surface:
    """With a dark rim that lifts it off the shading."""
    outer, inner = (colour, GROUND) if hollow else (GROUND, colour)
    rim = max(1, round(side * 0.12))
    sprite = icon(name, side, outer).copy()
    sprite.blit(icon(name, side - 2 * rim, inner), (rim, rim))
    sprite.set_alpha(opacity)
    return sprite
