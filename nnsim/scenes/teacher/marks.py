"""The marks: hand-ins come in, and a grid of pupils by levels comes out."""

from collections.abc import Callable
from pathlib import Path

from nnsim.dialogs.waiting import Waiting
from nnsim.files.exports import spreadsheet
from nnsim.files.marking.gathering import Pile, gather
from nnsim.files.marking.markbook import Heading, hardest
from nnsim.files.marking.pupils import Pupil
from nnsim.files.marking.rows import Grade, grades
from nnsim.files.marking.workbook import workbook
from nnsim.game.jobs import Job
from nnsim.game.own_words import shortened
from nnsim.input.actions import Intent
from nnsim.messages import _, joined, plural, verbatim
from nnsim.scenes.base import Scene, page
from nnsim.scenes.teacher.mark_grid import GridProps, mark_grid
from nnsim.scenes.teacher.marking import Marking
from nnsim.scenes.teacher.paperwork import send
from nnsim.scenes.teacher.pupil_dialog import PupilDialog, merging_namesakes
from nnsim.scenes.teacher.work_dialog import work_dialog
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToGallery
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.labels import Label, icon
from nnsim.ui.layout import SPRING, AtLeast, Card, Column, Middle, Node, Pad, Rest, Row, Share
from nnsim.ui.platform import Wish
from nnsim.ui.styles import BANNER, HEADING, LEAD, PROSE
from nnsim.ui.widgets import Button

WHAT_IS_CHECKED = MessageBox(
    _("What is checked?"),
    joined(
        [
            _(
                "Stars are measured again from each pupil's network. Their recorded moves are "
                "replayed, to see that they lead to that network in that many steps. A red sign "
                "means that one of these checks failed. Rounding between computers is allowed for. "
                "A question mark means that the level, or this version of it, is not here: add its "
                "file or pack."
            ),
            _(
                "No one can verify a name, who pressed the keys, the number of attempts, or that a "
                "prediction was not edited later. A classmate's moves, copied whole, replay "
                "perfectly. Open a cell to see what was checked there."
            ),
        ],
        "\n\n",
    ),
)


