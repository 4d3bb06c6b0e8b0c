"""What every scene is, and what the app lends it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pygame import FRect

from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _
from nnsim.storage.preferences import Preferences
from nnsim.storage.storage import Storage
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.effects import Effect, Leave
from nnsim.ui.frame import Frame
from nnsim.ui.labels import OneLine
from nnsim.ui.layout import AtLeast, Column, Grow, Node, Pad, Picture, Rest, Row, Share, Wide
from nnsim.ui.panel import panel
from nnsim.ui.platform import Platform, Wish
from nnsim.ui.styles import TITLE, Display
from nnsim.ui.theme import GAP, TARGET
from nnsim.ui.widgets import Button

T = TypeVar("T")


@dataclass
class Services:
    frame: Frame
    storage: Storage
    platform: Platform
    new_seed: Callable[[], int]
    memory: dict[type, Any] = field(default_factory=dict)  # outlives scenes, but is never saved

    @property
    def preferences(self) -> Preferences:
        return self.storage.preferences

    def kept(self, kind: type[T], make: Callable[[], T]) -> T:
        """The one of its kind in memory, made on first use."""
        if kind not in self.memory:
            self.memory[kind] = make()
        found: T = self.memory[kind]
        return found


class Scene:
    name = ""  # in the names of pictures, and in the kiosk's counts
    wish = Wish()

    def __init__(self, services: Services) -> None:
        self.services = services

    @property
    def is_awaited(self) -> bool:
        """Whether people wait for its `work` to end, more than they watch it."""
        return False

    def enter(self) -> Effect:
        """Called whenever the scene comes to the front."""
        return None

    def save(self) -> None:
        """Hands whatever is earned or made to the storage. The scene may go on afterwards."""

    def leave(self) -> None:
        """Called whenever it stops being in front."""
        self.save()

    def tick(self) -> Effect:
        """Lets a sixtieth of a second pass."""
        return None

    def work(self, has_time: Callable[[], bool]) -> None:
        """Called once a frame, for training that should use the spare time."""

    def update(self, frame: Frame) -> None:
        """Called before each layout: the place for hovering, easing and sounds."""

    def layout(self, screen: Screen) -> Node:
        """Says what is on the screen. It changes nothing, and nor does drawing what it returns."""
        raise NotImplementedError

    @property
    def address(self) -> str | None:
        """What leads here, after the # of a link. With None, the address stays as it is."""
        return None

    @property
    def spoken_readouts(self) -> Text:
        """Its changing numbers in a sentence, for a screen reader."""
        return NO_TEXT

    @property
    def accepts_files(self) -> bool:
        return True

    def take(self, path: Path) -> Effect:
        """Has the first say on a file that is opened. With None, it leads where it usually does."""
        return None

    @property
    def is_moving(self) -> bool:
        """Whether it changes by itself. A still scene is only redrawn after input."""
        return False

    @property
    def is_steered(self) -> bool:
        """Whether the arrows, Tab, Enter and sticks are its own, and not for moving about."""
        return False

    @property
    def is_worth_watching(self) -> bool:
        """Whether someone may well be here without touching anything."""
        return False

    def on_intent(self, intent: Intent) -> Effect:
        return Leave() if intent is Intent.BACK else None

    def on_focus_lost(self) -> Effect:
        return None

    def apply(self, command: Command) -> Effect:
        return None


def globe() -> Node:
    return Button("comfort", NO_TEXT, Intent.COMFORT, icon="globe", hint=_("Language and display"))


@panel
def _heading(title: Text, back: Effect, has_globe: bool) -> Node:
    button = Button("back", NO_TEXT, back, icon="left", hint=_("Back (Esc)"))
    return Row(button, globe() if has_globe else None, OneLine(title, TITLE), gap=12)


def page(title: Text, bar: Node, body: Node, back: Effect = Intent.BACK) -> Node:
    """A Back button, a title and `bar`, in a row above `body`."""
    top = AtLeast(Row(_heading(title, back, Display.offers_globe), Grow(bar), gap=16), 0, TARGET)
    return Pad(Column(top, Rest(body), gap=6), GAP, 6)


def square_beside(square: Node, other: Node, upright: bool, least: float, gap: float = GAP) -> Node:
    """The largest square that leaves `other` so much width; or, upright, so much height."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        if upright:
            side = min(rect.w, rect.h - least)
            Column(AtLeast(square, 0, side), Rest(other), gap=gap).draw(canvas, rect)
        else:
            Row(Wide(square, min(rect.h, rect.w - least)), Share(other), gap=gap).draw(canvas, rect)

    return Picture(draw)
