"""Keys into intents."""

import sys
from collections.abc import Iterator

import pygame

from nnsim.input.actions import DIRECTIONS, Action, Intent, Press, Typed
from nnsim.input.bindings import KEYS

NAMED_KEYS = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_F1: "F1",
    pygame.K_F2: "F2",
    pygame.K_F11: "F11",
    pygame.K_F12: "F12",
}
# A layout without Latin letters goes by where each key sits on a US keyboard.
PLACED_KEYS = {pygame.KSCAN_A + i: chr(ord("A") + i) for i in range(26)} | {
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}
SIGNS = set("[]-=+,.")  # each layout has these somewhere else, often behind Shift or AltGr
CTRL = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)
REPEATING = {
    *DIRECTIONS,
    Intent.DELETE,
    Intent.DELETE_AHEAD,
    Intent.NEXT_FOCUS,
    Intent.PREVIOUS_FOCUS,
    Intent.STEP_BACK,
    Intent.STEP_FORWARD,
    Intent.UNDO,
    Intent.REDO,
}


def intent_of(event: pygame.Event) -> Intent:
    modifiers, typed = getattr(event, "mod", 0), getattr(event, "unicode", "")
    # Windows sends AltGr as Ctrl and Alt together.
    if typed in SIGNS and (modifiers & pygame.KMOD_ALT or not modifiers & CTRL):
        return KEYS[typed]
    if event.key in NAMED_KEYS:
        name = NAMED_KEYS[event.key]
    elif 32 < event.key < 127:
        name = chr(event.key).upper()
    else:
        name = PLACED_KEYS.get(getattr(event, "scancode", 0), "")
    if modifiers & pygame.KMOD_ALT:
        return Intent.UNBOUND
    ctrl = "Ctrl+" if modifiers & CTRL else ""
    shift = "Shift+" if modifiers & pygame.KMOD_SHIFT else ""
    return KEYS.get(ctrl + shift + name) or KEYS.get(ctrl + name, Intent.UNBOUND)


class Keyboard:
    def __init__(self) -> None:
        # A key comes up with the intent that it went down with, whatever Shift did meanwhile.
        self._held: dict[int, Intent] = {}
        self._latest: tuple[int, str] = (0, "")  # the key that went down last, and its letter

    def translate(self, event: pygame.Event) -> Iterator[Action]:
        if event.type == pygame.KEYDOWN:
            intent = intent_of(event)
            repeat = self._held.get(event.key) is intent
            if not repeat:
                yield from self._release(event.key)
            self._held[event.key] = intent
            letter = chr(event.key) if 0 < event.key < 0x10000 else ""
            self._latest = (event.key, getattr(event, "unicode", "") or letter)
            if not repeat or intent in REPEATING:
                shift = bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)
                yield Press(intent, repeat=repeat, key=event.key, shift=shift)
        elif event.type == pygame.KEYUP:
            yield from self._release(event.key)
        elif event.type == pygame.TEXTINPUT:
            key, letter = self._latest
            is_from_key = key in self._held and letter.casefold() == event.text.casefold()
            yield Typed(event.text, key if is_from_key else None)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()

    def _release(self, key: int) -> Iterator[Action]:
        if key in self._held:
            yield Press(self._held.pop(key), down=False, key=key)
