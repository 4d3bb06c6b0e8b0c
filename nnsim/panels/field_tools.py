"""What stands above and below the field: its key, the brushes and the other tools."""

from collections.abc import Callable
from dataclasses import dataclass

from nnsim.game import commands
from nnsim.game.data import SHAPE_TEXTS, Data
from nnsim.game.experiment import Experiment
from nnsim.game.presets import try_this
from nnsim.game.settings import shown
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.view import ERASER, View
from nnsim.ui import theme
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.icons import CLASS_ICONS
from nnsim.ui.labels import Label, OneLine, marker, swatch
from nnsim.ui.layout import AtLeast, Column, FirstFit, Grow, Middle, Node, Picture, Row
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON
from nnsim.ui.widgets import Button


@panel
def field_header(data: Data, shape: str, can_suggest: bool) -> Node:
    if data.origin == "table":
        text = data.description
    elif data.origin == "shape":
        text = SHAPE_TEXTS[shape][1]
    else:
        text = _("Training points: {count:,}", count=len(data.train))
    ring = Picture(lambda canvas, rect: canvas.circle(rect.center, 7, theme.WRONG, 1.5), 14)
    wrong, line = (Label(each, colour=theme.DIM) for each in (_("wrong now"), _("50% line")))
    key = Row(ring, wrong, Node(), swatch(theme.WHITE, 18, 2), line, gap=6)
    words = FirstFit(Column(Label(text), key, gap=1) if len(data.train) else None, Label(text))
    suggestion = _suggestion(shape if data.origin == "shape" else "blank") if can_suggest else None
    return AtLeast(Row(Grow(words), suggestion), 0, theme.TARGET)


def _suggestion(shape: str) -> Node:
    command = try_this(shape)
    note = _(
        "A fresh network that suits these points: hidden {hidden}, optimizer {optimizer}, rate "
        "{learning_rate}.",
        **{
            name: shown(name, command.values[name])
            for name in ("hidden", "optimizer", "learning_rate")
        },
    )
    hint = _("Set up a network that can learn these points")
    return Middle(AtLeast(Button("try-this", _("Try this"), (command, Toast(note)), hint=hint), 84))


@dataclass(frozen=True)
class ToolsProps:
    data: Data
    brush: int
    show_test: bool
    can_draw: bool
    can_erase: bool
    can_undo: bool
    can_redo: bool
    is_narrow: bool  # then there is height to spare, and the classes' names need the width
    choose_brush: Callable[[int], None]
    toggle_test: Callable[[], None]

    @classmethod
    def of(cls, experiment: Experiment, view: View, is_narrow: bool) -> "ToolsProps":
        return cls(
            data=experiment.data,
            brush=view.brush,
            show_test=view.show_test,
            can_draw=experiment.unlocks("draw"),
            can_erase=experiment.unlocks("erase"),
            can_undo=bool(experiment.history.undos),
            can_redo=bool(experiment.history.redos),
            is_narrow=is_narrow,
            choose_brush=view.choose_brush,
            toggle_test=view.toggle_test,
        )


@panel
def field_tools(props: ToolsProps) -> Node:
    def tool(id: str, effect: Effect, hint: Text, chosen: bool = False) -> Node:
        return Button(id, NO_TEXT, effect, icon=id, hint=hint, chosen=chosen)

    test = Call(props.toggle_test) if len(props.data.test) else None
    hint = _("Show the new points that it never trains on")
    tools: list[Node] = [Button("test", _("Test"), test, chosen=props.show_test, hint=hint)]
    if props.can_erase:
        erase = Call(props.choose_brush, ERASER)
        tools.append(tool("erase", erase, _("Erase points"), props.brush == ERASER))
        tools.append(tool("bin", commands.CLEAR, _("Clear the field")))
    tools.append(tool("undo", commands.Undo() if props.can_undo else None, _("Undo")))
    tools.append(tool("redo", commands.Redo() if props.can_redo else None, _("Redo")))
    brushes = [Grow(_brush(props, label)) for label in (0, 1)]
    two_rows = Column(
        AtLeast(Row(*brushes, gap=4), 0, theme.TARGET), Row(*map(Grow, tools), gap=4), gap=4
    )
    return two_rows if props.is_narrow else FirstFit(Row(*brushes, *tools, gap=4), two_rows)


def _brush(props: ToolsProps, label: int) -> Node:
    name = props.data.class_name(label)
    if not props.can_draw:  # it is the key to the colours too
        return Row(marker(label), Grow(OneLine(name, BUTTON)), gap=4)
    return Button(
        f"brush-{label}",
        name,
        Call(props.choose_brush, label),
        icon=CLASS_ICONS[label],
        tint=theme.CLASSES[label],
        chosen=props.brush == label,
        hint=_("Paint {name}", name=name),
        one_line=True,
    )
