"""What pressing something leads to: a command, a request, or a call of a named method."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, TypeAlias

from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.messages import Text

P = ParamSpec("P")


class Request:
    """Something that only the app can do."""


class Call(Request):
    """A method with its arguments, which mypy checks. What it returns is carried out in turn."""

    def __init__(self, method: Callable[P, "Effect"], *arguments: P.args, **named: P.kwargs):
        self._parts = (method, arguments, tuple(named.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Call) and self._parts == other._parts

    def __hash__(self) -> int:
        return hash(self._parts)

    def run(self) -> "Effect":
        method, arguments, named = self._parts
        call: Callable[..., Effect] = method
        return call(*arguments, **dict(named))


@dataclass(frozen=True)
class Leave(Request):
    """Goes back to the scene before."""


@dataclass(frozen=True)
class Close(Request):
    """Closes the top dialog, and carries on with `then`."""

    then: "Effect" = None


@dataclass(frozen=True)
class Toast(Request):
    text: Text


@dataclass(frozen=True)
class TurnPage(Request):
    id: str
    page: int


# An intent acts as if its key had been pressed, and a tuple is done in order.
Effect: TypeAlias = "Command | Request | Intent | tuple[Effect, ...] | None"
