"""How the marks that take more than one call are painted."""

import numpy as np
import pygame
from pygame import Rect, Surface

from nnsim.ui import sprites
from nnsim.ui.marks import Area, fill
from nnsim.ui.strokes import stroke
from nnsim.ui.theme import Colour


def rounded(surface: Surface, area: Area, colour: Colour, r: int, thickness: int) -> None:
    """A rectangle with corners of radius r; with a thickness, only its outline."""
    x, y, w, h = area
    edge = max(r, thickness)
    if Rect(x + edge, y + edge, w - 2 * edge, h - 2 * edge).contains(surface.get_clip()):
        if not thickness:  # only its middle is being painted
            fill(surface, area, colour)
        return
    if t := thickness:
        strips = [(x + r, y, w - 2 * r, t), (x + r, y + h - t, w - 2 * r, t),
                  (x, y + r, t, h - 2 * r), (x + w - t, y + r, t, h - 2 * r)]  # fmt: skip
    else:
        strips = [
            (x + r, y, w - 2 * r, r),
            (x, y + r, w, h - 2 * r),
            (x + r, y + h - r, w - 2 * r, r),
        ]
    for strip in strips:
        fill(surface, strip, colour)
    if r:
        disc = sprites.disc(2 * r, colour, thickness)
        for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = (x + across * (w - r), y + down * (h - r))
            surface.blit(disc, corner, (across * r, down * r, r, r))


def line(surface: Surface, area: Area, spots: bytes, colour: Colour, width: float) -> None:
    """`spots` holds pairs of floats. Width 0 is a hairline, which is quickest."""
    corners = np.frombuffer(spots).reshape(-1, 2)
    if len(corners) == 2:
        start, end = corners.tolist()
        pygame.draw.aaline(surface, colour, start, end, max(1, round(width)))
    elif width:
        stroke(surface, np.stack([corners[:-1], corners[1:]], axis=1), colour, width)
    else:
        pygame.draw.aalines(surface, colour, False, corners.tolist())


def scatter(surface: Surface, area: Area, sprite: Surface, corners: bytes) -> None:
    """One sprite in many places. `corners` holds all the xs, then all the ys."""
    # Thousands of little lists would set off the garbage collector; two long ones do not.
    xs, ys = np.frombuffer(corners, np.int32).reshape(2, -1).tolist()
    surface.fblits([(sprite, corner) for corner in zip(xs, ys, strict=True)])
