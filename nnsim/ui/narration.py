"""What a screen reader is told, made from what the screen says."""

from typing import NamedTuple

from nnsim.messages import NO_TEXT, Text, _, joined, verbatim
from nnsim.ui.canvas import Written
from nnsim.ui.controls import Control

# For buttons that have only an icon and no hint, and for pictures that can be pressed.
ICON_NAMES = {
    "close": _("Close"),
    "left": _("Previous"),
    "right": _("Next"),
    "plus": _("One more"),
    "minus": _("One fewer"),
    "bin": _("Remove"),
}
PICTURE_NAMES = {
    "field": _("The field of points"),
    "network": _("The network"),
    "pad": _("The drawing pad"),
}
CAPTION_ROOM = 34  # above a slider or a stepper


class Narration(NamedTuple):
    focus: str = ""
    news: str = ""  # what has come onto the screen
    readouts: str = ""
    screen: tuple[str, ...] = ()


def name_of(control: Control, lines: list[Written]) -> Text:
    """Its own name, or else the words on it; and then its state and its hint."""
    room = control.rect.copy()
    if control.adjust:
        room.y, room.h = room.y - CAPTION_ROOM, room.h + CAPTION_ROOM
    words = " ".join(each.text for each in lines if room.collidepoint(each.rect.center))
    name = control.name or PICTURE_NAMES.get(control.id) or verbatim(words)
    kind = NO_TEXT
    if control.adjust:
        kind = _("Left and right change it")
    elif control.is_picture:
        kind = _("Enter puts a cursor on it")
    state = _("chosen") if control.is_chosen else NO_TEXT
    return joined([name, state, control.hint, kind], ". ")


def fresh_words(lines: list[Written], before: tuple[str, ...], controls: list[Control]) -> str:
    """Buttons are read when they get the focus, and bare numbers would only be noise."""
    buttons = [each.rect for each in controls if not each.is_picture]
    return " ".join(
        line.text
        for line in lines
        if line.text not in before and sum(map(str.isalpha, line.text)) > 1
        if not any(rect.collidepoint(line.rect.center) for rect in buttons)
    )
