"""The controls along the bottom: all that a beginner needs, and nothing that is locked."""

from dataclasses import dataclass, replace

from nnsim.game import commands
from nnsim.game.settings import Settings
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.setting_controls import setting_control
from nnsim.panels.transport import speed_slider, start_button, step_button
from nnsim.ui import theme
from nnsim.ui.effects import Effect
from nnsim.ui.layout import SPRING, AtLeast, Card, FirstFit, Grow, Middle, Node, Row, flow
from nnsim.ui.panel import panel
from nnsim.ui.widgets import Button

BAR_SETTINGS = ("shape", "hidden", "activation", "learning_rate")


@dataclass(frozen=True)
class BarProps:
    settings: Settings
    data_title: Text
    unlocked: tuple[str, ...]  # of BAR_SETTINGS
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


def _cells(props: BarProps, has_words: bool) -> list[Node]:
    def key(button: Button, weight: float = 0.65) -> Node:
        if not (has_words or button.id == "start"):
            button = replace(button, label=NO_TEXT, hint=button.hint or button.label)
        return Grow(Middle(AtLeast(button, 0, theme.TARGET + 12)), weight)

    speed = Grow(speed_slider(props.speed), 1.1)
    start = start_button(props.running, is_next=not props.diverged)
    cells = [key(start, 0.8), key(step_button()), key(_reset()), speed]
    for name in props.unlocked:
        cells.append(Grow(setting_control(props.settings, name, props.links, props.data_title)))
    if absent := len(BAR_SETTINGS) - len(props.unlocked):
        cells.append(Grow(SPRING, absent))  # so that the rest keep their sizes
    if props.more:
        cells.append(key(_more(props)))
    return cells


@panel
def control_bar(props: BarProps) -> Node:
    """A second row takes much from the pictures, so the buttons lose their words first."""
    whole, brief = _cells(props, has_words=True), _cells(props, has_words=False)
    return Card(FirstFit(Row(*whole, gap=12), Row(*brief, gap=12), flow(whole, 12)), 10, 6)
