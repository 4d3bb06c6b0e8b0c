"""The controls along the bottom: all that a beginner needs, and nothing that is locked."""

from dataclasses import dataclass

from nnsim.game import commands
from nnsim.game.playback import SPEEDS
from nnsim.game.settings import Settings
from nnsim.messages import Text, _
from nnsim.panels.setting_controls import setting_control
from nnsim.ui import theme
from nnsim.ui.effects import Effect
from nnsim.ui.labels import OneLine
from nnsim.ui.layout import SPRING, AtLeast, Card, Grow, Middle, Node, Row, flow
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON, HEADING
from nnsim.ui.widgets import Button, caption, slider

BAR_SETTINGS = ("shape", "hidden", "activation", "learning_rate")


@dataclass(frozen=True)
class BarProps:
    settings: Settings
    data_title: Text
    unlocked: tuple[str, ...]  # of BAR_SETTINGS
    can_train: bool
    running: bool
    diverged: bool
    speed: int
    more: Effect  # with None there is no such button
    is_lab_open: bool
    links: bool  # to the lessons


def _reset() -> Button:
    hint = _("Back to the starting weights (R)")
    return Button("reset", _("Reset"), commands.RESET, icon="reset", hint=hint)


def _more(props: BarProps) -> Button:
    return Button("more", _("More"), props.more, icon="sliders", chosen=props.is_lab_open)


@panel
def short_bar(props: BarProps) -> Node:
    """All that is left where there is no training and no setting."""
    return Row(_reset(), _more(props) if props.more else None)


@panel
def control_bar(props: BarProps) -> Node:
    def key(button: Button, weight: float = 0.65) -> Node:
        return Grow(Middle(AtLeast(button, 0, theme.TARGET + 12)), weight)

    cells = [key(_reset())]
    if props.can_train:
        labels = _("Start"), _("Pause")
        start = Button(
            "start",
            labels[props.running],
            commands.StartOrPause(),
            icon="pause" if props.running else "play",
            primary=not (props.running or props.diverged),
            style=HEADING,
            like=labels,
        )
        step = Button(
            "step",
            _("Step"),
            commands.NextPhase(),
            icon="step",
            hint=_("One phase of one step (S)"),
        )
        cells = [key(start, 0.8), key(step), *cells, Grow(_speed(props.speed), 1.1)]
    for name in props.unlocked:
        cells.append(Grow(setting_control(props.settings, name, props.links, props.data_title)))
    if absent := len(BAR_SETTINGS) - len(props.unlocked) + 2.5 * (not props.can_train):
        cells.append(Grow(SPRING, absent))  # so that the rest keep their sizes
    if props.more:
        cells.append(key(_more(props)))
    return Card(flow(cells, 12), 10, 6)


def _speed(index: int) -> Node:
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
