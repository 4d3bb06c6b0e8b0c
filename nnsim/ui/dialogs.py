"""Dialogs: boxes that hold all attention until they are closed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from pygame import FRect

from nnsim.input.actions import Intent, Press
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Close, Effect, Request, assign
from nnsim.ui.layout import box, columns, cut_bottom, cut_right, cut_top, inset
from nnsim.ui.widgets import button

MESSAGE_SIZE = 20


class Dialog(Request):
    """Used as an effect, it opens itself."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent is Intent.BACK else None

    def on_press(self, press: Press, has_focus: bool) -> bool:
        """Has the first say on a key, and returns whether it took it."""
        return False

    def on_text(self, text: str) -> None:
        """Takes typed text, if it has a use for it."""


def dialog_frame(ui: Ui, title: str, width: float, height: float, closable: bool = True) -> FRect:
    """Draws an empty dialog, and returns the room inside it."""
    rect = box(ui.screen.center, min(width, ui.screen.w - 24), min(height, ui.screen.h - 24))
    ui.panel(rect, theme.FAINT)
    inside = inset(rect, 24, 18)
    top = cut_top(inside, theme.TARGET)
    if closable:
        button(ui, cut_right(top, theme.TARGET), "", Intent.BACK, icon="close")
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
    cancel: Effect = None
    closable: ClassVar[bool] = True

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.cancel) if intent is Intent.BACK else None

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
