"""Who is playing, and their progress."""

from collections.abc import Callable
from functools import partial
from math import ceil

from nnsim.files.disk import FileProblem, load_stored
from nnsim.files.levels.progress import Progress
from nnsim.scenes.base import Shell
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, Message, Prompt, dialog_frame
from nnsim.ui.effects import Close, Effect
from nnsim.ui.layout import cells, cut_bottom, cut_left
from nnsim.ui.widgets import Pages, button

GUEST = "Guest"


def open_progress(shell: Shell) -> Effect:
    """Returns a warning if the saved stars cannot be used."""
    if "progress" in shell.memory:
        return None
    shell.memory["progress"] = Progress()
    if not shell.home:
        return None
    stored = load_stored(shell.home.state / "progress.sqlite", Progress)
    try:
        shell.memory["progress"] = stored.value or Progress(stored.path)
    except FileProblem as problem:
        return Message("Stars cannot be saved", str(problem))
    return Message("The saved stars did not open", stored.warning) if stored.warning else None


def progress_of(shell: Shell) -> Progress:
    progress: Progress = shell.memory["progress"]
    return progress


def player_of(shell: Shell) -> str:
    return shell.preferences.player or GUEST


def ask_name(choose: Callable[[str], Effect]) -> Prompt:
    return Prompt(
        "Who is playing? Type your name", lambda name: partial(choose, name or GUEST), longest=30
    )


class PlayerList(Dialog):
    def __init__(self, names: list[str], choose: Callable[[str], Effect]) -> None:
        self._names, self._choose, self._pages = names, choose, Pages()

    def draw(self, ui: Ui) -> None:
        down = min(ceil(len(self._names) / 3), 6)
        inside = dialog_frame(ui, "Who is playing?", 760, 150 + 60 * down)
        footer = cut_bottom(inside, theme.TARGET + 4)
        button(
            ui,
            cut_left(footer, 200),
            "New player",
            Close(ask_name(self._choose)),
            icon="plus",
            primary=True,
        )
        shown = self._pages.draw(ui, footer, self._names, 18)
        for cell, name in zip(cells(inside, 3, down), shown, strict=False):
            button(
                ui, cell, name, Close(partial(self._choose, name)), name=f"player {name}", size=18
            )
