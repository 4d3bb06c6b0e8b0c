"""Opens each gamepad as it is plugged in, since SDL reports nothing of one that is not open."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller, sdl2

ADDED = (pygame.CONTROLLERDEVICEADDED, pygame.JOYDEVICEADDED)
REMOVED = (pygame.CONTROLLERDEVICEREMOVED, pygame.JOYDEVICEREMOVED)
PLAIN_EVENTS = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYAXISMOTION, pygame.JOYHATMOTION)


class Sockets:
    def __init__(self) -> None:
        pygame.joystick.init()
        controller.init()
        self._open: list[controller.Controller] = []  # a pad with no reference closes itself
        self._plain: dict[int, pygame.joystick.JoystickType] = {}
        self._mapped: set[int] = set()

    def notice(self, event: pygame.Event) -> None:
        if event.type in ADDED:
            with suppress(pygame.error, sdl2.error):  # it may be gone again already
                self._plug_in(event.device_index, event.type == pygame.CONTROLLERDEVICEADDED)
        elif event.type in REMOVED:
            self._open = [pad for pad in self._open if pad.attached()]
            self._plain.pop(event.instance_id, None)
            self._mapped.discard(event.instance_id)

    def is_echo(self, event: pygame.Event) -> bool:
        """A pad that SDL has a mapping for sends each event twice: as a plain joystick's too."""
        return event.type in PLAIN_EVENTS and event.instance_id in self._mapped

    def _plug_in(self, index: int, is_controller_event: bool) -> None:
        joystick = pygame.joystick.Joystick(index)
        if not controller.is_controller(index):
            self._plain[joystick.get_instance_id()] = joystick
            return
        self._mapped.add(joystick.get_instance_id())
        if is_controller_event:
            self._open.append(controller.Controller(index))
