"""A file picker that can only open."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from nnsim.core.heads import MAX_CLASSES
from nnsim.files.folders import Entry, drives, is_folder, list_folder, typed_path
from nnsim.files.pictures import is_picture_name
from nnsim.files.problems import FileProblem
from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import Open
from nnsim.ui.dialogs import Dialog, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import AtLeast, Grow, Node, Row, flow
from nnsim.ui.paging import PagedGrid
from nnsim.ui.platform import Wish
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Button

PLACE_NAMES = {
    "nnsim": verbatim("NNSim"),
    "home": _("Home"),
    "downloads": _("Downloads"),
    "started-from": _("Started from"),
    "samples": _("Samples"),
}


class Picker(Dialog):
    def __init__(self, places: Mapping[str, Path], wish: Wish) -> None:
        self._wish = wish
        self._places = {**places, **{str(drive): drive for drive in drives()}}
        for folder in list(places.values())[:2]:
            self._visit(folder)
            if self._entries:
                break

    def _visit(self, folder: Path) -> None:
        self._folder = folder
        self._entries: list[Entry] = []
        self._has_classes = False
        self._note = _("There are no tables, pictures, saved runs or levels here.")
        try:
            self._entries = list_folder(folder)
            self._has_classes = _holds_classes(self._entries)
        except FileProblem as problem:
            self._note = problem.text

    def _go_to(self, text: str) -> Effect:
        path = typed_path(text)
        return Call(self._visit, path) if is_folder(path) else Close(Open(path))

    def _ask_for_path(self) -> Effect:
        return Prompt(_("Go to a folder, drive or file"), self._go_to, longest=250)

    def layout(self, screen: Screen) -> Node:
        folder, where = self._folder, str(self._folder)
        tabs = [
            Button(
                id,
                PLACE_NAMES.get(id, verbatim(id)),
                Call(self._visit, place),
                chosen=place == folder,
            )
            for id, place in self._places.items()
        ]
        typed = Button("type-a-path", _("Type a path"), Call(self._ask_for_path))
        up = AtLeast(
            Button(
                "up",
                _("Up"),
                Call(self._visit, folder.parent) if folder.parent != folder else None,
                icon="up",
            ),
            80,
        )
        path = OneLine(verbatim(where if len(where) < 70 else "…" + where[-68:]), colour=theme.DIM)
        has_levels = any(entry.path.suffix.lower() == ".toml" for entry in self._entries)
        pack = (
            Button("play-folder", _("Play this folder as a pack"), Close(Open(folder)))
            if has_levels
            else None
        )
        if self._has_classes and not pack:
            learn = _("Learn from these folders of pictures")
            pack = Button("learn-from-folder", learn, Close(Open(folder)), primary=True)
        if self._wish.whole_folder:
            pack = Button("whole-folder", self._wish.whole_folder, Close(Open(folder)))
        listing: Node = Grow(Label(self._note, colour=theme.DIM, align="centre"))
        if self._entries:
            listing = PagedGrid(where, len(self._entries), self._entry, 2, footer=[pack])
        title = self._wish.title
        return dialog_box(
            title, flow([*tabs, typed]), Row(up, Grow(path)), listing, width=900, tall=True
        )

    def _entry(self, index: int) -> Node:
        path, is_inner = self._entries[index].path, self._entries[index].is_folder
        effect = Call(self._visit, path) if is_inner else Close(Open(path))
        icon = "folder" if is_inner else "file"
        return Button(
            f"entry-{path.name}",
            verbatim(path.name),
            effect,
            icon=icon,
            tint=theme.DIM,
            one_line=True,
        )


def _holds_classes(entries: list[Entry]) -> bool:
    """Whether two or more of a few folders have pictures in them."""
    folders, found = [entry.path for entry in entries if entry.is_folder], 0
    for folder in folders if len(folders) <= MAX_CLASSES else ():
        with suppress(FileProblem):
            found += any(is_picture_name(each.path.name) for each in list_folder(folder))
    return found >= 2
