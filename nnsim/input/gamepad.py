"""Gamepads into intents and sticks. They can be plugged in and out at any time."""

from collections.abc import Iterator
from math import hypot

import pygame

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
# A joystick that SDL has no mapping for, such as an arcade encoder: its buttons, in order.
PLAIN_BUTTONS = ("A", "B", "X", "Y", "LB", "RB", "Back", "Start")
HAT = {"←": (0, -1), "→": (0, 1), "↓": (1, -1), "↑": (1, 1)}  # the axis, and the way along it


class Gamepads:
    def __init__(self) -> None:
        self._axes: dict[str, list[float]] = {}
        self._hats: dict[str, set[str]] = {}

    def translate(self, event: pygame.Event) -> Iterator[Action]:
        device = f"pad {getattr(event, 'instance_id', 0)}"
        if event.type in (pygame.CONTROLLERDEVICEREMOVED, pygame.JOYDEVICEREMOVED):
            for table in (self._axes, self._hats):
                table.pop(device, None)
            yield from (Press(intent, False, device) for intent in BUTTONS.values())
            yield Pointer(device, "leave")
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            is_down = event.type == pygame.CONTROLLERBUTTONDOWN
            yield _press(NAMES.get(event.button, ""), is_down, device)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in AXES:
            yield from self._steer(device, AXES.index(event.axis), event.value / 32768)
        else:
            yield from self._translate_plain(event, device)

    def _translate_plain(self, event: pygame.Event, device: str) -> Iterator[Action]:
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            name = PLAIN_BUTTONS[event.button] if event.button < len(PLAIN_BUTTONS) else ""
            yield _press(name, event.type == pygame.JOYBUTTONDOWN, device)
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            yield from self._steer(device, event.axis, event.value)
        elif event.type == pygame.JOYHATMOTION:
            now = {name for name, (axis, way) in HAT.items() if event.value[axis] == way}
            before, self._hats[device] = self._hats.get(device, set()), now
            yield from (_press(name, name in now, device) for name in sorted(now ^ before))

    def _steer(self, device: str, axis: int, value: float) -> Iterator[Action]:
        axes = self._axes.setdefault(device, [0.0, 0.0])
        was_pushed = hypot(*axes) > DEAD_ZONE
        axes[axis] = value
        if (push := hypot(*axes)) > DEAD_ZONE:
            scale = min(1, (push - DEAD_ZONE) / (1 - DEAD_ZONE)) / push
            yield Stick(device, axes[0] * scale, axes[1] * scale)
        elif was_pushed:
            yield Stick(device, 0, 0)


def _press(button: str, is_down: bool, device: str) -> Press:
    return Press(BUTTONS.get(button, Intent.UNBOUND), is_down, device)
