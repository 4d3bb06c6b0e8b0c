"""The help overlay, drawn from the table of bindings, with the comfort settings."""

from dataclasses import dataclass
from math import ceil

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.input.bindings import BINDINGS, Binding
from nnsim.storage.preferences import Preferences
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, dialog_frame
from nnsim.ui.effects import Close, Effect, assign
from nnsim.ui.layout import box, cells, columns, cut_bottom, cut_left, cut_right, cut_top
from nnsim.ui.numbers import percent
from nnsim.ui.widgets import button, slider

POINTER_HELP = (
    "Click or drag on the field to add points; the right button adds the other colour. "
    "Point at a neuron or an edge to see its numbers, and drag an edge up or down to change it. "
    "On a gamepad (buttons in yellow), the left stick moves a cursor."
)


@dataclass
class Help(Dialog):
    preferences: Preferences

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent in (Intent.HELP, Intent.BACK) else None

    def draw(self, ui: Ui) -> None:
        inside = dialog_frame(ui, "How to play", 1080, 1150 if ui.upright else 680)
        ui.paragraph(POINTER_HELP, cut_top(inside, 66 if ui.upright else 44), colour=theme.DIM)
        volume, motion, screen = columns(cut_bottom(inside, 62), 3, 20)
        settings = self.preferences
        shown = "muted" if settings.muted else percent(settings.volume, 0)
        slider(
            ui, volume, "Volume", shown, [i / 10 for i in range(11)], settings.volume, self._volume
        )
        calm = assign(settings, "reduced_motion", not settings.reduced_motion)
        button(ui, cut_bottom(motion, 48), "Reduced motion", calm, chosen=settings.reduced_motion)
        button(
            ui, cut_bottom(screen, 48), "Fullscreen", Intent.FULLSCREEN, chosen=settings.fullscreen
        )

        listed = [binding for binding in BINDINGS if binding.help]
        across = 1 if ui.upright else 2
        down = ceil(len(listed) / across)
        grid = cells(inside, across, down, 4)
        for index, binding in enumerate(listed):
            _draw_binding(ui, grid[index % down * across + index // down], binding)

    def _volume(self, volume: float) -> Effect:
        def adjust() -> None:
            self.preferences.volume, self.preferences.muted = volume, False

        return adjust


def _draw_binding(ui: Ui, rect: FRect, binding: Binding) -> None:
    keys = cut_left(rect, 176)
    for key in binding.keys:
        cap = cut_left(keys, max(30, ui.text_width(key, bold=True) + 14), 4)
        ui.rect(box(cap.center, cap.w, 28), theme.RAISED, 6)
        ui.text(key, cap, align="centre", bold=True)
    cut_right(rect, 16)
    pad = "D-pad" if len(binding.buttons) == 4 else " ".join(binding.buttons)
    ui.text(pad, cut_right(rect, 50), colour=theme.ACCENT, align="right")
    ui.text(binding.help, rect)
