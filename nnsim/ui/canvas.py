"""Takes a frame down as marks, controls and lines of text. It paints nothing, and changes nothing.

Places are in layout units: the screen is at least 1280×720 of them, or 800×1280 upright.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from nnsim.core.arrays import Array
from nnsim.messages import Text
from nnsim.ui import fonts, marks, shapes, sprites, theme
from nnsim.ui.controls import Control
from nnsim.ui.geometry import Spot
from nnsim.ui.marks import Area, Group, Mark, Placed
from nnsim.ui.styles import BODY, Style
from nnsim.ui.theme import Colour

Align = Literal["left", "centre", "right"]
Look = tuple[Literal["lift", "eased", "page"], str]  # and whose it is, by id
SHARES = {"left": 0.0, "centre": 0.5, "right": 1.0}


class Screen(NamedTuple):
    width: float
    height: float
    scale: float  # pixels to a unit

    @classmethod
    def of(cls, size: tuple[int, int]) -> "Screen":
        width, height = size
        least = (800, 1280) if height > width else (1280, 720)
        scale = min(width / least[0], height / least[1])
        return cls(width / scale, height / scale, scale)

    @property
    def upright(self) -> bool:
        return self.height > self.width

    @property
    def rect(self) -> FRect:
        return FRect(0, 0, self.width, self.height)


class Written(NamedTuple):
    """A line of text, and whether some of it did not fit. With no text, it covers those before."""

    text: str
    rect: FRect
    cut_short: bool = False
    size: float = 0


@dataclass
class Drawing:
    """All that has been taken down, of a frame or of one panel."""

    items: list[Mark | Group] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    slots: list[tuple[str, FRect]] = field(default_factory=list)  # still to be filled
    # The looks that it depends on: each one's resting value, and the value that was used.
    looks: dict[Look, tuple[float, float]] = field(default_factory=dict)

    def visible_lines(self) -> list[Written]:
        lines: list[Written] = []
        for line in self.written:
            if line.text:
                lines.append(line)
            else:
                lines = [each for each in lines if not each.rect.colliderect(line.rect)]
        return lines


class Canvas:
    """`looks` holds what is not the game's own state: hovering, easing, and pages turned."""

    def __init__(self, screen: Screen, looks: Mapping[Look, float] | None = None) -> None:
        self.screen, self.scale, self.looks = screen, screen.scale, looks or {}
        self.drawing = Drawing()
        self.measured: dict[object, list[tuple[float, float]]] = {}  # the widths in each row

    def record(self, draw: Callable[[], object]) -> Drawing:
        """Takes something down apart, as one item, to be included now and in later frames."""
        outer, self.drawing = self.drawing, Drawing()
        draw()
        inner, self.drawing = self.drawing, outer
        if len(inner.items) != 1:
            inner.items = [Group(inner.items)]
        return inner

    def include(self, part: Drawing) -> None:
        drawing = self.drawing
        drawing.items += part.items
        drawing.controls += part.controls
        drawing.written += part.written
        drawing.slots += part.slots
        drawing.looks |= part.looks

    def look(self, key: Look, resting: float = 0) -> float:
        value = self.looks.get(key, resting)
        self.drawing.looks[key] = (resting, value)
        return value

    def eased(self, id: str, target: float) -> float:
        """A value on its way to `target`."""
        return self.look(("eased", id), target)

    def add(self, control: Control) -> float:
        """Makes a control live. Returns 0 at rest, easing to 1 if pointed at, and 2 if held."""
        self.drawing.controls.append(control)
        return self.look(("lift", control.id))

    def cover(self, rect: FRect) -> None:
        """Notes that whatever was written under `rect` is hidden now."""
        self.drawing.written.append(Written("", rect))

    def block(self) -> None:
        """Dims all that is drawn so far and puts it out of reach, as behind a dialog."""
        self.darken(self.screen.rect)
        self.drawing.controls.clear()
        self.drawing.written.clear()

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def pixels(self, rect: FRect) -> Area:
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return left, top, max(right - left, 1), max(bottom - top, 1)

    def mark(self, mark: Mark) -> None:
        self.drawing.items.append(mark)

    def stamp(self, sprite: Surface, centre: Spot, flags: int = 0) -> None:
        width, height = sprite.size
        left, top = (
            round(centre[0] * self.scale - width / 2),
            round(centre[1] * self.scale - height / 2),
        )
        self.drawing.items.append(Mark((left, top, width, height), marks.blit, (sprite, flags)))

    def picture(self, picture: Surface, area: Area) -> None:
        """One with no transparency, of the area's size."""
        self.mark(Mark(area, marks.blit, (picture,), solid=area))

    def scatter(self, sprite: Surface, centres: Array) -> None:
        corners = np.rint(centres.T * self.scale - sprite.width / 2).astype(np.int32)
        area = (0, 0, 0, 0)
        if corners.size:
            (left, top), (right, bottom) = corners.min(1).tolist(), corners.max(1).tolist()
            area = (left, top, right - left + sprite.width, bottom - top + sprite.height)
        self.mark(Mark(area, shapes.scatter, (sprite, corners.tobytes())))

    def trail(self, sprites: list[Placed], together: int, within: Area) -> None:
        """Sprites along a way, cut off at the edges of an area. So many neighbours make a mark."""
        for start in range(0, len(sprites), together):
            some = sprites[start : start + together]
            areas = [Rect(corner, sprite.size) for sprite, corner in some]
            x, y, w, h = areas[0].unionall(areas).clip(within)
            self.mark(Mark((x, y, w, h), marks.blits_within, (some,)))

    def rect(self, rect: FRect, colour: Colour, radius: float = 0, thickness: float = 0) -> None:
        """A rounded rectangle, or only its outline if it has a thickness."""
        x, y, w, h = area = self.pixels(rect)
        r = max(min(round(radius * self.scale), w // 2, h // 2), 0)
        if r or thickness:
            solid = None if thickness else (x + r // 2, y + r // 2, w - r - 1, h - r - 1)
            details = (colour, r, self.px(thickness) if thickness else 0)
            self.mark(Mark(area, shapes.rounded, details, solid))
        else:
            self.mark(Mark(area, marks.fill, (colour,), area))

    def card(self, rect: FRect, border: Colour = theme.BORDER, fill: Colour = theme.PANEL) -> None:
        self.rect(rect, fill, theme.RADIUS)
        self.rect(rect, border, theme.RADIUS, 1)

    def darken(self, rect: FRect, brightness: float = 0.3) -> None:
        grey = (round(255 * brightness),) * 3
        self.mark(Mark(self.pixels(rect), marks.fill, (grey, pygame.BLEND_RGB_MULT)))

    def circle(self, centre: Spot, radius: float, colour: Colour, thickness: float = 0) -> None:
        self.stamp(sprites.disc(self.px(2 * radius), colour, thickness * self.scale), centre)

    def glow(self, centre: Spot, radius: float, colour: Colour, strength: float = 1) -> None:
        light = theme.mix(theme.BLACK, colour, round(min(max(strength, 0), 1) * 10) / 10)
        self.stamp(sprites.glow(self.px(2 * radius), light), centre, pygame.BLEND_RGB_ADD)

    def icon(self, name: str, centre: Spot, size: float, colour: Colour) -> None:
        self.stamp(sprites.icon(name, self.px(size), colour), centre)

    def marker(self, label: int, centre: Spot, size: float, hollow: bool = False) -> None:
        self.stamp(sprites.marker(label, max(self.px(size), 4), hollow), centre)

    def line(self, spots: Sequence[Spot] | Array, colour: Colour, thickness: float = 1) -> None:
        """A straight line or a curve. Thickness 0 is a hairline, which is quickest."""
        corners = np.asarray(spots, float) * self.scale
        if len(corners) >= 2:
            width = thickness * self.scale
            (left, top), (right, bottom) = corners.min(0).tolist(), corners.max(0).tolist()
            reach = int(width) + 3
            area = (
                int(left) - reach,
                int(top) - reach,
                int(right - left) + 2 * reach + 1,
                int(bottom - top) + 2 * reach + 1,
            )
            self.mark(Mark(area, shapes.line, (corners.tobytes(), colour, width), is_whole=True))

    def text_width(self, text: Text | str, style: Style = BODY) -> float:
        return (fonts.width(str(text), self.px(style.size), style.bold) + 1) / self.scale

    def widest(self, text: Text, style: Style) -> tuple[float, float]:
        """The widths of its longest word, and of its longest line."""
        word, line = fonts.widest(str(text), self.px(style.size), style.bold)
        return (word and word + 1) / self.scale, (line + 1) / self.scale

    def cut_to(self, text: Text, style: Style, width: float) -> str:
        return fonts.cut_to(str(text), self.px(style.size), style.bold, round(width * self.scale))

    def wrap(self, text: Text, style: Style, width: float) -> tuple[str, ...]:
        return fonts.wrap(str(text), self.px(style.size), style.bold, round(width * self.scale))

    def text(
        self,
        text: Text,
        rect: FRect,
        style: Style = BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
    ) -> FRect:
        """One line, in the middle of `rect`'s height, cut short if need be. Returns where it is."""
        words, pixels = str(text), self.px(style.size)
        shown = fonts.cut_to(words, pixels, style.bold, round(rect.w * self.scale))
        image = fonts.render(shown, pixels, style.bold, colour)
        width, height = image.width / self.scale, pixels / self.scale
        left = rect.x + (rect.w - width) * SHARES[align]
        place = FRect(left, rect.centery - height / 2, width, height)
        if words:
            self.stamp(image, place.center)
            self.drawing.written.append(Written(shown, place, shown != words, style.size))
        return place

    def label(self, text: Text, centre: Spot, style: Style, colour: Colour) -> FRect:
        """One line, centred on a spot."""
        return self.text(text, FRect(centre[0] - 2000, centre[1], 4000, 0), style, colour, "centre")

    def chip(self, text: Text, centre: Spot, style: Style, colour: Colour, within: FRect) -> None:
        """A label on a dark ground of its own, for use over a picture."""
        style, size = style.strong, style.size
        rect = FRect(0, 0, min(self.text_width(text, style) + size * 0.7, within.w), size * 1.4)
        rect.center = centre[0], centre[1]
        rect.clamp_ip(within)
        self.rect(rect, theme.GROUND, size * 0.4)
        self.cover(rect)
        self.text(text, rect, style, colour, "centre")
