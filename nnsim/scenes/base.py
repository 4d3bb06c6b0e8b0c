"""What every scene is, and what the app lends it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pygame import FRect

from nnsim.files.home import Home
from nnsim.files.preferences import Preferences
from nnsim.game.commands import Command
from nnsim.input.actions import Intent
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Leave, Request
from nnsim.ui.layout import cut_left, cut_top, inset
from nnsim.ui.widgets import button


@dataclass
class Shell:
    ui: Ui
    preferences: Preferences
    home: Home | None  # None when nothing may be read from or written to the user's folder
    new_seed: Callable[[], int]
    scores_file: Path | None = None
    memory: dict[str, Any] = field(default_factory=dict)  # outlives scenes, but is never saved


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

    def leave(self) -> None:
        """Called whenever it stops being in front."""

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