class Marks(Scene):
    name = "marks"
    wish = Wish(_("Open a hand-in, a zip or a folder of them"), _("Mark everything in this folder"))
    _seen: object = None

    @property
    def is_awaited(self) -> bool:
        return True

    @property
    def marking(self) -> Marking:
        return self.services.kept(Marking, lambda: Marking(self.services.storage))

    def take(self, path: Path) -> Effect:
        return Call(self.add, gather([path]))

    def add(self, pile: Pile | None) -> Effect:
        if pile and not (pile.files or pile.levels or pile.problems):
            return MessageBox(_("That did not work"), _("There are no files in that folder."))
        if pile:
            self.marking.add(pile)
        return None

    def work(self, has_time: Callable[[], bool]) -> None:
        if self.marking.is_busy:
            self.marking.work(has_time)
            self.services.frame.animating = True

    def update(self, frame: Frame) -> None:
        marking, book = self.marking, self.marking.book
        if not (marking.is_busy and self._seen) or frame.is_turn(Turn.NUMBERS):
            self._status = marking.status
        seen = book.pupils, marking.is_busy, marking.shows_all
        if seen != self._seen:
            self._seen, played = seen, book.headings()
            own = marking.pack_headings(self.services.preferences.pack_items)
            self._others = len({each.key for each in played} - {each.key for each in own}) * bool(
                own
            )
            rest = [each for each in played if each.key not in {e.key for e in own}]
            self._headings = (*own, *(rest if marking.shows_all or not own else ()))
            self._hardest = hardest(book.pupils, self._headings)

    def _open_work(self, pupil: Pupil, heading: Heading) -> Effect:
        return work_dialog(pupil, heading, verbatim(pupil.name))

    def _open_pupil(self, pupil: Pupil) -> Effect:
        return PupilDialog(self.marking, pupil)

    def _open_heading(self, heading: Heading) -> Effect:
        return ToGallery(tuple(self.marking.book.pupils), heading)

    def _toggle_others(self) -> None:
        self.marking.shows_all ^= True

    def _start_afresh(self) -> None:
        del self.services.memory[Marking]

    def _export(self, suffix: str) -> Effect:
        return Waiting(_("Replaying their moves"), self._exporting(suffix), _("{done}%"))

    def _exporting(self, suffix: str) -> Job[Effect]:
        yield from self.marking.finishing()
        self.update(self.services.frame)
        book, headings = self.marking.book, self._headings
        if suffix == ".xlsx":
            data = workbook(book, headings)
            advice = _("It has this grid, and a second sheet with every detail and written answer.")
        else:
            data = spreadsheet([Grade._fields, *grades(book, {each.key for each in headings})])
            advice = _("It has a row for each pupil's level or lesson.")
        preferences = self.services.preferences
        is_of_pack = self.marking.pack_headings(preferences.pack_items)
        name = f"{_('Marks')} {preferences.pack_title * bool(is_of_pack)}"
        return send(self.services, name, suffix, data, _("The marks are saved"), advice)

    def layout(self, screen: Screen) -> Node:
        marking, book = self.marking, self.marking.book
        unread = None
        if book.problems:
            label = plural("{count} file not read", "{count} files not read", len(book.problems))
            listed = MessageBox(label, joined(book.problems, "\n\n"))
            unread = Button("not-read", label, listed, icon="warning", tint=theme.WRONG)
        if not book.pupils:
            return page(_("Marks"), Row(SPRING, unread), self._invitation())
        afresh = MessageBox(
            _("Mark another class?"),
            _("This grid is emptied. The hand-ins and your exports stay where they are."),
            [
                Answer("yes-empty", _("Yes, empty it"), Call(self._start_afresh)),
                Answer("no-keep", _("No, keep")),
            ],
        )
        bar = Row(
            SPRING,
            Button("what-is-checked", _("What is checked?"), WHAT_IS_CHECKED),
            Button("another-class", _("Another class"), afresh),
            Button("add-files", _("Add files"), Intent.OPEN, icon="folder"),
        )
        exports = (
            Button("export-xlsx", _("Export for Excel"), Call(self._export, ".xlsx"), primary=True),
            Button("export-csv", _("Export as CSV"), Call(self._export, ".csv")),
        )
        props = GridProps(
            tuple(book.pupils),
            self._headings,
            marking.is_busy,
            self._open_work,
            self._open_pupil,
            self._open_heading,
        )
        grid = mark_grid(props, exports)
        return page(_("Marks"), bar, Pad(Column(self._findings(unread), Rest(grid), gap=4), 4))

    def _findings(self, unread: Node | None) -> Node:
        marking, namesakes, others = self.marking, None, None
        if groups := marking.book.namesakes():
            label = plural(
                "{count} name is there twice", "{count} names are there twice", len(groups)
            )
            namesakes = Button(
                "namesakes",
                label,
                Call(merging_namesakes, marking),
                icon="warning",
                tint=theme.LOSS,
            )
        if self._others:
            label = _("Other work: {count}", count=self._others)
            hint = _("Levels and lessons that are not in the pack under Set work")
            others = Button(
                "other-work", label, Call(self._toggle_others), chosen=marking.shows_all, hint=hint
            )
        titles = joined((verbatim(shortened(str(each.title), 24)) for each in self._hardest), ", ")
        hard = (
            _("Hardest for this class: {levels}.", levels=titles)
            if titles
            else _("No level stands out as hard.")
        )
        advice = _("Press a cell to see the work, or a title to show everyone's side by side.")
        words = Column(
            Label(hard, colour=theme.LOSS), Label(self._status or advice, colour=theme.DIM), gap=0
        )
        return Row(Share(words), *(Middle(each) for each in (others, namesakes, unread) if each))

    def _invitation(self) -> Node:
        how = _(
            "Pupils press Hand in results on their map of levels, and send you that file. Drop the "
            "files here, or their folder, or the zip from your learning platform."
        )
        button = Button(
            "open", _("Open hand-ins"), Intent.OPEN, icon="folder", primary=True, style=HEADING
        )
        inside = Column(
            icon("folder", 96, theme.POSITIVE, 0.3),
            Label(_("Drop hand-ins here"), BANNER, align="centre"),
            Label(how, PROSE, theme.DIM, "centre"),
            Row(SPRING, AtLeast(button, 280, 56), SPRING),
            Label(self._status, LEAD, theme.LOSS, "centre"),
            gap=20,
        )
        return Pad(Card(Middle(inside), 120, 20), 8, 8)
