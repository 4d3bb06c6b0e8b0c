"""Reads one lesson, page by page."""

from functools import partial

from pygame import FRect

from nnsim.files.lessons import Page, lessons
from nnsim.game.commands import Change
from nnsim.game.settings import Settings
from nnsim.input.actions import Intent
from nnsim.scenes.base import Scene, Shell, page
from nnsim.scenes.learn.catalogue import EXHIBITS
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.scenes.learn.notes import draw_notes
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Go
from nnsim.ui.layout import columns, cut_bottom, cut_right, cut_top, halves, inset
from nnsim.ui.widgets import button


class LessonScene(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.lesson = next(iter(lessons().values()))
        self.number = 0
        self._answers: dict[int, int] = {}
        self._made_from: object = None
        self.exhibit = Exhibit(shell, {})

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.number]

    @property
    def is_moving(self) -> bool:
        return self.exhibit.is_moving

    def enter(self, argument: str | None) -> Effect:
        if argument:
            self.lesson, self._answers = lessons()[argument], {}
            self._turn_to(0)
        return None

    def tick(self) -> Effect:
        self.exhibit.tick()
        return None

    def on_intent(self, intent: Intent) -> Effect:
        if intent in (Intent.NEXT_PAGE, Intent.RATE_UP):
            return self._onward()
        if intent in (Intent.PREVIOUS_PAGE, Intent.RATE_DOWN):
            return partial(self._turn_to, max(self.number - 1, 0))
        return super().on_intent(intent)

    def _onward(self) -> Effect:
        """A presenter's clicker goes through it all: on a question, it first shows the answer."""
        if self.page.options and self.number not in self._answers:
            return partial(self._answer, -1)
        if self.number + 1 < len(self.lesson.pages):
            return partial(self._turn_to, self.number + 1)
        later = list(lessons())[list(lessons()).index(self.lesson.name) + 1 :]
        return Go("lesson", later[0]) if later else Go("learn", replace=True)

    def _turn_to(self, number: int) -> None:
        self.number = number
        current = self.page
        setup = current.setup | (current.reveal if number in self._answers else {})
        made_from = (self.lesson.name, current.exhibit, setup, current.options)
        if made_from != self._made_from:
            self._made_from, self.exhibit = made_from, EXHIBITS[current.exhibit](self.shell, setup)
        self.exhibit.show, self.exhibit.lit = current.show, ""

    def _answer(self, option: int) -> None:
        self._answers[self.number] = option
        self._turn_to(self.number)
        self.shell.ui.sound.play("combo" if option == self.page.answer else "count")
        if self.number + 1 == len(self.lesson.pages):
            self.shell.storage.roster.finish_lesson(self.lesson.name)

    def draw(self, ui: Ui) -> None:
        bar, room = page(ui, self.lesson.title)
        count = len(self.lesson.pages)
        cut_right(bar, 8)
        ui.text(f"{self.number + 1} of {count}", cut_right(bar, 76), 20, theme.DIM, "right")
        for number, dot in enumerate(columns(cut_right(bar, 20 * count), count, 0)):
            ui.circle(dot.center, 6, theme.POSITIVE if number <= self.number else theme.BORDER)

        current = self.page
        notes = len(current.formulas) + len(current.table) + len(current.options)
        picture, words = halves(room, (11, 9) if notes else (13, 7))
        ui.panel(picture)
        self.exhibit.draw(ui, inset(picture, 16, 14))
        ui.panel(words)
        words = inset(words, 22, 14)
        self._draw_buttons(ui, cut_bottom(words, 52))
        ui.text(current.title, cut_top(words, 46, 8), 32, bold=True)
        size = 23 if notes > 4 else 25 if notes else 28
        height = ui.paragraph_height(current.text, words.w, size)
        ui.paragraph(current.text, cut_top(words, height, 12), size)
        if current.options:
            self._draw_question(ui, words)
        elif notes:
            draw_notes(ui, words, current, self.exhibit)

    def _draw_question(self, ui: Ui, rect: FRect) -> None:
        current, given = self.page, self._answers.get(self.number)
        for index, option in enumerate(current.options):
            place = cut_top(rect, 52)
            if given is None:
                button(ui, place, option, partial(self._answer, index), size=20)
            else:
                is_right = index == current.answer
                ui.panel(place, theme.GOOD if is_right else theme.BORDER, theme.WELL)
                ui.text(
                    option,
                    inset(place, 40, 0),
                    20,
                    theme.TEXT if is_right else theme.DIM,
                    "centre",
                    True,
                )
                if is_right or index == given:
                    icon, colour = ("tick", theme.GOOD) if is_right else ("close", theme.WRONG)
                    ui.icon(icon, (place.x + 24, place.centery), 22, colour)
        if given is not None:
            ui.paragraph(current.because, rect, 25, theme.LOSS, middle=True)

    def _draw_buttons(self, ui: Ui, rect: FRect) -> None:
        back, middle, onward = columns(rect, (1, 4, 3))
        before = Intent.PREVIOUS_PAGE if self.number else None
        button(ui, back, "", before, icon="left", name="Previous", size=20)
        is_last = self.number + 1 == len(self.lesson.pages)
        is_open = bool(self.page.options) and self.number not in self._answers
        is_final = is_last and self.lesson.name == list(lessons())[-1]
        label = (
            "Show me" if is_open else "Finish" if is_final else "Next lesson" if is_last else "Next"
        )
        button(ui, onward, label, Intent.NEXT_PAGE, name="Next", primary=not is_open, size=20)
        if is_last:
            setup = Change(vars(Settings(**self.lesson.sandbox)), restart=True)
            button(ui, middle, "Try it in the sandbox", Go("sandbox", setup), size=20)
