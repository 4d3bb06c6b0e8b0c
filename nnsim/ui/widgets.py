"""Buttons, sliders and the like. Each has an id, which is never shown, and a label, which is."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Call, Effect
from nnsim.ui.geometry import box, inset
from nnsim.ui.labels import Label, OneLine, icon
from nnsim.ui.layout import (
    SPRING,
    Column,
    Grow,
    Middle,
    Node,
    Pad,
    Picture,
    Row,
    TallestFit,
    Widths,
    Wrapper,
    flow,
)
from nnsim.ui.narration import ICON_NAMES
from nnsim.ui.styles import BODY, BUTTON, TITLE, Style
from nnsim.ui.theme import TARGET, Colour, mix

PADDING = 10


@dataclass
class Button(Node):
    """With no effect it is greyed out."""

    id: str
    label: Text
    effect: Effect
    _: KW_ONLY
    icon: str = ""
    primary: bool = False
    chosen: bool = False
    hint: Text = NO_TEXT
    style: Style = BUTTON
    tint: Colour | None = None
    focusable: bool = True
    shortcut: Intent | None = None
    like: tuple[Text, ...] = ()  # other labels that it can have, so that its size stays
    one_line: bool = False  # for someone's own words, which are cut short rather than wrapped

    @property
    def _spacing(self) -> float:
        return self.style.usual_size * (1.55 if self.label else 1.15) if self.icon else 0

    def _label(self, text: Text, ink: Colour = theme.TEXT) -> Label:
        return (OneLine if self.one_line else Label)(text, self.style, ink, "centre")

    def widths(self, canvas: Canvas) -> Widths:
        if not self.label:
            return TARGET, TARGET
        each = [self._label(text).widths(canvas) for text in (self.label, *self.like)]
        least, natural = (max(widths) + self._spacing for widths in zip(*each, strict=True))
        return max(least + PADDING, TARGET), max(natural + 2 * PADDING, TARGET)

    def height(self, canvas: Canvas, width: float) -> float:
        text = self._label(self.label).height(canvas, width - PADDING - self._spacing)
        return max(TARGET, self.style.usual_size * 2.4, text + 3)

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        fill, ink = theme.WELL, theme.FAINT
        if self.effect is not None:
            control = Control(
                self.id,
                rect,
                self.effect,
                hint=self.hint,
                primary=self.primary,
                focusable=self.focusable,
                shortcut=self.shortcut,
                name=self.label or (NO_TEXT if self.hint else ICON_NAMES.get(self.icon, NO_TEXT)),
                is_chosen=self.chosen,
            )
            rest = (
                theme.ACCENT
                if self.primary
                else mix(theme.RAISED, theme.POSITIVE, 0.3 * self.chosen)
            )
            fill = mix(rest, theme.WHITE, round(canvas.add(control) * 6) / 50)
            ink = theme.GROUND if self.primary else theme.TEXT
        canvas.rect(rect, fill, 10)
        if self.chosen:
            canvas.rect(rect, self.tint or theme.POSITIVE, 10, 2)
        room = rect.w - PADDING - self._spacing
        lines = [str(self.label)] if self.one_line else canvas.wrap(self.label, self.style, room)
        width = min(max(canvas.text_width(line, self.style) for line in lines), room) * bool(
            self.label
        )
        left = rect.centerx - (width + self._spacing) / 2
        if self.icon:
            size, colour = (
                self.style.usual_size * 1.15,
                self.tint if self.tint and ink == theme.TEXT else ink,
            )
            canvas.icon(self.icon, (left + size / 2, rect.centery), size, colour)
        if self.label:
            words = (
                verbatim(canvas.cut_to(self.label, self.style, width))
                if self.one_line
                else self.label
            )
            self._label(words, ink).draw(canvas, FRect(left + self._spacing, rect.y, width, rect.h))


def choices(options: Iterable[tuple[str, Text, Effect, bool]], style: Style = BUTTON) -> Node:
    """A row of buttons: each one's id, label and effect, and whether it is the chosen one."""
    buttons = (
        Button(id, label, effect, chosen=chosen, style=style)
        for id, label, effect, chosen in options
    )
    return flow(buttons, 4)


