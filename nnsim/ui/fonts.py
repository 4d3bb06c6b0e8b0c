"""The typeface, measured and rendered through bounded caches."""

from functools import lru_cache

import font_source_sans_pro
import pygame
from pygame import Font, Surface

from nnsim.ui.theme import Colour

FILES = {
    False: font_source_sans_pro.font_files_ttf["SourceSansPro"],
    True: font_source_sans_pro.font_files_ttf["SourceSansProSemibold"],
}
LONGEST_LINE = 300  # characters; more could never fit on a screen


@lru_cache(maxsize=64)
def font(pixels: int, bold: bool) -> Font:
    return pygame.Font(FILES[bold], max(pixels, 1))


def printable(text: str) -> str:
    text = text[:LONGEST_LINE]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(maxsize=4000)
def width(text: str, pixels: int, bold: bool) -> int:
    return font(pixels, bold).size(printable(text))[0]


@lru_cache(maxsize=220)
def render(text: str, pixels: int, bold: bool, colour: Colour) -> Surface:
    return font(pixels, bold).render(printable(text), True, colour)


@lru_cache(maxsize=1000)
def fit(text: str, pixels: int, bold: bool, room: int, shrink: float = 0.8) -> tuple[str, int]:
    """Shrinks a line a little if that makes it fit, and otherwise cuts it short."""
    smallest = round(pixels * shrink)
    while width(text, pixels, bold) > room and pixels > smallest:
        pixels -= 1
    if width(text, pixels, bold) > room:
        text = text[:LONGEST_LINE]
        while text and font(pixels, bold).size(printable(text) + "…")[0] > room:
            text = text[:-1]
        text += "…"
    return text, pixels


@lru_cache(maxsize=300)
def wrap(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split(" "):
            longer = f"{line} {word}" if line else word
            if line and width(longer, pixels, bold) > room:
                lines.append(line)
                longer = word
            line = longer
            while len(line) > 1 and width(line, pixels, bold) > room:  # such as a long path
                fits = max(1, len(fit(line, pixels, bold, room, shrink=1)[0]) - 1)
                lines.append(line[:fits])
                line = line[fits:]
        lines.append(line)
    return tuple(lines)
