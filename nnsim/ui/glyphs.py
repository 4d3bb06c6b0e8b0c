"""Finds a typeface for each character, since people's words hold ones that ours lacks."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import groupby
from typing import ClassVar, Protocol

import pygame

from nnsim.ui.theme import Colour

# Among the system's typefaces, those with these in their names are tried first.
PREFERRED = ("sanscjkjp", "sans", "segoeui", "gothic", "yahei", "hiragino", "arial")
LENT = ""  # in place of a file's name


class Face(Protocol):
    """What is used of a pygame.Font."""

    def size(self, text: str, /) -> tuple[int, int]: ...

    def get_height(self) -> int: ...

    def get_ascent(self) -> int: ...

    def render(self, text: str, antialias: bool, colour: Colour, /) -> pygame.Surface: ...


class Lender:
    """A platform that hides its typefaces' files can draw with them instead, given a size."""

    face: ClassVar[Callable[[int], Face] | None] = None


@cache
def _system_files() -> list[str]:
    def rank(name: str) -> int:
        return next((i for i, part in enumerate(PREFERRED) if part in name), len(PREFERRED))

    names = sorted(pygame.font.get_fonts(), key=lambda name: (rank(name), len(name), name))
    return list(dict.fromkeys(filter(None, map(pygame.font.match_font, names))))


@lru_cache(maxsize=16)
def _face(file: str) -> "pygame.freetype.Font | None":
    import pygame.freetype

    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(file, 16)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None


def _has(file: str, character: str) -> bool:
    face = _face(file)
    return face is not None and face.get_metrics(character)[0] is not None


@lru_cache(maxsize=4000)
def _piece(character: str, own_file: str) -> tuple[str, str]:
    """With no typeface that has it, a character shows as its number, which tells it from others."""
    if _has(own_file, character):
        return own_file, character
    if unicodedata.category(character) == "Cf" or "VARIATION" in unicodedata.name(character, ""):
        return own_file, ""
    if Lender.face:
        return LENT, character
    file = next((file for file in _system_files() if _has(file, character)), None)
    return (file, character) if file else (own_file, f"‹{ord(character):X}›")


def runs(text: str, own_file: str) -> list[tuple[str, str]]:
    """The text in stretches, each with the file of its typeface."""
    if text.isascii():
        return [(own_file, text)]
    pieces = [_piece(character, own_file) for character in unicodedata.normalize("NFC", text)]
    groups = groupby(pieces, key=lambda piece: piece[0])
    return [(file, "".join(shown for _, shown in group)) for file, group in groups]
