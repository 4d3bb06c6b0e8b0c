"""Letters that the game's typeface lacks, as in a pupil's name, drawn by the browser."""

from dataclasses import dataclass

import pygame

from nnsim.browser.page import Page
from nnsim.ui.theme import Colour


@dataclass(frozen=True)
class PageFace:
    page: Page
    pixels: int

    def size(self, text: str) -> tuple[int, int]:
        return self.page.text_width(text, self.pixels), self.get_height()

    def get_height(self) -> int:
        return round(1.3 * self.pixels)

    def get_ascent(self) -> int:
        return self.pixels

    def render(self, text: str, antialias: bool, colour: Colour) -> pygame.Surface:
        size = self.size(text)
        pixels = self.page.draw_text(text, self.pixels, *size, f"rgb{colour}")
        return pygame.image.frombytes(pixels.to_bytes(), size, "RGBA")
