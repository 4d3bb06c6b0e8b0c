"""A pad to draw on, and what the network gets from it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.pictures import drawn, seen
from nnsim.messages import Text
from nnsim.ui import sprites, theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.sight import draw_pixels
from nnsim.ui.geometry import inset
from nnsim.ui.labels import Label, icon
from nnsim.ui.layout import Column, Middle, Node, Pad, Picture, Square
from nnsim.ui.panel import panel
from nnsim.ui.styles import TITLE

PEN = 0.028  # its radius, as a share of the pad's side
SPACING = 0.006  # between the spots of a stroke
MOST_SPOTS = 6000
SPOTS_A_MARK = 32  # so that a stroke that grows repaints only its end


@dataclass(frozen=True, eq=False)
class Ink:
    """What is on the pad: spots that were drawn there, or else a picture from elsewhere."""

    spots: Array
    given_sketch: Array | None = None
    given_pixels: Array | None = None

    @classmethod
    def of_sketch(cls, sketch: Array) -> "Ink":
        return cls(NO_INK.spots, given_sketch=sketch)

    @classmethod
    def of_pixels(cls, pixels: Array) -> "Ink":
        return cls(NO_INK.spots, given_pixels=pixels)

    @property
    def has_sketch(self) -> bool:
        return len(self.spots) > 0 or self.given_sketch is not None

    @property
    def sketch(self) -> Array | None:
        return drawn(self.spots) if len(self.spots) else self.given_sketch

    @cached_property
    def pixels(self) -> tuple[float, ...] | None:
        """What the network gets."""
        sketch = self.sketch
        pixels = self.given_pixels if sketch is None else seen(sketch[None])[0]
        return None if pixels is None else tuple(pixels.tolist())

    def with_line(self, start: Array, end: Array) -> "Ink":
        start, end = start.clip(PEN, 1 - PEN), end.clip(PEN, 1 - PEN)
        count = int(np.hypot(*(end - start)) / SPACING) + 1
        more = np.linspace(end, start, count, endpoint=False)[::-1]
        return Ink(np.vstack([self.spots, more])[:MOST_SPOTS])


NO_INK = Ink(np.empty((0, 2)))


def along(path: Array) -> Array:
    """Evenly spaced spots through a path's points."""
    lengths = np.hstack([0, np.hypot(*np.diff(path, axis=0).T).cumsum()])
    places = np.arange(0, lengths[-1], SPACING)
    return np.column_stack([np.interp(places, lengths, each) for each in path.T])


def continued(ink: Ink, drag: Drag) -> Ink:
    """The ink after a pointer has gone down or moved."""
    if drag.spot == drag.previous and not drag.began:
        return ink
    start, end = (
        (np.array(s) - drag.rect.topleft) / drag.rect.w for s in (drag.previous, drag.spot)
    )
    return ink.with_line(start, end)


@panel
def pad(ink: Ink, invitation: Text, touch: Callable[[Drag], Effect] | None) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        is_inviting = ink is NO_INK and touch is not None
        canvas.card(rect, theme.ACCENT if is_inviting else theme.FAINT, theme.GROUND)
        if touch:
            canvas.add(Control("pad", rect, drag=touch))
        if is_inviting:
            words = Label(invitation, TITLE, theme.DIM, "centre")
            Pad(Middle(Column(icon("pencil", 56, theme.BORDER), words)), 16).draw(canvas, rect)
        elif ink.given_sketch is not None:
            draw_pixels(canvas, inset(rect, 8), ink.given_sketch / 255, smooth=True)
        elif ink.given_pixels is not None:
            draw_pixels(canvas, inset(rect, 8), ink.given_pixels)
        nib = sprites.disc(canvas.px(2 * PEN * rect.w), theme.WHITE, 0)
        spots = ink.spots * rect.w + rect.topleft
        for start in range(0, len(spots), SPOTS_A_MARK):
            canvas.scatter(nib, spots[start : start + SPOTS_A_MARK])

    return Square(Picture(draw))
