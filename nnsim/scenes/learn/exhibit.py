"""An exhibit is the thing to touch on a lesson's page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pygame import FRect

from nnsim.messages import Text, local
from nnsim.scenes.base import Services
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.formula import TERM_COLOURS
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, number
from nnsim.ui.layout import Node, Picture
from nnsim.ui.panel import panel
from nnsim.ui.styles import HEADING, STORY, Style
from nnsim.ui.theme import Colour
from nnsim.ui.widgets import Button, caption, choices, slider


class Exhibit:
    """Pages that follow one another with the same setup share one exhibit, and so its state."""

    def __init__(self, services: Services, setup: Mapping[str, Any]) -> None:
        self.services, self.setup = services, setup
        self.show = ""  # set by the page
        self.lit = ""  # the term of a formula that is being pointed at

    @property
    def active_row(self) -> int | None:
        """Of the page's table."""
        return None

    @property
    def is_moving(self) -> bool:
        return False

    def tick(self) -> None:
        """Lets a sixtieth of a second pass."""

    def update(self, frame: Frame) -> None:
        """As a scene's."""

    def layout(self) -> Node:
        raise NotImplementedError

    def values(self) -> Mapping[str, str | Text]:
        """The live numbers for the page's formulas."""
        return {}

    def colours(self) -> Mapping[str, Colour]:
        """Of the formulas' terms."""
        return TERM_COLOURS


def plain(value: float) -> str:
    """A number with no needless zeros."""
    return local(f"{round(value, 4):zg}").replace("-", "−")


@panel
def dial(
    id: str,
    label: Text,
    value: float,
    limits: tuple[float, float],
    turn: Callable[[float], None],
    step: float = 0.1,
    colour: Colour = theme.POSITIVE,
) -> Node:
    """A large slider in even steps."""
    low, high = limits
    stops = [round(low + i * step, 6) for i in range(round((high - low) / step) + 1)]
    shown = number(plain(value), HEADING)
    return slider(
        id, caption(label, STORY), shown, stops, value, lambda new: Call(turn, new), colour=colour
    )


@panel
def big_button(id: str, label: Text, effect: Effect, picture: str = "") -> Node:
    return Button(id, label, effect, icon=picture, style=HEADING)


def picker(labels: Mapping[str, Text], chosen: str, choose: Callable[[str], None]) -> Node:
    return choices(
        ((id, label, Call(choose, id), id == chosen) for id, label in labels.items()), HEADING
    )


@dataclass
class InputDot:
    """A yellow dot on the plane, which can be dragged."""

    x: float
    y: float

    def _move(self, drag: Drag) -> None:
        self.x, self.y = (round(part, 1) for part in Plane(drag.rect).to_plane(drag.spot))

    def layout(self, id: str) -> Node:
        def draw(canvas: Canvas, rect: FRect) -> None:
            canvas.add(Control(id, rect, drag=self._move))
            spot = Plane(rect).spot(self.x, self.y)
            canvas.glow(spot, 30, theme.ACCENT, 0.5)
            canvas.circle(spot, 13, theme.GROUND)
            canvas.circle(spot, 10, theme.ACCENT)

        return Picture(draw)


@panel
def centred(text: Text, style: Style, colour: Colour) -> Node:
    return Label(text, style, colour, "centre")
