"""The card with the pad: the answer above it, and below it the classes that a drawing can join."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from nnsim.game.album import Album
from nnsim.game.own_words import shortened
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import NO_TEXT, Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.keys import name_in_room
from nnsim.ui.labels import Label, OneLine, meter
from nnsim.ui.layout import AtLeast, Card, Column, Grow, Middle, Node, Rest, Row, Share, grid
from nnsim.ui.numbers import rough_chance
from nnsim.ui.panel import Slot, panel
from nnsim.ui.styles import BODY, LEAD, SIGN, SPACIOUS
from nnsim.ui.widgets import Button, caption


@dataclass(frozen=True)
class Guess:
    """With no `name`, there is only the remark."""

    remark: Text
    name: str = ""
    label: int = 0
    progress: int | None = None  # in percent, while its pictures are being made

    @classmethod
    def of(cls, example: WorkedExample, album: Album, is_trained: bool) -> "Guess":
        label = int(example.answer)
        remark = _("{chance} sure", chance=rough_chance(example.chances[label]))
        return cls(remark if is_trained else _("A blind guess"), album.class_names[label], label)


@panel
def guess(said: Guess) -> Node:
    if said.progress is not None:
        return Middle(Column(caption(said.remark), meter(said.progress / 100, theme.POSITIVE)))
    if not said.name:
        return Label(said.remark, LEAD)
    colour = theme.CLASSES[said.label]
    if len(said.name) <= 2:
        return Row(
            caption(_("It reads")),
            OneLine(verbatim(said.name), SIGN, colour),
            Grow(Label(said.remark, LEAD)),
            gap=10,
        )
    name = name_in_room(said.name, SPACIOUS.strong, colour)
    return Middle(Column(name, OneLine(said.remark, BODY, theme.DIM), gap=-4))


@panel
def easel(
    album: Album,
    question: Text,
    teach: Callable[[int], Effect] | None,
    clear: Effect,
    is_wide: bool,
) -> Node:
    """Its slots are the pad and the guess. With no `teach`, there is no drawing to teach from."""
    count = len(album.class_names)
    across = ceil(count / ceil(count / (5 if album.has_digits or count > 8 else 4)))

    def button(label: int, name: str, examples: int) -> Node:
        is_counted = not album.has_digits and across <= 3
        words = shortened(name, 33 // across - 3 * is_counted) + f" ({examples})" * is_counted
        return Button(
            f"it-is-{label}",
            verbatim(words),
            teach and Call(teach, label),
            chosen=teach is not None,
            tint=theme.CLASSES[label],
            hint=_("Add the drawing to {name}", name=name) if len(words) < len(name) else NO_TEXT,
            one_line=True,
        )

    buttons = list(map(button, range(count), album.class_names, album.counts))
    top = AtLeast(
        Row(Share(Slot("guess")), Middle(Button("clear", _("Clear"), clear, icon="erase"))),
        0,
        2 * LEAD.pitch + 10,
    )
    asked = AtLeast(Label(question, colour=theme.TEXT if teach else theme.DIM), 0, 28)
    below = Column(asked, grid(buttons, across, 4), gap=2)
    if is_wide:
        return Card(Row(Share(Slot("pad")), Share(Middle(Column(top, below, gap=20))), gap=16))
    return Card(Column(top, Rest(Slot("pad")), below, gap=4))
