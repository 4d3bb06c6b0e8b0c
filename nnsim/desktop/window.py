"""The one window."""

import ctypes
import os
from contextlib import suppress
from functools import cache

import pygame

from nnsim.files.assets import asset
from nnsim.messages import _

SMALLEST = (640, 400)
BORDERS = (16, 48)  # about what a system adds around a window, with its title bar


class NoWindow(Exception):
    """Its message tells the user why, and what to do."""


def open_window(size: tuple[int, int]) -> pygame.Window:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoWindow(_("Cannot open a window: {error}.", error=error)) from None
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get(
        "SDL_VIDEODRIVER"
    ):
        raise NoWindow(
            _("There is no display to open a window on. `nnsim train` works without one.")
        )
    if pygame.display.get_driver() == "x11":  # by way of a texture, all is copied every time
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.key.set_repeat(350, 45)
    pygame.display.set_allow_screensaver(True)
    place = pygame.Rect((0, 0), size)
    if pygame.display.get_driver() != "dummy":
        place = placed(size, _usable_area())
    window = pygame.Window(
        "NNSim",
        (max(place.w, SMALLEST[0]), max(place.h, SMALLEST[1])),
        place.topleft,
        resizable=True,
        allow_high_dpi=True,
    )
    window.minimum_size = SMALLEST
    window.set_icon(pygame.transform.smoothscale(pygame.image.load(asset("icon.png")), (64, 64)))
    return window


def placed(size: tuple[int, int], usable: pygame.Rect) -> pygame.Rect:
    """In the middle, and made smaller if its title bar or its bottom would be out of reach."""
    inner = usable.inflate(-BORDERS[0], -BORDERS[1])
    inner.bottom = usable.bottom - BORDERS[0] // 2
    place = pygame.Rect(0, 0, min(size[0], inner.w), min(size[1], inner.h))
    place.center = inner.center
    return place


@cache
def _sdl() -> ctypes.CDLL | None:
    """The SDL that pygame has loaded, for two calls that pygame does not pass on."""
    with suppress(OSError, AttributeError):
        sdl = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.base.__file__)
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        return sdl
    return None


def _usable_area() -> pygame.Rect:
    """The first screen, less its taskbar, dock or menu bar."""
    numbers = (ctypes.c_int * 4)()
    if (sdl := _sdl()) and sdl.SDL_GetDisplayUsableBounds(0, numbers) == 0:
        return pygame.Rect(*numbers)
    return pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])


def show(window: pygame.Window, areas: list[pygame.Rect]) -> None:
    if sdl := _sdl():
        numbers = (ctypes.c_int * (4 * len(areas)))(*(part for area in areas for part in area))
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        if sdl.SDL_UpdateWindowSurfaceRects(handle, numbers, len(areas)) == 0:
            return
    window.flip()
