"""The mouse and fingers into pointers."""

from collections.abc import Iterator
from typing import Literal

import pygame

from nnsim.input.actions import Action, Pointer, Scroll

Kinds = dict[int, Literal["down", "move", "up"]]
MOUSE: Kinds = {
    pygame.MOUSEBUTTONDOWN: "down",
    pygame.MOUSEMOTION: "move",
    pygame.MOUSEBUTTONUP: "up",
}
FINGER: Kinds = {pygame.FINGERDOWN: "down", pygame.FINGERMOTION: "move", pygame.FINGERUP: "up"}
FINGER_LOST = pygame.event.custom_type()  # taken away, as for a pinch, rather than lifted


def translate_pointer(event: pygame.Event, window_size: tuple[int, int]) -> Iterator[Action]:
    """`window_size` is in the mouse's units, which on a HiDPI screen are not pixels."""
    if event.type in FINGER:
        device = f"finger {event.finger_id}"
        yield Pointer(device, FINGER[event.type], (event.x, event.y))
        if event.type == pygame.FINGERUP:
            yield Pointer(device, "leave")
    elif event.type == FINGER_LOST:
        yield Pointer(f"finger {event.finger_id}", "leave")
    elif getattr(event, "touch", False):
        return  # the mouse's echo of a finger
    elif event.type in MOUSE:
        button = getattr(event, "button", pygame.BUTTON_LEFT)
        if button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            place = (event.pos[0] / window_size[0], event.pos[1] / window_size[1])
            yield Pointer("mouse", MOUSE[event.type], place, button == pygame.BUTTON_RIGHT)
    elif event.type == pygame.MOUSEWHEEL and event.y:
        yield Scroll(1 if event.y > 0 else -1)
    elif event.type == pygame.WINDOWLEAVE:
        yield Pointer("mouse", "leave")
