"""Text, icons and other things that only show something."""

from dataclasses import dataclass, replace

from pygame import FRect

from nnsim.messages import Text, local, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Align, Canvas
from nnsim.ui.fonts import evened
from nnsim.ui.geometry import box
from nnsim.ui.layout import Column, Middle, Node, Picture, Widths
from nnsim.ui.styles import BODY, SECTION, Style
from nnsim.ui.theme import Colour

LONGEST_WORD = 9  # times the text's size; one that is longer, such as a path, may be broken


@dataclass
class Label(Node):
    """It wraps, and sits in the middle of its height."""

    text: Text
    style: Style = BODY
    colour: Colour = theme.TEXT
    align: Align = "left"

    def widths(self, canvas: Canvas) -> Widths:
        word, line = canvas.widest(self.text, self.style)
        return min(word, LONGEST_WORD * self.style.size), line

    def height(self, canvas: Canvas, width: float) -> float:
        return len(canvas.wrap(self.text, self.style, width)) * self.style.pitch if self.text else 0

    def lines(self, canvas: Canvas, width: float) -> list["Label"]:
        wrapped = canvas.wrap(self.text, self.style, width)
        return [replace(self, text=verbatim(line or " ")) for line in wrapped]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        lines, pitch = list(canvas.wrap(self.text, self.style, rect.w)), self.style.pitch
        room = max(1, int((rect.h + 3) / pitch))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) >= room else []
        if self.align == "centre" and len(lines) == 2 and " ".join(lines) == str(self.text):
            first, second = lines
            lines = [*evened(first, second, canvas.px(self.style.size), self.style.bold)]
        top = rect.centery - len(lines) * pitch / 2
        for index, line in enumerate(lines):
            place = FRect(rect.x, top + index * pitch, rect.w, pitch)
            canvas.text(verbatim(line), place, self.style, self.colour, self.align)


@dataclass
class OneLine(Label):
    """For a number, or someone's own words. It is as wide as `like`, so that nothing jitters."""

    like: tuple[Text, ...] = ()

    def widths(self, canvas: Canvas) -> Widths:
        width = max(canvas.text_width(text, self.style) for text in self.like or (self.text,))
        return width if self.like else min(width, LONGEST_WORD * self.style.size), width

    def height(self, canvas: Canvas, width: float) -> float:
        return self.style.pitch

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        canvas.text(self.text, rect, self.style, self.colour, self.align)


def number(
    text: str,
    style: Style = BODY,
    colour: Colour = theme.TEXT,
    like: str = "",
    align: Align = "right",
) -> Node:
    return OneLine(verbatim(text), style, colour, align, (verbatim(local(like)), verbatim(text)))


def icon(name: str, size: float, colour: Colour, glow: float = 0) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        if glow:
            canvas.glow(rect.center, size * 1.15, colour, glow)
        canvas.icon(name, rect.center, size, colour)

    return Picture(draw, size * (1.36 if glow else 1), size)


def marker(label: int, size: float = 20) -> Node:
    return Picture(lambda canvas, rect: canvas.marker(label, rect.center, size), size, size)


def swatch(colour: Colour, width: float = 14, height: float = 3) -> Node:
    """A short line, for a key."""
    return Picture(
        lambda canvas, rect: canvas.rect(box(rect.center, width, height), colour, 1), width
    )


def meter(share: float, colour: Colour, thickness: float = 8, eased_as: str = "") -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        track, shown = box(rect.center, rect.w, thickness), min(share, 1)
        shown = canvas.eased(eased_as, shown) if eased_as else shown
        canvas.rect(track, theme.RAISED, thickness / 2)
        if shown > 0:
            track.w = max(track.w * shown, thickness)
            canvas.rect(track, colour, thickness / 2)

    return Picture(draw, 3 * thickness, thickness)


def stars(size: float, earned: int, total: int = 3, earlier: int = 0) -> Node:
    """Stars from an earlier version of the level are hollow."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        for index in range(total):
            x, y = rect.centerx + (index - (total - 1) / 2) * size * 1.1, rect.centery
            colour = theme.ACCENT if index < max(earned, earlier) else theme.BORDER
            canvas.icon("star", (x, y), size, colour)
            if earned <= index < earlier:
                canvas.icon("star", (x, y + size * 0.015), size * 0.62, theme.PANEL)

    return Picture(draw, total * size * 1.1, size)


def readout_height() -> float:
    return BODY.pitch + SECTION.pitch - 3


def readout(
    name: Text, value: Text, colour: Colour, like: tuple[Text, ...], style: Style = SECTION
) -> Node:
    """A small name above a large number."""
    small = style.scaled(0.6)
    return Middle(
        Column(
            OneLine(name, small, theme.DIM, like=(name,)),
            OneLine(value, style, colour, like=like),
            gap=-3,
        )
    )
