"""What pressing something leads to: a command, a request to the app, or a function giving one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from nnsim.game.commands import Command
from nnsim.input.actions import Intent


class Request:
    """Something that only the app can do."""


@dataclass(frozen=True)
class Go(Request):
    """Opens a scene by name. With `replace`, Back will skip the scene that is open now."""

    scene: str
    argument: Any = None
    replace: bool = False


@dataclass(frozen=True)
class Leave(Request):
    """Goes back to the scene before."""


@dataclass(frozen=True)
class Close(Request):
    """Closes the top dialog, and carries on with `then`."""

    then: "Effect" = None


@dataclass(frozen=True)
class Toast(Request):
    text: str


# An intent acts as if its key had been pressed, and a list is done in order.
Effect: TypeAlias = "Command | Request | Intent | Callable[[], Effect] | list[Effect] | None"


def assign(target: object, name: str, value: object) -> Callable[[], None]:
    return lambda: setattr(target, name, value)
