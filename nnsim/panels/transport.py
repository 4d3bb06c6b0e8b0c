"""The controls that start, step and pace training."""

from nnsim.game import commands
from nnsim.game.playback import SPEEDS
from nnsim.messages import _
from nnsim.ui.labels import OneLine
from nnsim.ui.layout import Node
from nnsim.ui.styles import BUTTON, HEADING
from nnsim.ui.widgets import Button, caption, slider


def start_button(running: bool, is_next: bool) -> Button:
    labels = _("Start"), _("Pause")
    return Button(
        "start",
        labels[running],
        commands.StartOrPause(),
        icon="pause" if running else "play",
        primary=is_next and not running,
        style=HEADING,
        like=labels,
    )


def step_button() -> Button:
    hint = _("One phase of one step (S)")
    return Button("step", _("Step"), commands.NextPhase(), icon="step", hint=hint)


def speed_slider(index: int) -> Node:
    shown = OneLine(
        SPEEDS[index].label, BUTTON, align="right", like=tuple(each.label for each in SPEEDS)
    )
    return slider(
        "speed",
        caption(_("Speed")),
        shown,
        range(len(SPEEDS)),
        index,
        lambda chosen: commands.SetSpeed(int(chosen)),
        _("From slow motion to turbo"),
    )
