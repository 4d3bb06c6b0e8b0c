"""Asks for a line of text, with a keyboard on screen."""

from collections.abc import Callable
from dataclasses import InitVar, dataclass
from functools import partial

from nnsim.input.actions import DIRECTIONS, Intent, Press
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, dialog_frame
from nnsim.ui.effects import Close, Effect, assign
from nnsim.ui.layout import columns, cut_top, rows
from nnsim.ui.text_box import TextBox
from nnsim.ui.widgets import button

LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?")
DIGITS = ("789", "456", "123", "-0.")


@dataclass
class Prompt(Dialog):
    """`accept` may raise ValueError. `on_change` hears of each edit, so that none can be lost."""

    title: str
    accept: Callable[[str], Effect]
    offered: InitVar[str] = ""
    numeric: bool = False
    secret: bool = False
    longest: int = 60
    on_change: Callable[[str], None] | None = None
    cancel: Effect = None
    problem: str = ""
    capitals: bool = False

    def __post_init__(self, offered: str) -> None:
        self.box = TextBox(offered, self.longest)
        self.box.move(len(offered))
        if self.numeric:  # typing replaces a number that was offered
            self.box.select_all()

    def on_text(self, text: str) -> None:
        self.box.insert(text)
        self.capitals = False
        self._edited()

    def on_press(self, press: Press, has_focus: bool) -> bool:
        """The arrows move the caret, unless they are picking keys on the screen."""
        is_picking = press.intent in DIRECTIONS and (has_focus or press.device != "keyboard")
        if is_picking or not self.box.edit(press.intent, press.shift):
            return False
        self._edited()
        return True

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.DELETE:
            self.on_press(Press(intent), False)
        return Close(self.cancel) if intent is Intent.BACK else None

    def _edited(self) -> None:
        self.problem = ""
        if self.on_change:
            self.on_change(self.box.text.strip())

    def _submit(self) -> Effect:
        try:
            return Close(self.accept(self.box.text.strip()))
        except ValueError as problem:
            self.problem = str(problem)
            return None

    def draw(self, ui: Ui) -> None:
        text, entry_height = self.box.text, 52 if self.longest <= 60 else 154
        inside = dialog_frame(ui, self.title, 480 if self.numeric else 760, 408 + entry_height)
        is_initials = self.longest <= 3 and len(text.upper()) == len(text)
        shown = "•" * len(text) if self.secret else text.upper() if is_initials else text
        self.box.draw(ui, cut_top(inside, entry_height, 2), shown)
        ui.text(self.problem, cut_top(inside, 28, 2), colour=theme.WRONG)
        layout = (*DIGITS[:-1], "0") if self.secret else DIGITS if self.numeric else LETTERS
        *key_rows, last = rows(inside, len(layout) + 1, 6)
        capitals = self.capitals or not text or self.longest <= 3
        for row, keys in zip(key_rows, layout, strict=True):
            for cell, key in zip(columns(row, len(keys), 6), keys, strict=True):
                letter = key.upper() if capitals else key
                press = partial(self.on_text, letter)
                button(ui, cell, letter, press, name=f"key {key.upper()}", size=20)
        cells = columns(last, 2 if self.numeric else (1, 2, 1, 1), 6)
        if not self.numeric:
            shift = assign(self, "capitals", not self.capitals)
            button(ui, cells[0], "Shift", shift, chosen=self.capitals)
            button(ui, cells[1], "Space", partial(self.on_text, " "))
        button(ui, cells[-2], "Delete", Intent.DELETE)
        button(ui, cells[-1], "OK", self._submit, primary=True)
