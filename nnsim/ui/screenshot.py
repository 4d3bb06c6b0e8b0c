"""Screens as files."""

import io

import pygame
from pygame import Surface


def png(surface: Surface) -> bytes:
    buffer = io.BytesIO()
    pygame.image.save(surface, buffer, "png")
    return buffer.getvalue()
