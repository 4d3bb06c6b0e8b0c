"""All the devices together."""

from collections.abc import Iterator
from pathlib import Path

import pygame

from nnsim.input.actions import Action, Dropped, FocusLost, Intent, Press, Visibility
from nnsim.input.gamepad import Gamepads
from nnsim.input.keyboard import Keyboard
from nnsim.input.pointer import translate_pointer


class Devices:
    def __init__(self) -> None:
        self._keyboard, self._gamepads = Keyboard(), Gamepads()

    def translate(self, event: pygame.Event, window_size: tuple[int, int]) -> Iterator[Action]:
        yield from self._keyboard.translate(event)
        yield from translate_pointer(event, window_size)
        yield from self._gamepads.translate(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            yield Press(Intent.QUIT)
        elif event.type == pygame.DROPFILE:
            yield Dropped(Path(event.file))
        elif event.type == pygame.WINDOWFOCUSLOST:
            yield FocusLost()
        elif event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN):
            yield Visibility(False)
        elif event.type in (pygame.WINDOWRESTORED, pygame.WINDOWSHOWN, pygame.WINDOWFOCUSGAINED):
            yield Visibility(True)
