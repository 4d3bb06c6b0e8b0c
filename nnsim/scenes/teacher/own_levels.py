"""A teacher's own levels, and the ways to a new one."""

from pathlib import Path

from nnsim.files.levels.packs import Entry, campaign
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, _
from nnsim.scenes.base import page
from nnsim.scenes.teacher.paperwork import TeacherScene, save_worksheet
from nnsim.scenes.teacher.rows import ROW_HEIGHT, item_face, summary_of, title_of
from nnsim.storage.storage import MY_LEVELS
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToLevel, ToLevelMaker, ToSandbox
from nnsim.ui.dialogs import Answer, Dialog, MessageBox, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import AtLeast, Card, Column, Grow, Middle, Node, Pad, Rest, Row, Share, grid
from nnsim.ui.paging import PagedGrid
from nnsim.ui.panel import panel
from nnsim.ui.styles import HEADING, PROSE
from nnsim.ui.widgets import Button, Pressable, tile

BY_SANDBOX = MessageBox(
    _("A level from the sandbox"),
    _("Pick a shape or draw your own points there. Then press More, File, Save as level."),
    [Answer("cancel", _("Cancel")), Answer("to-the-sandbox", _("Go to the sandbox"), ToSandbox())],
)


class CampaignLevels(Dialog):
    def layout(self, screen: Screen) -> Node:
        entries = campaign().entries

        def cell(index: int) -> Node:
            level, copy = campaign().levels[index], Close(ToLevelMaker(entries[index], True))
            face = item_face(level, index + 1, summary_of(level))
            return Pressable(Pad(face, 6, 5), f"copy-{level.id}", copy)

        levels = PagedGrid("copy", len(entries), cell, 2 if screen.upright else 3, ROW_HEIGHT)
        return dialog_box(_("Which level shall be copied?"), levels, width=1200, tall=True)


@panel
def _ways(upright: bool) -> Node:
    ways = (
        ("spreadsheet", _("From a spreadsheet"), _("A row for each example"), "file", Intent.OPEN),
        ("copy", _("From our levels"), _("Change a copy of one"), "flag", CampaignLevels()),
        ("sandbox", _("From the sandbox"), _("Draw your own points"), "pencil", BY_SANDBOX),
        ("open", _("From a level file"), _("Keep a colleague's"), "folder", Intent.OPEN),
    )
    tiles = [
        AtLeast(
            tile(id, title, text, sign, effect, primary=id == "spreadsheet", style=HEADING), 0, 84
        )
        for id, title, text, sign, effect in ways
    ]
    return grid(tiles, 2 if upright else 4)


class OwnLevels(TeacherScene):
    name = "my levels"

    def enter(self) -> Effect:
        self._entries = self.services.storage.own_levels().entries
        return None

    def _remove(self, entry: Entry) -> Effect:
        self.services.storage.retire_level(entry.path)
        return self.enter()

    def layout(self, screen: Screen) -> Node:
        listing: Node = PagedGrid("own", len(self._entries), self._row, 1, ROW_HEIGHT + 4)
        if not self._entries:
            empty = _(
                "Your levels will be listed here. Start one with a button above, or drop "
                "a spreadsheet on this window."
            )
            listing = Pad(Label(empty, PROSE, theme.DIM, "centre"), 120, 60)
        return page(
            MY_LEVELS, Node(), Pad(Column(_ways(screen.upright), Rest(listing), gap=14), 8, 4)
        )

    def _row(self, index: int) -> Node:
        entry, number = self._entries[index], index + 1
        if not (level := entry.level):
            name = OneLine(_("Mistakes in {name}", name=Path(entry.path).name), colour=theme.WRONG)
            show = MessageBox(_("This level has mistakes"), entry.problem)
            return Card(Row(Grow(name), Button(f"mistakes-{number}", _("Show them"), show)), 8, 7)
        remove = MessageBox(
            _("Remove {name}?", name=title_of(level)),
            _("It leaves this list. Work that was done on it can still be marked."),
            [
                Answer("yes-remove", _("Yes, remove"), Call(self._remove, entry)),
                Answer("no-keep", _("No, keep")),
            ],
        )
        sheet = Call(save_worksheet, self.services, title_of(level), (level,))
        buttons = (
            Button(f"edit-{number}", _("Edit"), ToLevelMaker(entry), icon="pencil"),
            Button(f"copy-{number}", _("Copy"), ToLevelMaker(entry, True)),
            Button(f"play-{number}", _("Play"), ToLevel(entry, links=True), icon="play"),
            Button(f"worksheet-{number}", _("Worksheet"), sheet),
            Button(f"remove-{number}", NO_TEXT, remove, icon="bin", hint=_("Remove")),
        )
        return Card(Row(Share(item_face(level, 0, summary_of(level))), *map(Middle, buttons)), 8, 7)
