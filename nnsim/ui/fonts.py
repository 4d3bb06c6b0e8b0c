"""The typeface, measured and rendered through bounded caches."""

from bisect import bisect_right
from functools import lru_cache

import font_source_sans_pro
import pygame
from pygame import Surface

from nnsim.ui.glyphs import LENT, Face, Lender, runs
from nnsim.ui.theme import Colour

FILES = {
    False: font_source_sans_pro.font_files_ttf["SourceSansPro"],
    True: font_source_sans_pro.font_files_ttf["SourceSansProSemibold"],
}
LONGEST_LINE = 300  # characters; more could never fit on a screen


@lru_cache(maxsize=64)
def font(file: str, pixels: int) -> Face:
    if file == LENT and Lender.face:
        return Lender.face(max(pixels, 1))
    return pygame.Font(file, max(pixels, 1))


def printable(text: str) -> str:
    text = text[:LONGEST_LINE]
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _pieces(text: str, pixels: int, bold: bool) -> list[tuple[Face, str]]:
    return [(font(file, pixels), run) for file, run in runs(printable(text), FILES[bold])]


@lru_cache(maxsize=4000)
def width(text: str, pixels: int, bold: bool) -> int:
    return sum(face.size(run)[0] for face, run in _pieces(text, pixels, bold))


@lru_cache(maxsize=1000)
def widest(text: str, pixels: int, bold: bool) -> tuple[int, int]:
    """The widths of its longest word, and of its longest line."""
    word = max((width(each, pixels, bold) for each in text.split()), default=0)
    return word, max(width(each, pixels, bold) for each in text.split("\n"))


@lru_cache(maxsize=400)
def render(text: str, pixels: int, bold: bool, colour: Colour) -> Surface:
    own = font(FILES[bold], pixels)
    pieces = [(face, run) for face, run in _pieces(text, pixels, bold) if face.size(run)[0]]
    if len(pieces) == 1 and pieces[0][0] is own:
        return own.render(pieces[0][1], True, colour)
    image, x = Surface((width(text, pixels, bold), own.get_height()), pygame.SRCALPHA), 0
    for face, run in pieces:
        baseline = own.get_ascent() - face.get_ascent()
        image.blit(face.render(run, True, colour), (x, baseline), None, pygame.BLEND_RGBA_MAX)
        x += face.size(run)[0]
    return image


@lru_cache(maxsize=1000)
def cut_to(text: str, pixels: int, bold: bool, room: int) -> str:
    """Ends it with an ellipsis if it is too long."""
    if width(text, pixels, bold) > room:
        lengths = range(1, min(len(text), LONGEST_LINE))
        kept = bisect_right(lengths, room, key=lambda n: width(text[:n] + "…", pixels, bold))
        text = text[:kept] + "…"
    return text


@lru_cache(maxsize=1000)
def wrap(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    if "\n" not in text and width(text, pixels, bold) <= room and len(text) <= LONGEST_LINE:
        return (text,)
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
                fits = max(1, len(cut_to(line, pixels, bold, room)) - 1)
                lines.append(line[:fits])
                line = line[fits:]
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=100)
def evened(first: str, second: str, pixels: int, bold: bool) -> tuple[str, str]:
    """Two lines, with words moved down until they are as alike in length as can be."""
    words = first.split(" ")
    pairs = (
        (" ".join(words[:kept]), " ".join([*words[kept:], second]))
        for kept in range(len(words), 0, -1)
    )
    return min(pairs, key=lambda pair: max(width(line, pixels, bold) for line in pair))
