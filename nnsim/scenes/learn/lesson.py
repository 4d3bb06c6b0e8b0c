"""Reads one lesson, page by page."""

from collections.abc import Callable

from pygame import FRect

from nnsim.files.lessons import Page, lesson_links, lessons
from nnsim.files.levels.results import question_key
from nnsim.game.commands import Change
from nnsim.game.settings import Settings
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, authored
from nnsim.scenes.base import Scene, Services, page
from nnsim.scenes.learn.catalogue import EXHIBITS
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.scenes.learn.notes import Notes, Term, note_lines, notes_panel
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.destinations import ToLesson, ToLessons, ToSandbox
from nnsim.ui.effects import Call, Effect, Leave
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, icon
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Wide,
    halves,
)
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BANNER, BODY, HEADING, PROSE, READING, SPACIOUS, STORY, Display
from nnsim.ui.widgets import Button


class LessonScene(Scene):
    name = "lesson"
    _notes: Notes | None

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.lesson = next(iter(lessons().values()))
        self.number, self._is_alone = 0, False
        self._answers: dict[int, int] = {}
        self._made_from: object = None
        self.exhibit = Exhibit(services, {})

    @property
    def page(self) -> Page:
        page = self.lesson.pages[self.number]
        return page.with_maths if page.maths and self.services.preferences.show_maths else page

    @property
    def is_moving(self) -> bool:
        return self.exhibit.is_moving

    @property
    def address(self) -> str | None:
        return None if self._is_alone else f"learn/{self.lesson.name}"

    def read(self, link: str, is_alone: bool) -> Effect:
        self._is_alone = is_alone
        (self.lesson, number), self._answers = lesson_links()[link], {}
        self._turn_to(number)
        return None

    def tick(self) -> Effect:
        self.exhibit.tick()
        return None

    def on_intent(self, intent: Intent) -> Effect:
        if intent in (Intent.NEXT_PAGE, Intent.RATE_UP):
            return self._onward()
        if intent in (Intent.PREVIOUS_PAGE, Intent.RATE_DOWN):
            return Call(self._turn_to, max(self.number - 1, 0))
        return super().on_intent(intent)

    def _onward(self) -> Effect:
        """A presenter's clicker goes through it all: on a question, it first shows the answer."""
        if self.page.options and self.number not in self._answers:
            return Call(self._answer, -1)
        if self.number + 1 < len(self.lesson.pages):
            return Call(self._turn_to, self.number + 1)
        if self._is_alone:
            return Leave()
        later = list(lessons())[list(lessons()).index(self.lesson.name) + 1 :]
        return ToLesson(later[0]) if later else ToLessons()

    def _turn_to(self, number: int) -> None:
        self.number = number
        current = self.page
        setup = current.setup | (current.reveal if number in self._answers else {})
        made_from = (self.lesson.name, current.exhibit, setup, current.options)
        if made_from != self._made_from:
            self._made_from, self.exhibit = (
                made_from,
                EXHIBITS[current.exhibit](self.services, setup),
            )
        self.exhibit.show, self.exhibit.lit = current.show, ""

    def _answer(self, option: int) -> None:
        self._answers[self.number] = option
        self._turn_to(self.number)
        self.services.frame.sound.play("combo" if option == self.page.answer else "count")
        if option >= 0:
            self.services.storage.roster.reply(question_key(self.lesson, self.page), str(option))
        if self.number + 1 == len(self.lesson.pages):
            self.services.storage.roster.finish_lesson(self.lesson.name)

    def _light(self, term: str) -> None:
        self.exhibit.lit = term

    def _toggle_maths(self) -> None:
        self.services.preferences.show_maths ^= True

    def _to_sandbox(self) -> Effect:
        return ToSandbox(Change(vars(Settings(**self.lesson.sandbox)), restart=True))

    def update(self, frame: Frame) -> None:
        exhibit, current = self.exhibit, self.page
        terms = [each.name for each in frame.input.pointed_things() if isinstance(each, Term)]
        # A tap leaves the term lit; a mouse takes the light with it.
        if terms or "mouse" in frame.input.pointers:
            exhibit.lit = terms[0] if terms else ""
        exhibit.update(frame)
        self._notes = (
            Notes.of(current, exhibit, self._light) if current.formulas or current.table else None
        )

    def layout(self, screen: Screen) -> Node:
        current, count, given = self.page, len(self.lesson.pages), self._answers.get(self.number)
        is_last = self.number + 1 == count
        onward = _("Next lesson") if is_last else _("Next")
        if is_last and (self._is_alone or self.lesson.name == list(lessons())[-1]):
            onward = _("Finish")
        is_open = bool(current.options) and given is None
        buttons = _buttons(
            self.number > 0,
            _("Show me") if is_open else onward,
            not is_open,
            Call(self._to_sandbox) if is_last and not self._is_alone else None,
        )
        words = _words(
            f"{self.lesson.name}-{self.number}", current, self._notes, given, self._answer
        )
        shares = (11, 9) if self._notes or current.options else (13, 7)
        shares = (1, 1) if Display.text_size > 100 else shares
        body = halves(
            Card(self.exhibit.layout(), 16, 14),
            Card(Column(Rest(words), buttons), 22, 14),
            screen.upright,
            shares,
        )
        switch = Call(self._toggle_maths) if current.maths else None
        shows_maths = self.services.preferences.show_maths
        bar = _progress(self.number, count, switch, shows_maths, not screen.upright)
        return page(authored(self.lesson.title), bar, body)


