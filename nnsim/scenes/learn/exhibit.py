"""An exhibit is the thing to touch on a lesson's page."""

from collections.abc import Callable, Mapping
from typing import Any

from pygame import FRect

from nnsim.scenes.base import Shell
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.formula import TERM_COLOURS
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import slider

TEXT_SIZE = 20


class Exhibit:
    """Pages that follow one another with the same setup share one exhibit, and so its state."""

    def __init__(self, shell: Shell, setup: Mapping[str, Any]) -> None:
        self.shell, self.setup = shell, setup
        self.show = ""  # set by the page
        self.lit = ""  # the term of a formula that is being pointed at
        self.active_row: int | None = None  # of the page's table

    @property
    def is_moving(self) -> bool:
        return False

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""

    def draw(self, ui: Ui, rect: FRect) -> None:
        raise NotImplementedError

    def values(self) -> dict[str, str]:
        """The live numbers for the page's formulas."""
        return {}

    def colours(self) -> Mapping[str, Colour]:
        """Of the formulas' terms."""
        return TERM_COLOURS


def plain(value: float) -> str:
    """A number with no needless zeros."""
    return f"{round(value, 4):zg}".replace("-", "−")


def dial(
    ui: Ui,
    rect: FRect,
    label: str,
    value: float,
    limits: tuple[float, float],
    turn: Callable[[float], object],
    step: float = 0.1,
    colour: Colour = theme.POSITIVE,
) -> None:
    """A large slider in even steps."""

    def choose(new: float) -> Effect:
        def apply() -> None:
            turn(new)

        return apply

    low, high = limits
    stops = [round(low + i * step, 6) for i in range(round((high - low) / step) + 1)]
    slider(ui, rect, label, plain(value), stops, value, choose, colour=colour, size=TEXT_SIZE)


def draggable_input(ui: Ui, name: str, plane: Plane, xy: list[float]) -> None:
    """A yellow dot on the plane. Dragging changes `xy` in place."""

    def move(drag: Drag) -> None:
        xy[:] = (round(part, 1) for part in plane.to_plane(drag.spot))

    ui.add(Control(name, plane.rect, drag=move))
    spot = plane.spot(*xy)
    ui.glow(spot, 30, theme.ACCENT, 0.5)
    ui.circle(spot, 13, theme.GROUND)
    ui.circle(spot, 10, theme.ACCENT)
