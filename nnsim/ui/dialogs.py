"""Dialogs: boxes that hold all attention until they are closed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Close, Effect, Request, assign
from nnsim.ui.layout import box, columns, cut_bottom, cut_right, cut_top, inset, rows
from nnsim.ui.widgets import button

MESSAGE_SIZE = 20
LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?")
DIGITS = ("789", "456", "123", "-0.")


class Dialog(Request):
    """Used as an effect, it opens itself."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent is Intent.BACK else None

    def on_text(self, text: str) -> None:
        """Takes typed text, if it has a use for it."""


def dialog_frame(ui: Ui, title: str, width: float, height: float, closable: bool = True) -> FRect:
    """Draws an empty dialog, and returns the room inside it."""
    rect = box(ui.screen.center, min(width, ui.screen.w - 24), min(height, ui.screen.h - 24))
    ui.panel(rect, theme.FAINT)
    inside = inset(rect, 24, 18)
    top = cut_top(inside, theme.TARGET)
    if closable:
        button(ui, cut_right(top, theme.TARGET), "", Close(), icon="close")
    ui.text(title, top, theme.HEADING, bold=True)
    return inside


def button_row(ui: Ui, rect: FRect, buttons: Sequence[tuple[str, Effect]]) -> None:
    """The last button is the one to press next."""
    for cell, (label, effect) in zip(columns(rect, len(buttons)), buttons, strict=True):
        button(ui, cell, label, effect, primary=label == buttons[-1][0], size=18)


@dataclass
class Message(Dialog):
    """Text, in pages if it is long, above a row of answers."""

    title: str
    text: str
    answers: Sequence[tuple[str, Effect]] = (("OK", None),)
    page: int = 0
    closable: ClassVar[bool] = True

    def draw(self, ui: Ui) -> None:
        width = min(760, ui.screen.w - 24)
        pages = [""]
        for line in self.text.split("\n"):
            if pages[-1] and ui.paragraph_height(pages[-1] + line, width - 48, MESSAGE_SIZE) > 440:
                pages.append("")
            pages[-1] += line + "\n"
        self.page = min(self.page, len(pages) - 1)
        text = pages[self.page].strip()
        height = ui.paragraph_height(text, width - 48, MESSAGE_SIZE) + 160
        inside = dialog_frame(ui, self.title, width, height, self.closable)
        buttons: list[tuple[str, Effect]] = [(label, Close(then)) for label, then in self.answers]
        if self.page + 1 < len(pages):
            buttons = [
                (f"More ({self.page + 1} of {len(pages)})", assign(self, "page", self.page + 1))
            ]
        button_row(ui, cut_bottom(inside, 48), buttons)
        ui.paragraph(text, inside, MESSAGE_SIZE)


@dataclass
class Prompt(Dialog):
    """Asks for a line of text, with a keyboard on screen. `accept` may raise ValueError."""

    title: str
    accept: Callable[[str], Effect]
    text: str = ""
    numeric: bool = False
    secret: bool = False
    longest: int = 60
    problem: str = ""
    capitals: bool = False
    untouched: bool = True  # typing replaces a number that was offered

    def on_text(self, text: str) -> None:
        kept = "" if self.numeric and self.untouched else self.text
        self.text = (kept + "".join(filter(str.isprintable, text))).lstrip()[: self.longest]
        self.problem, self.untouched, self.capitals = "", False, False

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.DELETE:
            self.text, self.problem, self.untouched = self.text[:-1], "", False
        return super().on_intent(intent)

    def _submit(self) -> Effect:
        try:
            return Close(self.accept(self.text.strip()))
        except ValueError as problem:
            self.problem = str(problem)
            return None

    def _key(self, text: str) -> Effect:
        return lambda: self.on_text(text)

    def draw(self, ui: Ui) -> None:
        entry_height = 52 if self.longest <= 60 else 110
        inside = dialog_frame(ui, self.title, 480 if self.numeric else 760, 408 + entry_height)
        entry = cut_top(inside, entry_height, 2)
        ui.panel(entry, theme.POSITIVE, theme.WELL)
        shown = "•" * len(self.text) if self.secret else self.text
        shown = shown.upper() if self.longest <= 3 else shown  # initials
        ui.paragraph(shown + "|", inset(entry, 12, 4), 22, middle=True)
        ui.text(self.problem, cut_top(inside, 28, 2), colour=theme.WRONG)
        layout = (*DIGITS[:-1], "0") if self.secret else DIGITS if self.numeric else LETTERS
        *key_rows, last = rows(inside, len(layout) + 1, 6)
        capitals = self.capitals or not self.text or self.longest <= 3
        for row, keys in zip(key_rows, layout, strict=True):
            for cell, key in zip(columns(row, len(keys), 6), keys, strict=True):
                letter = key.upper() if capitals else key
                button(ui, cell, letter, self._key(letter), name=f"key {key.upper()}", size=20)
        cells = columns(last, 2 if self.numeric else (1, 2, 1, 1), 6)
        if not self.numeric:
            shift = assign(self, "capitals", not self.capitals)
            button(ui, cells[0], "Shift", shift, chosen=self.capitals)
            button(ui, cells[1], "Space", self._key(" "))
        button(ui, cells[-2], "Delete", Intent.DELETE)
        button(ui, cells[-1], "OK", self._submit, primary=True)
