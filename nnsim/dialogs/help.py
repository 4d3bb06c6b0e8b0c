"""The help overlay, drawn from the table of bindings, with the comfort settings."""

from dataclasses import dataclass
from math import ceil

from nnsim.input.actions import Intent
from nnsim.input.bindings import BINDINGS, Binding
from nnsim.messages import Text, _, joined, verbatim
from nnsim.storage.preferences import Preferences
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Dialog, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import Card, Grow, Middle, Node, Row, Share, Wide
from nnsim.ui.numbers import percent
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON
from nnsim.ui.widgets import Button, caption, slider

VOLUMES = [i / 10 for i in range(11)]
WORDED_KEYS = _("Space"), _("Shift"), _("Ctrl"), _("Enter"), _("Esc"), _("PageUp"), _("PageDown")
KEY_NAMES = {name.id: name for name in WORDED_KEYS}
POINTER_HELP = _(
    "Click or drag on the field to add points; the right button adds the other colour. "
    "Point at a neuron or an edge to see its numbers, and drag an edge up or down to change it. "
    "A gamepad's buttons are on the right, and its left stick moves a cursor."
)


@dataclass(eq=False)
class Help(Dialog):
    preferences: Preferences
    left_out: frozenset[str]  # keys that the platform keeps for itself

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent in (Intent.HELP, Intent.BACK) else None

    def layout(self, screen: Screen) -> Node:
        settings = self.preferences
        level = _("muted") if settings.muted else verbatim(percent(settings.volume, 0))
        volume = slider(
            "volume",
            caption(_("Volume")),
            OneLine(level, BUTTON),
            VOLUMES,
            settings.volume,
            lambda volume: Call(self._set_volume, volume),
        )
        switches = (
            Button(
                "reduced-motion",
                _("Reduced motion"),
                Call(self._toggle_motion),
                chosen=settings.reduced_motion,
            ),
            Button("comfort", _("Language and display"), Close(Intent.COMFORT), icon="globe"),
            Button("fullscreen", _("Fullscreen"), Intent.FULLSCREEN, chosen=settings.fullscreen),
        )
        comfort = Row(Share(volume), *(Share(Middle(each)) for each in switches), gap=20)
        return dialog_box(
            _("How to play"),
            Grow(_bindings(1 if screen.upright else 2, self.left_out)),
            comfort,
            width=1160,
        )

    def _set_volume(self, volume: float) -> None:
        self.preferences.volume, self.preferences.muted = volume, False

    def _toggle_motion(self) -> None:
        self.preferences.reduced_motion = not self.preferences.reduced_motion


@panel
def _bindings(across: int, left_out: frozenset[str]) -> Node:
    lines = [
        _line(binding) for binding in BINDINGS if binding.help and left_out.isdisjoint(binding.keys)
    ]
    down = ceil(len(lines) / across)
    rows = (Row(*map(Share, [*lines[row::down], Node()][:across]), gap=20) for row in range(down))
    return Paged("help", Label(POINTER_HELP, colour=theme.DIM), *rows, gap=8)


def _key_name(key: str) -> Text:
    return joined((KEY_NAMES.get(part, verbatim(part)) for part in key.split("+")), "+")


def _line(binding: Binding) -> Node:
    caps = (
        Middle(Card(OneLine(_key_name(key), BUTTON), 9, 4, theme.RAISED, theme.RAISED))
        for key in binding.keys
    )
    pad = _("D-pad") if len(binding.buttons) == 4 else verbatim(" ".join(binding.buttons))
    keys = Wide(Row(*caps, gap=4), 176)
    return Row(keys, Grow(Label(binding.help)), OneLine(pad, colour=theme.ACCENT, align="right"))
