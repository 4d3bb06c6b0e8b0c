"""What every panel draws with: a canvas, plus time, controls and sound."""

from collections.abc import Callable
from math import exp

from pygame import FRect, Surface, Vector2

from nnsim.game.commands import Command
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Effect
from nnsim.ui.interaction import Interaction
from nnsim.ui.layout import inset
from nnsim.ui.sound import Sound

EASE_SECONDS = 0.15
HINT_DELAY = 0.7


class Ui(Canvas):
    def __init__(self, surface: Surface, sound: Sound) -> None:
        super().__init__(surface)
        self.sound = sound
        self.input = Interaction()
        self.time = 0.0  # seconds
        self.elapsed = 0.0  # seconds since the last drawn frame
        self.between_ticks = 0.0  # 0 to 1, for drawing movement smoothly
        self.frame_count = 0
        self.changes = 0  # rises with every effect that is carried out
        self.detail = 1.0  # falls when frames run late
        self.reduced_motion = False
        self.animating = True  # whether the next frame will differ even without input
        self.allows: Callable[[Command], bool] = lambda command: True
        self.controls: dict[str, Control] = {}
        self.eased: dict[str, float] = {}
        self._eased_before: dict[str, float] = {}
        self._hinting = ("", 0.0, 0)  # which control, since when, and the gesture then
        self._fade = 1.0

    def fade_in(self) -> None:
        self._fade = 0.4

    def start_frame(self, surface: Surface, elapsed: float) -> None:
        self.begin(surface)
        self.elapsed, self.animating = elapsed, False
        self.controls = {}
        self.frame_count += 1
        self.input.look()
        self._eased_before, self.eased = self.eased, {}

    def finish_frame(self) -> None:
        self.input.controls, self.input.screen = self.controls, self.screen
        if self._fade < 1:
            self._fade = min(1, self._fade + 0.6 * self.elapsed / EASE_SECONDS)
            self.darken(self.screen, self._fade)
            self.animating = True
        if focused := self.controls.get(self.input.focus or ""):
            self.rect(inset(focused.rect, -2), theme.WHITE, theme.RADIUS, 2)
        for hand in self.input.hands.values():
            if hand.is_cursor:
                self.circle(hand.spot, 13, theme.GROUND, 6)
                self.circle(hand.spot, 11.5, theme.ACCENT, 3)
        self._draw_hint()

    def unique(self, name: str) -> str:
        """Two controls may have one label, as a tab and a setting do, but never one name."""
        while name in self.controls:
            name += " again"
        return name

    def add(self, control: Control) -> Vector2 | None:
        """Makes a control live, and returns the spot where it is being pointed at, if it is."""
        assert control.name not in self.controls, control.name
        self.controls[control.name] = control
        return self.input.pointing_at(control.name)

    def block_controls(self) -> None:
        """Dims all that is drawn so far and puts it out of reach, as behind a dialog."""
        self.darken(self.screen)
        self.controls, self.written = {}, []

    def is_locked(self, effect: Effect) -> bool:
        return isinstance(effect, Command) and not self.allows(effect)

    def is_turn(self, turn: int) -> bool:
        """Costly redraws take turns, so that no frame has them all. There are three turns."""
        self.animating = True
        return self.frame_count % 3 == turn

    def easing(self, seconds: float = EASE_SECONDS) -> float:
        """The share of the way to its target that an eased value covers in this frame."""
        return 1 - exp(-3 * self.elapsed / seconds)

    def ease(self, name: str, target: float, seconds: float = EASE_SECONDS) -> float:
        value = self._eased_before.get(name, target)
        value += (target - value) * self.easing(seconds)
        if abs(target - value) < 0.004:
            value = target
        self.animating |= value != target
        self.eased[name] = value
        return value

    def _draw_hint(self) -> None:
        mouse = self.input.hands.get("mouse")
        control = self.controls.get(self.input.focus or "")
        if control is None and mouse and not mouse.holding:
            control = self.input.control_at(mouse.spot)
        name = control.name if control else ""
        if name != self._hinting[0]:
            self._hinting = (name, self.time, self.input.gesture)
        if control is None or not control.hint or self.input.gesture != self._hinting[2]:
            return
        if self.time - self._hinting[1] < HINT_DELAY:
            self.animating = True
            return
        rect = FRect(0, 0, self.text_width(control.hint) + 24, 32)
        rect.midbottom = (control.rect.centerx, control.rect.y - 28)
        if rect.y < 0:
            rect.y = control.rect.bottom + 8
        rect.clamp_ip(inset(self.screen, 4))
        self.panel(rect, theme.FAINT, theme.GROUND)
        self.cover(rect)
        self.text(control.hint, rect, align="centre")
