"""Asks for a line of text, with a keyboard on screen."""

from collections.abc import Callable
from dataclasses import InitVar, dataclass

from nnsim.input.actions import DIRECTIONS, Intent, Press
from nnsim.messages import NO_TEXT, Text, _, local, text_of, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Dialog, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Column, Grow, Node, Pad, Picture, Row
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, HEADING, LEAD
from nnsim.ui.text_box import TextBox
from nnsim.ui.widgets import Button

KEY_HEIGHT = 48
# Translators: the rows of your keyboard, with all of your letters. Spaces part the rows.
LETTERS = _("qwertyuiop asdfghjkl' zxcvbnm,.?")
ENGLISH = tuple(LETTERS.id.split())
SIGNS = ("1234567890", "-_:/\\~()@&", '!"#%+=*;<>', "[]$€£^|,.?")
DIGITS, PIN_DIGITS = ("789", "456", "123", "-0."), ("123", "456", "789", "0")


@dataclass(eq=False)
class Prompt(Dialog):
    """`accept` may raise ValueError. `on_change` hears of each edit, so that none can be lost."""

    title: Text
    accept: Callable[[str], Effect]
    offered: InitVar[str] = ""
    numeric: bool = False
    secret: bool = False
    longest: int = 60
    on_change: Callable[[str], None] | None = None
    cancel: Effect = None
    problem: Text = NO_TEXT
    about: Text = NO_TEXT  # a question that is too long for the title
    capitals: bool = False
    layer: int = 0  # letters, signs, or Latin letters where the language has others

    def __post_init__(self, offered: str) -> None:
        self.box = TextBox(offered, self.longest)
        self.box.move(len(offered))
        if self.numeric:  # typing replaces a number that was offered
            self.box.select_all()

    def on_text(self, text: str) -> None:
        is_initials = self.longest <= 3 and not self.numeric
        self.box.insert(text.replace(".", "").replace(" ", "") if is_initials else text)
        self.capitals = False
        self._edited()

    @property
    def selected_text(self) -> str:
        return self.box.text[self.box.selection]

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
        self.problem = NO_TEXT
        if self.on_change:
            self.on_change(self.box.text.strip())

    def _submit(self) -> Effect:
        try:
            return Close(self.accept(self.box.text.strip()))
        except ValueError as problem:
            self.problem = text_of(problem)
            return None

    def _shift(self) -> None:
        self.capitals = not self.capitals

    def _toggle_signs(self) -> None:
        self.layer = (self.layer + 1) % (2 if "a" in str(LETTERS) else 3)

    def _rows(self) -> tuple[str, ...]:
        if self.numeric or self.secret:
            return PIN_DIGITS if self.secret else (*DIGITS[:-1], local(DIGITS[-1]))
        own = tuple(str(LETTERS).split())
        if self.layer == 2:
            return SIGNS[0], *ENGLISH
        return SIGNS if self.layer else (SIGNS[0], *own)

    def layout(self, screen: Screen) -> Node:
        text = self.box.text
        is_initials = self.longest <= 3 and len(text.upper()) == len(text)
        shown = "•" * len(text) if self.secret else text.upper() if is_initials else text
        height = 52 if self.longest <= 60 else 146
        entry = Picture(lambda canvas, rect: self.box.draw(canvas, rect, shown), 0, height)
        problem = AtLeast(Label(self.problem, colour=theme.WRONG), 0, BODY.pitch + 6)
        keys = self._rows()
        capitals = self.capitals or not text or self.longest <= 3
        for_words = (
            Grow(Button("shift", _("Shift"), Call(self._shift), chosen=self.capitals)),
            Grow(
                Button(
                    "signs",
                    verbatim(": / \\" if "a" in str(LETTERS) else ": / abc"),
                    Call(self._toggle_signs),
                    chosen=self.layer > 0,
                )
            ),
            Grow(Button("space", _("Space"), Call(self.on_text, " ")), 2),
        )
        last = Row(
            *(() if self.numeric else for_words),
            Grow(Button("delete", _("Delete"), Intent.DELETE)),
            Grow(Button("ok", _("OK"), Call(self._submit), primary=True)),
            gap=6,
        )
        keyboard = Column(_keys(keys, capitals, self.on_text), AtLeast(last, 0, KEY_HEIGHT), gap=6)
        about = Pad(Label(self.about, LEAD), 0, 3) if self.about else None
        body = Column(about, Grow(entry), problem, keyboard, gap=2)
        return dialog_box(self.title, Grow(body), width=480 if self.numeric else 760)


@panel
def _keys(rows: tuple[str, ...], capitals: bool, press: Callable[[str], None]) -> Node:
    def key(letter: str) -> Node:
        shown = letter.upper() if capitals and letter != "ß" else letter
        button = Button(f"key-{letter}", verbatim(shown), Call(press, shown), style=HEADING)
        return Grow(AtLeast(button, 0, KEY_HEIGHT))

    return Column(*(Row(*map(key, row), gap=6) for row in rows), gap=6)
