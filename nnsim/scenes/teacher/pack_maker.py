"""Picks levels and lessons, puts them in order, checks them, and shares them as one pack."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from nnsim.dialogs.links import copy_site_link
from nnsim.files.lessons import Lesson, lessons
from nnsim.files.levels.packs import Pack, campaign
from nnsim.files.levels.schema import MOST_LEVELS
from nnsim.files.levels.setting_work import Item, items_of, key_of, pack_files, pack_of, zipped
from nnsim.files.links import pack_address
from nnsim.game.jobs import Job
from nnsim.game.levels.inspection import Report, inspecting
from nnsim.game.levels.level import Level
from nnsim.messages import NO_TEXT, Text, _, headed, joined, plural, verbatim
from nnsim.scenes.base import page
from nnsim.scenes.teacher.paperwork import TeacherScene, save_worksheet, send
from nnsim.scenes.teacher.rows import ROW_HEIGHT, item_face, summary_of, title_of
from nnsim.storage.storage import MY_LEVELS
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToChallenges
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.labels import Label, icon
from nnsim.ui.layout import AtLeast, Card, Column, Middle, Node, Pad, Rest, Row, Share, flow, halves
from nnsim.ui.paging import PagedGrid
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import HEADING, LEAD, SECTION
from nnsim.ui.widgets import Button, Pressable, choices

SHELVES = {"campaign": _("Campaign"), "lessons": _("Lessons"), "my-levels": MY_LEVELS}
HOW_PUPILS_START = _(
    "Post this file where your pupils find their work. They press Open in NNSim and choose it, "
    "without unzipping it. When they are done, they press Hand in results, and send you the file "
    "that this makes."
)


@dataclass
class Reports:
    """They outlive the scene, as each takes a while."""

    found: dict[object, Report] = field(default_factory=dict)

    def of(self, item: Item) -> Report | None:
        if isinstance(item, Lesson) or item in campaign().levels:
            return Report()
        return self.found.get(self.essence(item))

    @staticmethod
    def essence(level: Level) -> object:
        return level.fingerprint, bool(level.brief), repr(level.solution)


class PackMaker(TeacherScene):
    name = "set work"
    _shelf = "campaign"

    def enter(self) -> Effect:
        own = self.services.storage.own_levels().levels
        self._offered: dict[str, list[Item]] = {
            "campaign": [*campaign().levels],
            "lessons": [*lessons().values()],
            "my-levels": [*own],
        }
        self._known = {
            key_of(each): each for shelf in reversed(self._offered.values()) for each in shelf
        }
        self._keys = self.services.preferences.pack_items
        self._keys[:] = [key for key in self._keys if key in self._known]
        self._reports = self.services.kept(Reports, Reports)
        self._checking: Job[None] | None = None
        return None

    def take_pack(self, pack: Pack) -> Effect:
        """A level joins the list. So does all that is in a pack."""
        self.keep(pack)
        self.enter()
        keys = [key_of(each) for each in items_of(pack, [])]
        self._keys += [key for key in keys if key not in self._keys and key in self._known]
        if not (pack.is_lone or self.services.preferences.pack_title):
            self._name(str(pack.title))
        return None

    @property
    def items(self) -> list[Item]:
        return [self._known[key] for key in self._keys]

    @property
    def title(self) -> str:
        return self.services.preferences.pack_title or str(_("Our pack"))

    def work(self, has_time: Callable[[], bool]) -> None:
        self._checking = self._checking or self._check()
        while next(self._checking, None) is not None:
            if not has_time():
                return
        self._checking = None

    def _check(self) -> Job[None]:
        for item in self.items:
            if isinstance(item, Level) and not self._reports.of(item):
                self._reports.found[Reports.essence(item)] = yield from inspecting(item)
                self.services.frame.animating = True

    def _show(self, shelf: str) -> None:
        self._shelf = shelf

    def _name(self, title: str) -> None:
        self.services.preferences.pack_title = title

    def _toggle(self, key: str) -> Effect:
        if key in self._keys:
            self._keys.remove(key)
        elif len(self._keys) < MOST_LEVELS:
            self._keys.append(key)
        else:
            return Toast(_("A pack holds at most {count} levels and lessons.", count=MOST_LEVELS))
        return None

    def _move(self, index: int, way: int) -> None:
        self._keys.insert(index + way, self._keys.pop(index))

    def _empty(self) -> None:
        self._keys.clear()
        self._name("")
        self.services.preferences.pack_shared = ""

    def _checked(self, then: Effect) -> Effect:
        reports = ((item, self._reports.of(item)) for item in self.items)
        faults = [headed(title_of(item), r.fault) for item, r in reports if r and r.fault]
        answers = [
            Answer("share-anyway", _("Share it anyway"), then),
            Answer("go-back", _("Go back")),
        ]
        return (
            MessageBox(_("Pupils may get stuck"), joined(faults, "\n\n"), answers)
            if faults
            else then
        )

    @property
    def _digest(self) -> str:
        own = (each for each in self.items if isinstance(each, Level))
        parts = [self.title, self._keys, [(each.fingerprint, each.words) for each in own]]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def _shared_files(self) -> dict[str, bytes]:
        files = pack_files(self.title, self.items)
        self.services.preferences.pack_shared = self._digest
        return files

    def _save(self) -> Effect:
        data = zipped(self._shared_files())
        return send(
            self.services, self.title, ".zip", data, _("The pack is saved"), HOW_PUPILS_START
        )

    def _link(self) -> Effect:
        address = pack_address(self._shared_files())
        holds = _("Whoever opens it gets this pack. Pupils finish by pressing Hand in results.")
        return copy_site_link(self.services.platform, self.services.preferences, address, holds)

    def _worksheet(self) -> Effect:
        return save_worksheet(self.services, verbatim(self.title), self.items)

    def _try(self) -> Effect:
        return ToChallenges(pack_of(pack_files(self.title, self.items)))

    def layout(self, screen: Screen) -> Node:
        both = halves(
            Card(self._catalogue(), 14, 10), Card(self._pack(), 14, 10), screen.upright, (5, 6)
        )
        verdict = Label(self._verdict(), LEAD, theme.DIM, "right")
        if self.services.preferences.pack_shared not in ("", self._digest):
            text = _("It has changed since you shared it. Save it again, and post the new file.")
            verdict = Label(text, LEAD.strong, theme.LOSS, "right")
        return page(_("Set work"), verdict, both)

    def _verdict(self) -> Text:
        reports = [*map(self._reports.of, self.items)]
        if None in reports:
            return _("Checking your own levels…")
        if count := sum(each != Report() for each in reports):
            return plural(
                "Checked. {count} level has a note.", "Checked. {count} levels have a note.", count
            )
        return _("Checked. Everything in this pack can be won.") if reports else NO_TEXT

    def _catalogue(self) -> Node:
        offered = self._offered[self._shelf]

        def cell(index: int) -> Node:
            item = offered[index]
            face = item_face(item, index + 1, summary_of(item))
            sign = (
                icon("tick", 22, theme.GOOD)
                if key_of(item) in self._keys
                else icon("plus", 22, theme.DIM)
            )
            inside = Pad(Row(Share(face), sign), 8, 5)
            return Pressable(inside, f"add-{index + 1}", Call(self._toggle, key_of(item)))

        tabs = choices(
            (id, label, Call(self._show, id), id == self._shelf) for id, label in SHELVES.items()
        )
        listing: Node = PagedGrid(self._shelf, len(offered), cell, 1, ROW_HEIGHT)
        if not offered:
            listing = Label(
                _("No levels here yet. Make one under Teacher, My levels."),
                LEAD,
                theme.DIM,
                "centre",
            )
        return Column(Label(_("1. Press what pupils should do"), SECTION), tabs, Rest(listing))

    def _pack(self) -> Node:
        def when_filled(effect: Effect) -> Effect:
            return effect if self._keys else None

        rename = Prompt(
            _("What is this pack called?"), self._name, self.services.preferences.pack_title
        )
        afresh = MessageBox(
            _("Start a new pack?"),
            _("This list is emptied. Packs that you have saved stay as they are."),
            [
                Answer("yes-empty", _("Yes, empty it"), Call(self._empty)),
                Answer("no-keep", _("No, keep")),
            ],
        )
        name = Button("pack-title", verbatim(self.title), rename, icon="pencil", one_line=True)
        top = Row(Share(name), Button("new-pack", _("New pack"), when_filled(afresh)))
        listing: Node = PagedGrid(
            "pack", len(self._keys), self._row, 1, ROW_HEIGHT, buttons_name="pack"
        )
        if not self._keys:
            listing = Label(_("The pack is empty so far."), LEAD, theme.DIM, "centre")
        buttons = (
            Button("try-it", _("Try it"), when_filled(Call(self._try)), icon="play"),
            Button("worksheet", _("Worksheet"), when_filled(Call(self._worksheet))),
            Button("copy-link", _("Copy link"), when_filled(Call(self._checked, Call(self._link)))),
            Button(
                "save-pack",
                _("Save pack"),
                when_filled(Call(self._checked, Call(self._save))),
                primary=True,
                style=HEADING,
            ),
        )
        heading = Label(_("2. Put it in order, and share it"), SECTION)
        return Column(heading, top, Rest(listing), AtLeast(flow(buttons), 0, 52))

    def _row(self, index: int) -> Node:
        item, number = self.items[index], index + 1
        line, colour, notes = _("Being checked…"), theme.DIM, None
        if (report := self._reports.of(item)) == Report():
            line, colour = _("Ready"), theme.GOOD
        elif report:
            line, colour = _("Ready, with a note"), theme.LOSS
            if report.fault:
                line, colour = _("Pupils may get stuck"), theme.WRONG
            box = MessageBox(title_of(item), joined([report.fault, *report.remarks], "\n\n"))
            notes = Button(f"note-{number}", _("Note"), box, icon="warning", tint=colour)
        earlier = Call(self._move, index, -1) if index else None
        later = Call(self._move, index, 1) if number < len(self._keys) else None
        buttons = (
            notes,
            Button(f"up-{number}", NO_TEXT, earlier, icon="up", hint=_("Move up")),
            Button(f"down-{number}", NO_TEXT, later, icon="down", hint=_("Move down")),
            Button(
                f"remove-{number}",
                NO_TEXT,
                Call(self._toggle, self._keys[index]),
                icon="close",
                hint=_("Remove"),
            ),
        )
        place = sum(isinstance(each, Level) for each in self.items[:number])  # as pupils see it
        face = Share(item_face(item, place * isinstance(item, Level), line, colour))
        return Card(
            Row(face, *(Middle(each) for each in buttons if each), gap=4), 6, 5, fill=theme.WELL
        )