@panel
def _progress(number: int, count: int, switch: Effect, shows_maths: bool, has_dots: bool) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        for index in range(count):
            colour = theme.POSITIVE if index <= number else theme.BORDER
            canvas.circle((rect.x + 20 * index + 10, rect.centery), 6, colour)

    text = Label(_("{number} of {count}", number=number + 1, count=count), STORY, theme.DIM)
    picture = "tick" if shows_maths else "ring"
    maths = Button("show-the-maths", _("Show the maths"), switch, icon=picture, chosen=shows_maths)
    dots = Picture(draw, 20 * count) if has_dots else None
    return Row(SPRING, maths if switch else None, dots, text, Node(), gap=12)


@panel
def _words(
    id: str, page: Page, notes: Notes | None, given: int | None, answer: Callable[[int], None]
) -> Node:
    count = len(page.formulas) + len(page.table) + len(page.options) + bool(page.symbols)
    parts: list[Node] = [
        Label(authored(page.text), PROSE if count > 3 else READING if count else SPACIOUS)
    ]
    parts += [_option(page, index, given, answer) for index in range(len(page.options))]
    if given is not None:
        parts.append(Grow(Label(authored(page.because), PROSE, theme.LOSS)))
    if notes:  # in large text, a page can turn between any two lines
        parts += note_lines(notes) if Display.text_size > 100 else [Grow(notes_panel(notes))]
    if page.symbols:
        parts.append(Label(authored(page.symbols), BODY, theme.DIM))
    return Column(Label(authored(page.title), BANNER), Rest(Paged(id, *parts)))


def _option(page: Page, index: int, given: int | None, answer: Callable[[int], None]) -> Node:
    text, is_right = authored(page.options[index]), index == page.answer
    if given is None:
        return AtLeast(
            Button(f"option-{index + 1}", text, Call(answer, index), style=HEADING), 0, 52
        )
    picture, colour = ("tick", theme.GOOD) if is_right else ("close", theme.WRONG)
    sign = Wide(icon(picture, 22, colour) if is_right or index == given else Node(), 28)
    words = Share(Label(text, HEADING, theme.TEXT if is_right else theme.DIM, "centre"))
    card = Card(
        Row(sign, words, Wide(Node(), 28), gap=0),
        10,
        0,
        theme.GOOD if is_right else theme.BORDER,
        theme.WELL,
    )
    return AtLeast(card, 0, 52)


@panel
def _buttons(can_go_back: bool, onward: Text, is_primary: bool, to_sandbox: Effect) -> Node:
    back = Button(
        "previous",
        NO_TEXT,
        Intent.PREVIOUS_PAGE if can_go_back else None,
        icon="left",
        style=HEADING,
    )
    middle = (
        Button("try-it-in-the-sandbox", _("Try it in the sandbox"), to_sandbox, style=HEADING)
        if to_sandbox
        else Node()
    )
    forward = Button("next", onward, Intent.NEXT_PAGE, primary=is_primary, style=HEADING)
    return AtLeast(Row(AtLeast(back, 60), Share(middle, 4), Share(forward, 3)), 0, 52)
