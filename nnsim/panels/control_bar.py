"""The controls along the bottom: all that a beginner needs."""

from pygame import FRect

from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.playback import SPEEDS
from nnsim.panels.setting_controls import setting_control
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect
from nnsim.ui.layout import box, columns, inset, rows
from nnsim.ui.widgets import button, slider

RUN_SHARES = (112, 88, 92, 150)
SETTING_SHARES = {"shape": 138, "hidden": 138, "activation": 138, "learning_rate": 150}
MORE_SHARE = 92


def draw_control_bar(
    ui: Ui, rect: FRect, experiment: Experiment, view: View, more: Effect, links: bool
) -> None:
    """`more` is what the More button does; with None there is no such button."""
    ui.panel(rect)
    inside = inset(rect, 10, 6)
    first, second = list(RUN_SHARES), list(SETTING_SHARES.values())
    extra = [MORE_SHARE] * bool(more)
    if ui.upright:
        upper, lower = rows(inside, 2)
        places = columns(upper, first, 12) + columns(lower, second + extra, 12)
    else:
        places = columns(inside, first + second + extra, 12)
    start, step, reset, speed, *settings = places

    def key(place: FRect) -> FRect:
        return box(place.center, place.w, theme.TARGET + 12)

    playback = experiment.playback
    label, icon = ("Pause", "pause") if playback.running else ("Start", "play")
    is_next = not (playback.running or experiment.diverged)
    button(
        ui,
        key(start),
        label,
        commands.StartOrPause(),
        icon=icon,
        name="Start",
        primary=is_next,
        size=20,
    )
    button(
        ui, key(step), "Step", commands.NextPhase(), icon="step", hint="One phase of one step (S)"
    )
    button(
        ui,
        key(reset),
        "Reset",
        commands.RESET,
        icon="reset",
        hint="Back to the starting weights (R)",
    )
    slider(
        ui,
        speed,
        "Speed",
        playback.speed.label,
        range(len(SPEEDS)),
        playback.index,
        lambda index: commands.SetSpeed(int(index)),
        hint="From slow motion to turbo",
    )
    for place, name in zip(settings, SETTING_SHARES, strict=False):
        setting_control(ui, place, experiment, name, links)
    if more:
        button(ui, key(settings[-1]), "More", more, icon="sliders", chosen=bool(view.lab_tab))
