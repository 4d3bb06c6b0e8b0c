"""Controls are listed afresh as each frame is drawn; the next actions are aimed at that list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pygame import FRect, Vector2

from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text
from nnsim.ui.effects import Effect

T = TypeVar("T")


@dataclass
class Grip:
    """What one pointer has taken hold of. It lasts until that pointer lets go."""

    held: object = None

    def of(self, kind: type[T]) -> T | None:
        return self.held if isinstance(self.held, kind) else None


@dataclass(frozen=True)
class Drag:
    """A held pointer: reported when it goes down, each time it moves, and when it comes up."""

    rect: FRect  # of the control
    grip: Grip
    spot: Vector2
    previous: Vector2
    start: Vector2
    began: bool
    ended: bool
    secondary: bool


@dataclass(frozen=True)
class Control:
    id: str
    rect: FRect
    press: Effect = None
    drag: Callable[[Drag], Effect] | None = None
    adjust: Callable[[int], Effect] | None = None  # by the left and right arrows, or the wheel
    hint: Text = NO_TEXT
    primary: bool = False  # Enter presses it when nothing has the focus
    focusable: bool = True
    shortcut: Intent | None = None  # presses it while it is there
    is_knob: bool = False  # where knobs overlap, a press takes the nearest
    name: Text = NO_TEXT  # for a screen reader, if not the words on it
    is_chosen: bool = False
    about: object = None  # what it stands for, for whoever asks what is being pointed at

    @property
    def is_picture(self) -> bool:
        """Enter puts a cursor on it, which the arrows then move."""
        return self.drag is not None and self.adjust is None and self.press is None


def neighbour(controls: list[Control], start: Control, direction: tuple[int, int]) -> Control:
    """The nearest control in a direction, or `start` if there is none."""
    dx, dy = direction

    def distance(control: Control) -> float:
        a, b = start.rect, control.rect
        gap_x, gap_y = max(a.x - b.right, b.x - a.right, 0), max(a.y - b.bottom, b.y - a.bottom, 0)
        along, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
        return along + 4 * aside + 0.05 * Vector2(a.center).distance_to(b.center) + 60 * (aside > 0)

    def is_ahead(control: Control) -> bool:
        offset = Vector2(control.rect.center) - start.rect.center
        reach = min(start.rect.size[bool(dy)], control.rect.size[bool(dy)]) / 2
        return offset.dot((dx, dy)) > reach

    return min(filter(is_ahead, controls), key=distance, default=start)
