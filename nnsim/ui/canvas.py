"""Draws in layout units, at the window's own resolution."""

import io
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from nnsim.core.arrays import Array
from nnsim.ui import fonts, sprites, theme
from nnsim.ui.layout import Spot
from nnsim.ui.strokes import stroke
from nnsim.ui.theme import Colour

Align = Literal["left", "centre", "right"]
SHARES = {"left": 0.0, "centre": 0.5, "right": 1.0}
LINE_HEIGHT = 1.28


def png(surface: Surface) -> bytes:
    buffer = io.BytesIO()
    pygame.image.save(surface, buffer, "png")
    return buffer.getvalue()


class Written(NamedTuple):
    """A line of text on the screen, where it is, and whether some of it did not fit."""

    text: str
    rect: FRect
    cut_short: bool


class Canvas:
    def __init__(self, surface: Surface) -> None:
        self.begin(surface)

    def begin(self, surface: Surface) -> None:
        """Starts a frame. The layout is at least 1280×720 units, or 800×1280 upright."""
        self.surface = surface
        width, height = surface.size
        self.upright = height > width
        least = (800, 1280) if self.upright else (1280, 720)
        self.scale = min(width / least[0], height / least[1])
        self.written: list[Written] = []
        surface.fill(theme.GROUND)

    @property
    def screen(self) -> FRect:
        return FRect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def px(self, length: float) -> int:
        return max(1, round(length * self.scale))

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.x * self.scale), round(rect.y * self.scale)
        right, bottom = round(rect.right * self.scale), round(rect.bottom * self.scale)
        return Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    def stamp(self, sprite: Surface, centre: Spot, flags: int = 0) -> None:
        left = round(centre[0] * self.scale - sprite.width / 2)
        top = round(centre[1] * self.scale - sprite.height / 2)
        self.surface.blit(sprite, (left, top), None, flags)

    def rect(self, rect: FRect, colour: Colour, radius: float = 0, thickness: float = 0) -> None:
        """A rounded rectangle, or only its outline if it has a thickness."""
        x, y, w, h = self.pixels(rect)
        r = min(round(radius * self.scale), w // 2, h // 2)
        t = self.px(thickness) if thickness else 0
        if t:
            strips = [(x + r, y, w - 2 * r, t), (x + r, y + h - t, w - 2 * r, t),
                      (x, y + r, t, h - 2 * r), (x + w - t, y + r, t, h - 2 * r)]  # fmt: skip
        else:
            strips = [
                (x + r, y, w - 2 * r, r),
                (x, y + r, w, h - 2 * r),
                (x + r, y + h - r, w - 2 * r, r),
            ]
        for strip in strips:
            self.surface.fill(colour, strip)
        if r:
            disc = sprites.disc(2 * r, colour, t)
            for across, down in ((0, 0), (1, 0), (0, 1), (1, 1)):
                corner = (x + across * (w - r), y + down * (h - r))
                self.surface.blit(disc, corner, (across * r, down * r, r, r))

    def panel(self, rect: FRect, border: Colour = theme.BORDER, fill: Colour = theme.PANEL) -> None:
        self.rect(rect, fill, theme.RADIUS)
        self.rect(rect, border, theme.RADIUS, 1)

    def darken(self, rect: FRect, brightness: float = 0.3) -> None:
        level = round(255 * brightness)
        self.surface.fill((level, level, level), self.pixels(rect), pygame.BLEND_RGB_MULT)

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
        corners = np.asarray(spots) * self.scale
        if len(corners) > 2 and thickness:
            segments = np.stack([corners[:-1], corners[1:]], axis=1)
            stroke(self.surface, segments, colour, thickness * self.scale)
        elif len(corners) > 2:
            pygame.draw.aalines(self.surface, colour, False, corners.tolist())
        elif len(corners) == 2:
            start, end = corners.tolist()
            pygame.draw.aaline(self.surface, colour, start, end, self.px(thickness))

    def text_width(self, text: str, size: float = theme.BODY, bold: bool = False) -> float:
        return (fonts.width(text, self.px(size), bold) + 1) / self.scale

    def text(
        self,
        text: str,
        rect: FRect,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        bold: bool = False,
    ) -> FRect:
        """One line, in the middle of `rect`'s height. Returns where it went."""
        shown, pixels = fonts.fit(text, self.px(size), bold, round(rect.w * self.scale))
        image = fonts.render(shown, pixels, bold, colour)
        width, height = image.width / self.scale, pixels / self.scale
        place = FRect(
            rect.x + (rect.w - width) * SHARES[align], rect.centery - height / 2, width, height
        )
        self.stamp(image, place.center)
        if text:
            self.written.append(Written(shown, place, shown != text))
        return place

    def label(
        self, text: str, centre: Spot, size: float, colour: Colour, bold: bool = False
    ) -> FRect:
        """One line, centred on a spot."""
        rect = FRect(centre[0] - 2000, centre[1], 4000, 0)
        return self.text(text, rect, size, colour, "centre", bold)

    def chip(self, text: str, centre: Spot, size: float, colour: Colour, within: FRect) -> None:
        """A label on a dark ground of its own, for use over a picture."""
        rect = FRect(
            0, 0, min(self.text_width(text, size, True) + size * 0.7, within.w), size * 1.4
        )
        rect.center = centre[0], centre[1]
        rect.clamp_ip(within)
        self.rect(rect, theme.GROUND, size * 0.4)
        self.cover(rect)
        self.text(text, rect, size, colour, "centre", bold=True)

    def cover(self, rect: FRect) -> None:
        """Notes that whatever was written under `rect` is hidden now."""
        self.written = [line for line in self.written if not line.rect.colliderect(rect)]

    def paragraph_height(self, text: str, width: float, size: float = theme.BODY) -> float:
        lines = fonts.wrap(text, self.px(size), False, round(width * self.scale))
        return len(lines) * size * LINE_HEIGHT

    def paragraph(
        self,
        text: str,
        rect: FRect,
        size: float = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        middle: bool = False,
    ) -> None:
        """Wrapped text, which shrinks a little if it must, and is cut short after that."""
        smallest = size * 0.75
        while self.paragraph_height(text, rect.w, size) > rect.h + 2 and size > smallest:
            size -= 1
        lines = list(fonts.wrap(text, self.px(size), False, round(rect.w * self.scale)))
        pitch = size * LINE_HEIGHT
        room = max(1, int((rect.h + 2) / pitch))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        top = rect.centery - len(lines) * pitch / 2 if middle else rect.y
        for index, line in enumerate(lines):
            self.text(line, FRect(rect.x, top + index * pitch, rect.w, pitch), size, colour, align)
