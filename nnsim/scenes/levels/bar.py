"""A level's buttons and settings: only those that it uses, with a word on any that is new."""

from dataclasses import dataclass
from math import ceil

import numpy as np
from pygame import FRect

from nnsim.core.activations import ACTIVATIONS
from nnsim.game import commands
from nnsim.game.levels.level import ALWAYS_UNLOCKED, UNLOCKABLE, Level
from nnsim.game.settings import SPECS, Settings
from nnsim.messages import NO_TEXT, _
from nnsim.panels.setting_controls import input_toggles, setting_control
from nnsim.panels.transport import speed_slider, start_button, step_button
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Card,
    Column,
    Grow,
    Middle,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Wide,
    flow,
)
from nnsim.ui.paging import PagedGrid
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON, HEADING
from nnsim.ui.widgets import Button, caption

MOST_TOGGLES = 8
PLAINER = {"l2": _("Weight penalty"), "l1": _("Pruning penalty")}
ADVICE = {
    "features": _("Press one to switch it on or off. Its small map appears in the network."),
    "optimizer": _("The optimizer turns the slope into a step."),
    "seed": _("Training can be unlucky. New weights give it another start."),
    "l2": _("It charges for large weights, and that smooths the border. It is called L2."),
}
# How to use the controls that are elsewhere on the screen.
ELSEWHERE = {
    "hidden": _("Press + and − above the network, to add and remove layers and neurons."),
    "weights": _("Press a neuron in the network, to set its weights and its bias by hand."),
    "draw": _("Pick a class under the picture, then press where an example should go."),
    "erase": _("With the eraser, press an example to remove it."),
    "pixels": _("Press a pixel, to flip it."),
    "switch_off": _("Press a hidden neuron, to switch it off."),
    "frozen": _("Press a weight or a neuron, to freeze or thaw it."),
}


@dataclass(frozen=True)
class BarProps:
    level: Level
    settings: Settings
    new: frozenset[str]  # the controls that no earlier level of its pack has
    running: bool
    is_start_next: bool
    try_again: Effect
    speed: int | None  # with None, the pace is not the player's concern


def _key(button: Node, width: float) -> Node:
    return Middle(AtLeast(button, width, theme.TARGET + 12))


@panel
def level_bar(props: BarProps) -> Node:
    level = props.level
    names = [name for name in UNLOCKABLE if name in level.unlocked - ALWAYS_UNLOCKED]
    cells = [cell for name in names if (cell := _control(props, name))]
    keys: list[Node] = []
    if level.training:
        start = start_button(props.running, props.is_start_next)
        if level.course:
            start = Button(
                "start",
                _("Swing"),
                commands.OneStep(),
                icon="step",
                primary=props.is_start_next,
                style=HEADING,
            )
        hint = _("A new attempt with these settings, and all its steps (R)")
        label = _("Try again") if len(cells) <= 5 else NO_TEXT  # the settings need the room
        again = Button("try-again", label, props.try_again, icon="reset", hint=hint)
        keys = [_key(start, 130), Grow(_key(again, 56), 0.5)]
    if props.speed is not None:
        pace = (_key(step_button(), 90), Wide(speed_slider(props.speed), 170))
        keys += pace
        cells.append(Grow(setting_control(props.settings, "stop_at", False)))
    elif len(cells) <= 1 and names:
        by_news = sorted(names, key=lambda name: name not in props.new)
        cells += [
            Grow(_advice(level, name, name in props.new), 1.4) for name in by_news[: 3 - len(cells)]
        ]
    settings = Grow(flow(cells, 14)) if cells else SPRING
    if len(cells) > 4:
        return Card(flow([*keys, *cells], 14), 10, 6)
    return Card(flow([Row(*keys, gap=10), Grow(settings, 20)], 20) if keys else settings, 10, 6)


def has_bar(level: Level) -> bool:
    return level.training or bool(
        level.unlocked & SPECS.keys() - ELSEWHERE.keys() - ALWAYS_UNLOCKED
    )


def _control(props: BarProps, name: str) -> Node | None:
    settings = props.settings
    if name in ELSEWHERE or name not in SPECS:
        return None
    if name == "seed":
        hint = _("Other random weights to start from (N)")
        button = Button("new-weights", _("New weights"), commands.new_weights(settings), hint=hint)
        return Grow(_key(button, 0), 0.5)
    if name not in ("features", "ignored"):
        heading = Row(caption(PLAINER[name])) if name in PLAINER else None
        if name == "activation":
            heading = Row(caption(SPECS[name].label), _curve(settings.activation), gap=6)
        return Grow(AtLeast(setting_control(settings, name, False, heading=heading), 130))
    if name == "features" and settings.task.width > 2:
        return None
    toggles, title = (
        input_toggles(settings, name, props.level.data.say),
        _("What the network is told"),
    )
    if len(toggles) > MOST_TOGGLES:
        pages = PagedGrid("inputs", len(toggles), toggles.__getitem__, 4, footer=[caption(title)])
        return Grow(AtLeast(Share(Column(Rest(pages))), 520, 100), 3)
    return Grow(Column(caption(title), flow(toggles, 4), gap=1), ceil(len(toggles) / 3))


def _curve(activation: str) -> Node:
    """All are drawn to one scale, so that their steepness can be compared."""
    sums = np.linspace(-2.5, 2.5, 21)
    values = np.array([ACTIVATIONS[activation].at(z)[0] for z in sums.tolist()])

    def draw(canvas: Canvas, rect: FRect) -> None:
        spots = np.column_stack([sums, 0.2 - values])[np.abs(values) < 1.3] * 8 + rect.center
        canvas.line(spots, theme.FORWARD, 2)

    return Picture(draw, 42)


def _advice(level: Level, name: str, is_new: bool) -> Node:
    text = ELSEWHERE.get(name) or ADVICE.get(name) or SPECS[name].help
    if name == "draw" and len(level.data.axes) == 1:
        text = _("Press on the graph, where an example should go.")
    if name == "ignored" or level.data.is_of_pictures:
        return Node()
    badge = Card(Label(_("New"), BUTTON, theme.GROUND), 8, 2, theme.GOOD, theme.GOOD)
    words = Label(text, colour=theme.TEXT if is_new else theme.DIM)
    return Wide(Row(Middle(badge) if is_new else None, Share(words)), 260)


@panel
def top_buttons(
    predict: Effect,
    explain: Effect,
    finish: Effect,
    hint: Effect,
    lesson: Effect,
    maths: tuple[Effect, bool],
    start_over: Effect,
    link: Effect,
) -> Node:
    keep, back = (
        _("Stop here, with the stars that you have"),
        _("Put everything back as the level began"),
    )
    buttons = (
        Button("predict", _("Predict"), predict, icon="pencil", primary=True),
        Button("answer-it", _("Answer it"), explain, icon="pencil", primary=True),
        Button("finish", _("Keep these stars"), finish, icon="star", tint=theme.ACCENT, hint=keep),
        Button("hint", _("Hint"), hint),
        Button("lesson", _("Lesson"), lesson, hint=_("The page that explains this")),
        Button("maths", _("Maths"), maths[0], chosen=maths[1], hint=_("See the arithmetic")),
        Button("start-over", _("Start over"), start_over, hint=back),
        Button("copy-link", _("Copy link"), link),
    )
    return Row(*(button for button in buttons if button.effect))
