"""Gamepads into intents and sticks. They can be plugged in and out at any time."""

from collections.abc import Iterator
from contextlib import suppress
from math import hypot

import pygame
from pygame._sdl2 import controller, sdl2

from nnsim.input.actions import Action, Intent, Pointer, Press, Stick
from nnsim.input.bindings import BUTTONS

DEAD_ZONE = 0.3  # worn sticks drift about this far by themselves
NAMES = {
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_BACK: "Back",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "←",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "→",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "↑",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "↓",
}
AXES = (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY)


class Gamepads:
    def __init__(self) -> None:
        controller.init()
        self._open: list[controller.Controller] = []  # a pad with no reference closes itself
        self._axes: dict[str, list[float]] = {}

    def translate(self, event: pygame.Event) -> Iterator[Action]:
        device = f"pad {getattr(event, 'instance_id', 0)}"
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error, sdl2.error):  # it may be gone again already
                self._open.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [pad for pad in self._open if pad.attached()]
            self._axes.pop(device, None)
            yield from (Press(intent, False, device) for intent in BUTTONS.values())
            yield Pointer(device, "leave")
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            intent = BUTTONS.get(NAMES.get(event.button, ""), Intent.UNBOUND)
            yield Press(intent, event.type == pygame.CONTROLLERBUTTONDOWN, device)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in AXES:
            axes = self._axes.setdefault(device, [0.0, 0.0])
            was_pushed = hypot(*axes) > DEAD_ZONE
            axes[AXES.index(event.axis)] = event.value / 32768
            if (push := hypot(*axes)) > DEAD_ZONE:
                scale = min(1, (push - DEAD_ZONE) / (1 - DEAD_ZONE)) / push
                yield Stick(device, axes[0] * scale, axes[1] * scale)
            elif was_pushed:
                yield Stick(device, 0, 0)
