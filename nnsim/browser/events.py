"""The page's events as pygame's, so that every device is read by the desktop's code."""

from collections.abc import Iterator
from typing import Any

import pygame
from pygame import Event

from nnsim.input.actions import Intent
from nnsim.input.keyboard import intent_of
from nnsim.input.pointer import FINGER_LOST

Values = dict[str, Any]

KEYS = {
    "Enter": pygame.K_RETURN,
    "Escape": pygame.K_ESCAPE,
    "Tab": pygame.K_TAB,
    "Backspace": pygame.K_BACKSPACE,
    "Delete": pygame.K_DELETE,
    "Home": pygame.K_HOME,
    "End": pygame.K_END,
    "PageUp": pygame.K_PAGEUP,
    "PageDown": pygame.K_PAGEDOWN,
    "ArrowLeft": pygame.K_LEFT,
    "ArrowRight": pygame.K_RIGHT,
    "ArrowUp": pygame.K_UP,
    "ArrowDown": pygame.K_DOWN,
    "F1": pygame.K_F1,
    "F2": pygame.K_F2,
}
PLACES = {"BRACKETLEFT": "LEFTBRACKET", "BRACKETRIGHT": "RIGHTBRACKET", "EQUAL": "EQUALS"}
# The buttons of the Gamepad API's standard mapping, by number.
BUTTONS = {
    0: pygame.CONTROLLER_BUTTON_A,
    1: pygame.CONTROLLER_BUTTON_B,
    2: pygame.CONTROLLER_BUTTON_X,
    3: pygame.CONTROLLER_BUTTON_Y,
    4: pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    5: pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    8: pygame.CONTROLLER_BUTTON_BACK,
    9: pygame.CONTROLLER_BUTTON_START,
    12: pygame.CONTROLLER_BUTTON_DPAD_UP,
    13: pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    14: pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    15: pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}
FOR_TEXT = (Intent.COPY, Intent.CUT, Intent.SELECT_ALL)


def key_event(kind: int, values: Values) -> Event:
    name, place = values["key"], values["code"].removeprefix("Key").upper()
    letter = name if len(name) == 1 else ""
    modifiers = (
        pygame.KMOD_SHIFT * values["shift"]
        | pygame.KMOD_CTRL * values["ctrl"]
        | pygame.KMOD_ALT * values["alt"]
    )
    return Event(
        kind,
        key=ord(letter.lower()[0]) if letter else KEYS.get(name, 0),
        scancode=getattr(pygame, f"KSCAN_{PLACES.get(place, place)}", 0),
        mod=modifiers,
        unicode=letter,
    )


def is_for_the_game(values: Values, is_typing: bool) -> bool:
    """The browser acts on every other key: reload, zoom, tabs, and the typing of text itself."""
    event = key_event(pygame.KEYDOWN, values)
    intent = intent_of(event)
    if values["ctrl"] and not values["alt"]:
        if values["shift"]:
            return intent in (Intent.REDO, Intent.LEAVE_KIOSK)
        if intent in FOR_TEXT:
            return is_typing
        return intent not in (Intent.UNBOUND, Intent.QUIT, Intent.PASTE)
    return intent is not Intent.UNBOUND and not (is_typing and event.unicode)


def translate(kind: str, values: Values) -> Iterator[Event]:
    """Most come with pygame's own names for the kind and the values."""
    if kind in ("KEYDOWN", "KEYUP"):
        event = key_event(getattr(pygame, kind), values)
        if intent_of(event) is Intent.QUIT:  # closing is the browser's business
            event.key = event.scancode = 0
        yield event
    elif kind == "FINGERLOST":
        yield Event(FINGER_LOST, values)
    elif kind.startswith("CONTROLLERBUTTON"):
        yield Event(getattr(pygame, kind), values | {"button": BUTTONS.get(values["button"], -1)})
    else:
        yield Event(getattr(pygame, kind), values)
