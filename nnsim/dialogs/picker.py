"""A file picker that can only open."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from nnsim.files.folders import Entry, is_folder, list_folder, typed_path
from nnsim.files.problems import FileProblem
from nnsim.input.actions import Intent
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, dialog_frame
from nnsim.ui.effects import Close, Effect
from nnsim.ui.layout import cells, columns, cut_bottom, cut_left, cut_top
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Pages, button

ACROSS, DOWN = 2, 7


class Picker(Dialog):
    def __init__(self, places: Mapping[str, Path], open_path: Callable[[Path], Effect]) -> None:
        self._places, self._open_path = places, open_path
        for folder in list(places.values())[:2]:
            self._visit(folder)
            if self._entries:
                break

    def _visit(self, folder: Path) -> None:
        self._folder, self._pages = folder, Pages()
        self._entries: list[Entry] = []
        self._note = "There are no tables, saved runs or levels here."
        try:
            self._entries = list_folder(folder)
        except FileProblem as problem:
            self._note = str(problem)

    def _open(self, path: Path) -> Effect:
        return Close(partial(self._open_path, path))

    def _go_to(self, text: str) -> Effect:
        path = typed_path(text)
        return partial(self._visit, path) if is_folder(path) else self._open(path)

    def on_intent(self, intent: Intent) -> Effect:
        return self._pages.on_intent(intent) or super().on_intent(intent)

    def draw(self, ui: Ui) -> None:
        inside = dialog_frame(ui, "Open a table, a saved run or a level", 900, 660)
        *tabs, typed = columns(cut_top(inside, theme.TARGET), len(self._places) + 1)
        for cell, (label, place) in zip(tabs, self._places.items(), strict=True):
            button(ui, cell, label, partial(self._visit, place), chosen=place == self._folder)
        button(
            ui,
            typed,
            "Type a path",
            Prompt("Go to a folder, drive or file", self._go_to, longest=250),
        )
        bar = cut_top(inside, theme.TARGET)
        button(ui, cut_left(bar, 80), "Up", partial(self._visit, self._folder.parent), icon="up")
        where = str(self._folder)
        ui.text(where if len(where) < 70 else "…" + where[-68:], bar, colour=theme.DIM)

        footer = cut_bottom(inside, theme.TARGET)
        if any(entry.path.suffix.lower() == ".toml" for entry in self._entries):
            button(
                ui, cut_left(footer, 240), "Play this folder as a pack", self._open(self._folder)
            )
        shown = self._pages.draw(ui, footer, self._entries, ACROSS * DOWN)
        if not shown:
            ui.paragraph(self._note, inside, colour=theme.DIM, align="centre", middle=True)
        for cell, entry in zip(cells(inside, ACROSS, DOWN, 6), shown, strict=False):
            effect = partial(self._visit, entry.path) if entry.is_folder else self._open(entry.path)
            icon = "folder" if entry.is_folder else "file"
            button(
                ui,
                cell,
                entry.path.name,
                effect,
                icon=icon,
                name=f"entry {entry.path.name}",
                tint=theme.DIM,
            )