def stepper(
    id: str,
    caption: Node | None,
    value: Text,
    turn: Callable[[int], Effect],
    hint: Text = NO_TEXT,
    like: tuple[Text, ...] = (),
) -> Node:
    """A caption above ‹ value ›. Each half of it is a button."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.rect(rect, theme.RAISED, 10)
        canvas.add(Control(id, rect, Call(turn, 1), adjust=turn, hint=hint))
        for way, side in ((-1, "left"), (1, "right")):
            half = FRect(rect.centerx - rect.w / 2 * (way < 0), rect.y, rect.w / 2, rect.h)
            lift = canvas.add(
                Control(f"{id}-{side}", half, Call(turn, way), None, turn, hint, focusable=False)
            )
            colour = theme.ACCENT if lift > 0.5 else theme.DIM
            canvas.icon(side, (rect.centerx + way * (rect.w / 2 - 14), rect.centery), 16, colour)

    shown = Pad(OneLine(value, BUTTON, align="centre", like=like), 23, (TARGET - BUTTON.pitch) / 2)
    return Column(caption and Pad(caption, 4, 1), Behind(shown, draw), gap=0)


def caption(label: Text, style: Style = BODY) -> Node:
    return Label(label, style, theme.DIM)


@dataclass
class Behind(Wrapper):
    """Draws something of the same size first."""

    paint: Callable[[Canvas, FRect], object]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.paint(canvas, rect)
        self.child.draw(canvas, rect)


def slider(
    id: str,
    caption: Node,
    shown: Node,
    stops: Sequence[float],
    value: float,
    choose: Callable[[float], Effect],
    hint: Text = NO_TEXT,
    colour: Colour = theme.POSITIVE,
) -> Node:
    """A caption and its value above a track, whose knob rests on one of `stops`."""
    last = len(stops) - 1
    index = min(range(len(stops)), key=lambda i: abs(stops[i] - value))

    def at(position: int) -> Effect:
        return choose(stops[min(max(position, 0), last)])

    def drag(held: Drag) -> Effect:
        track = inset(held.rect, 12)
        return at(round((held.spot.x - track.x) / track.w * last))

    def draw(canvas: Canvas, rect: FRect) -> None:
        lift = canvas.add(Control(id, rect, None, drag, lambda way: at(index + way), hint))
        track = box(rect.center, rect.w - 24, 6)
        knob = (track.x + track.w * canvas.eased(id, index / last), track.centery)
        canvas.rect(track, theme.RAISED, 3)
        canvas.rect(FRect(track.x, track.y, knob[0] - track.x, 6), colour, 3)
        canvas.circle(knob, 11 if lift > 0.5 else 9, theme.TEXT)

    return Column(Pad(Row(caption, SPRING, shown, gap=3), 4, 1), Picture(draw, 70, TARGET), gap=0)


@dataclass
class Pressable(Wrapper):
    """A large button that holds anything."""

    id: str
    effect: Effect
    primary: bool = False
    colour: Colour = theme.BORDER  # of its border, while it is pointed at
    name: Text = NO_TEXT  # for a screen reader, if it has no words

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        lift = (
            round(
                min(
                    canvas.add(
                        Control(self.id, rect, self.effect, primary=self.primary, name=self.name)
                    ),
                    1,
                )
                * 5
            )
            / 5
        )
        canvas.card(
            rect, mix(theme.BORDER, self.colour, lift), mix(theme.PANEL, theme.RAISED, lift)
        )
        if self.primary:
            canvas.rect(rect, theme.ACCENT, theme.RADIUS, 2)
        self.child.draw(canvas, rect)


def tile(
    id: str,
    title: Text,
    text: Text,
    picture: str,
    effect: Effect,
    colour: Colour = theme.POSITIVE,
    primary: bool = False,
    style: Style = TITLE,
) -> Node:
    """An icon, a title and a line of explanation if there is room."""
    size = style.usual_size
    both = (
        Middle(Column(Label(title, large), Label(text, small, theme.DIM), gap=0))
        for large, small in ((style, style.scaled(0.66)), (style, BODY), (BUTTON, BODY))
    )
    words = TallestFit(*both, Label(title, style))
    inside = Row(icon(picture, size * 1.4, colour, glow=0.3), Grow(words), gap=size * 0.55)
    return Pressable(Pad(inside, size * 0.6, 4), id, effect, primary, colour)
