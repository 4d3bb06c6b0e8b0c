"""The one window."""

import ctypes
import os
from contextlib import suppress
from functools import cache

import pygame

from nnsim.ui import sprites, theme

SMALLEST = (640, 400)


class NoWindow(Exception):
    """Its message tells the user why, and what to do."""


def open_window(size: tuple[int, int], title: str = "NNSim") -> pygame.Window:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoWindow(f"Cannot open a window: {error}.") from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
        "SDL_VIDEODRIVER"
    ):
        raise NoWindow("There is no display to open a window on. `nnsim train` works without one.")
    if pygame.display.get_driver() == "x11":  # by way of a texture, all is copied every time
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.font.init()
    pygame.key.set_repeat(350, 45)
    pygame.display.set_allow_screensaver(True)
    if pygame.display.get_driver() != "dummy":
        desktop = pygame.display.get_desktop_sizes()[0]
        size = (min(size[0], desktop[0]), min(size[1], desktop[1]))
    size = (max(size[0], SMALLEST[0]), max(size[1], SMALLEST[1]))
    window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
    window.minimum_size = SMALLEST
    icon = sprites.disc(64, theme.PANEL).copy()
    icon.blit(sprites.icon("network", 44, theme.CLASSES[0]), (10, 10))
    window.set_icon(icon)
    return window


@cache
def _sdl() -> ctypes.CDLL | None:
    """pygame can only copy a whole window, but the SDL that it has loaded can copy parts."""
    with suppress(OSError, AttributeError):
        sdl = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.base.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        return sdl
    return None


def show(window: pygame.Window, areas: list[pygame.Rect]) -> None:
    """Copies these areas of the window's surface to the screen."""
    if not areas:
        return
    if sdl := _sdl():
        numbers = (ctypes.c_int * (4 * len(areas)))(*(part for area in areas for part in area))
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        if sdl.SDL_UpdateWindowSurfaceRects(handle, numbers, len(areas)) == 0:
            return
    window.flip()


def lock_down(window: pygame.Window) -> None:
    """Fullscreen, with the keyboard grabbed and no screensaver."""
    window.set_fullscreen(desktop=True)
    window.always_on_top = True
    window.grab_keyboard = True
    pygame.display.set_allow_screensaver(False)


def bring_back(window: pygame.Window) -> None:
    """From being minimised, hidden, or behind another program."""
    with suppress(pygame.error):
        window.show()
        window.restore()
        window.focus()
