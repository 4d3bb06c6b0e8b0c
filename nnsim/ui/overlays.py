"""What belongs to no scene: hovering, easing, pages turned, the focus ring, hints and toasts."""

from pygame import FRect

from nnsim.messages import NO_TEXT, Text
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Drawing, Look, Screen
from nnsim.ui.controls import Control
from nnsim.ui.frame import EASE_SECONDS, Frame, easing
from nnsim.ui.geometry import inset
from nnsim.ui.interaction import Interaction
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card
from nnsim.ui.theme import Colour
from nnsim.ui.toast import best_place, toast_card

HINT_DELAY = 0.7
TOAST_SECONDS = 4
WIDEST_HINT = 640


class Overlays:
    def __init__(self) -> None:
        self.looks: dict[Look, float] = {}
        self.warning = NO_TEXT  # stays for as long as it is set, but gives way to a toast
        self._targets: dict[Look, tuple[float, float]] = {}
        self._fade = 1.0
        self._hinting = ("", 0.0, 0)  # which control, since when, and the gesture then
        self._hinted: Control | None = None
        self._toast, self._toast_until = NO_TEXT, 0.0
        self._placed: tuple[object, FRect] = (None, FRect())

    def new_screen(self) -> None:
        self.looks, self._targets, self._toast = {}, {}, NO_TEXT
        self.fade_in()

    def fade_in(self) -> None:
        self._fade = 0.4

    def toast(self, text: Text, time: float) -> None:
        self._toast, self._toast_until = text, time + TOAST_SECONDS + len(str(text)) / 40

    def is_due(self, time: float) -> bool:
        return bool(self._toast) and time > self._toast_until

    def turn_page(self, id: str, page: int) -> None:
        self.looks["page", id] = page

    def update(self, frame: Frame) -> None:
        """Moves each look of the last drawing towards where it rests."""
        input, looks, share = frame.input, {}, easing(frame.elapsed)
        goals = {
            key: resting
            for key, (resting, _used) in self._targets.items()
            if key in self.looks or key[0] == "eased"
        }
        goals |= {("lift", id): 2 if input.is_held(id) else 1 for id in input.pointed}
        for key, goal in goals.items():
            kind = key[0]
            value = self.looks.get(key, goal if kind == "eased" else 0)
            if kind != "page":
                value += (goal - value) * share
                value = goal if abs(goal - value) < (0.01 if kind == "eased" else 0.04) else value
                frame.animating |= value != goal
            if value or kind == "eased":
                looks[key] = value
        self.looks = looks
        if self._fade < 1:
            self._fade = min(1, self._fade + 0.6 * frame.elapsed / EASE_SECONDS)
            frame.animating = True
        if self.is_due(frame.time):
            self._toast = NO_TEXT

    def take_in(self, frame: Frame, drawing: Drawing, screen: Screen) -> None:
        """Learns what a scene has just drawn, before its own turn to draw."""
        self._targets = drawing.looks
        for key, (resting, used) in drawing.looks.items():
            if key[0] == "eased":
                self.looks.setdefault(key, used)
                frame.animating |= resting != used
        self._hinted = self._due_hint(frame)
        if text := self._toast or self.warning:
            buttons = [c.rect for c in drawing.controls if not c.is_picture or c.rect.w < 100]
            if self._placed[0] != (made_for := (text, screen, len(buttons))):
                lines = [line.rect for line in drawing.visible_lines()]
                self._placed = made_for, best_place(Canvas(screen), text, buttons, lines)

    def _due_hint(self, frame: Frame) -> Control | None:
        input = frame.input
        mouse, control = input.pointers.get("mouse"), input.controls.get(input.focus or "")
        if control is None and mouse and not mouse.holding:
            control = input.control_at(mouse.spot)
        if (id := control.id if control else "") != self._hinting[0]:
            self._hinting = (id, frame.time, input.gesture)
        if control is None or not control.hint or input.gesture != self._hinting[2]:
            return None
        is_early = frame.time - self._hinting[1] < HINT_DELAY
        frame.animating |= is_early
        return None if is_early else control

    def draw(self, canvas: Canvas, input: Interaction) -> None:
        if text := self._toast or self.warning:
            colour: Colour = theme.ACCENT if self._toast else theme.WRONG
            canvas.cover(self._placed[1])
            toast_card(text, colour).draw(canvas, self._placed[1])
        if self._fade < 1:
            canvas.darken(canvas.screen.rect, self._fade)
        if focused := input.controls.get(input.focus or ""):
            canvas.rect(inset(focused.rect, -2), theme.WHITE, theme.RADIUS, 2)
        for pointer in input.pointers.values():
            if pointer.is_cursor and not input.is_steering:
                canvas.circle(pointer.spot, 13, theme.GROUND, 6)
                canvas.circle(pointer.spot, 11.5, theme.ACCENT, 3)
        if self._hinted:
            _draw_hint(canvas, self._hinted)


def _draw_hint(canvas: Canvas, control: Control) -> None:
    card = Card(Label(control.hint, align="centre"), 12, 6, theme.FAINT, theme.GROUND)
    width = min(card.widths(canvas)[1], WIDEST_HINT)
    rect = FRect(0, 0, width, card.height(canvas, width))
    rect.midbottom = (control.rect.centerx, control.rect.y - 28)
    if rect.y < 0:
        rect.y = control.rect.bottom + 8
    rect.clamp_ip(inset(canvas.screen.rect, 4))
    canvas.cover(rect)
    card.draw(canvas, rect)
