"""Dialogs: boxes that hold all attention until they are closed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pygame import FRect

from nnsim.files.problems import FileProblem
from nnsim.input.actions import Intent, Press
from nnsim.messages import NO_TEXT, Text, _
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.effects import Close, Effect, Request
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import box
from nnsim.ui.labels import Label
from nnsim.ui.layout import AtLeast, Card, Column, Grow, Middle, Node, Picture, Row, Wrapper, flow
from nnsim.ui.paging import Paged
from nnsim.ui.styles import DIALOG_TITLE, LEAD, STORY
from nnsim.ui.widgets import Button

USUAL_WIDTH = 760


class Dialog(Request):
    """Used as an effect, it opens itself."""

    def work(self, has_time: Callable[[], bool]) -> Effect:
        """Called once a frame, in place of the scene's."""
        return None

    def update(self, frame: Frame) -> None:
        """Moves whatever moves in it."""

    def layout(self, screen: Screen) -> Node:
        raise NotImplementedError

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent is Intent.BACK else None

    def on_press(self, press: Press, has_focus: bool) -> bool:
        """Has the first say on a key, and returns whether it took it."""
        return False

    def on_text(self, text: str) -> None:
        """Takes typed text, if it has a use for it."""

    @property
    def selected_text(self) -> str:
        return ""


def dialog_box(
    title: Text,
    *body: Node | None,
    width: float = USUAL_WIDTH,
    closable: bool = True,
    tall: bool = False,
) -> Node:
    """In the middle of the screen, as high as its content; or, if `tall`, as there is room for."""
    close = Middle(Button("close", NO_TEXT, Intent.BACK, icon="close")) if closable else None
    top = AtLeast(Row(Grow(Label(title, DIALOG_TITLE)), close), 0, theme.TARGET)
    card = Card(Column(top, *body), 24, 18, theme.FAINT)

    def draw(canvas: Canvas, room: FRect) -> None:
        wide, highest = min(width, room.w - 24), min(room.h - 24, 1150)
        high = highest if tall else min(card.height(canvas, wide), highest)
        card.draw(canvas, box(room.center, wide, high))

    return Picture(draw)


@dataclass
class Over(Wrapper):
    """Dims what is behind it, and puts that out of reach."""

    behind: Node

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.behind.draw(canvas, rect)
        canvas.block()
        self.child.draw(canvas, rect)


class Answer(NamedTuple):
    id: str
    label: Text
    then: Effect = None
    closes: bool = True


OK = Answer("ok", _("OK"))


def answer_row(answers: Sequence[Answer]) -> Node:
    """The last is the one to press next."""
    buttons = (
        Button(
            answer.id,
            answer.label,
            Close(answer.then) if answer.closes else answer.then,
            primary=answer is answers[-1],
            style=LEAD.strong,
        )
        for answer in answers
    )
    return AtLeast(flow(buttons), 0, 48)


@dataclass(eq=False)
class MessageBox(Dialog):
    """Text, in pages if it is long, above a row of answers."""

    title: Text
    text: Text
    answers: Sequence[Answer] = (OK,)
    cancel: Effect = None
    closable: ClassVar[bool] = True

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.cancel) if intent is Intent.BACK else None

    def layout(self, screen: Screen) -> Node:
        text = Paged("message", Label(self.text, STORY))
        return dialog_box(
            self.title, text, Node(), answer_row(self.answers), closable=self.closable
        )


def failure(problem: FileProblem) -> MessageBox:
    return MessageBox(_("That did not work"), problem.text)
