"""What every scene is, and what the app lends it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pygame import FRect

from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.storage.preferences import Preferences
from nnsim.storage.storage import Storage
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Leave, Request
from nnsim.ui.layout import cut_left, cut_top, inset
from nnsim.ui.widgets import button

T = TypeVar("T")


@dataclass
class Shell:
    ui: Ui
    storage: Storage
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


@dataclass(frozen=True)
class Open(Request):
    """Opens a table, a saved run, a level or a pack."""

    path: Path


class Scene:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def enter(self, argument: Any) -> Effect:
        """Called whenever the scene comes to the front. On coming back, `argument` is None."""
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

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    @property
    def accepts_files(self) -> bool:
        return True

    @property
    def is_moving(self) -> bool:
        """Whether it changes by itself. A still scene is only redrawn after input."""
        return False

    @property
    def is_worth_watching(self) -> bool:
        """Whether someone may well be here without touching anything."""
        return False

    def on_intent(self, intent: Intent) -> Effect:
        return Leave() if intent is Intent.BACK else None

    def on_focus_lost(self) -> Effect:
        return None

    def allows(self, command: Command) -> bool:
        return True

    def apply(self, command: Command) -> Effect:
        return None


def page(
    ui: Ui, title: str, title_width: float = 0, back: Effect = Intent.BACK
) -> tuple[FRect, FRect]:
    """Draws a Back button and a title. Returns the rest of that bar, and the room below it."""
    room = inset(ui.screen, theme.GAP, 6)
    bar = cut_top(room, theme.TARGET, 6)
    button(
        ui,
        cut_left(bar, theme.TARGET, 12),
        "",
        back,
        icon="left",
        name="Back",
        hint="Back (Esc)",
    )
    ui.text(title, cut_left(bar, title_width or ui.text_width(title, 24, True), 16), 24, bold=True)
    return bar, room
