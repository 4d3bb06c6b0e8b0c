"""What stands above and below the field: its key, the brushes and the other tools."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import ceil

from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game import commands
from nnsim.game.data import SHAPE_TEXTS, Data
from nnsim.game.experiment import Experiment
from nnsim.game.presets import suited_to
from nnsim.game.settings import shown
from nnsim.messages import NO_TEXT, Text, _, verbatim
from nnsim.panels.brushes import brush_labels
from nnsim.panels.view import ERASER, View
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.figures.keys import answer_key
from nnsim.ui.figures.labels import fitting
from nnsim.ui.icons import CLASS_ICONS
from nnsim.ui.labels import Label, swatch
from nnsim.ui.layout import AtLeast, Column, FirstFit, Grow, Middle, Node, Picture, Row, Share, grid
from nnsim.ui.numbers import measured
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON
from nnsim.ui.widgets import Button, stepper


@panel
def field_header(data: Data, shape: str, can_suggest: bool, is_asking: bool) -> Node:
    if len(data.axes) > 2:
        through = _("your example") if is_asking else _("the ringed point")
        text = _("A slice through {example}: the other inputs keep its values.", example=through)
    elif data.origin == "table" and len(data.class_names) > 2:
        text = _("Rows: {count:,}.", count=len(data.train) + len(data.test))
    elif data.origin == "table":
        text = data.description
    elif data.origin == "shape":
        text = SHAPE_TEXTS[shape][1]
    else:
        text = _("Training points: {count:,}", count=len(data.train))
    words = FirstFit(
        Column(Label(text), field_key(data), gap=1) if len(data.train) else None, Label(text)
    )
    suggestion = _suggestion(data, shape) if can_suggest else None
    return AtLeast(Row(Grow(words), suggestion), 0, theme.TARGET)


def field_key(data: Data, has_test: bool = False, has_pieces: bool = True) -> Node | None:
    ring = Picture(lambda canvas, rect: canvas.circle(rect.center, 7, theme.WRONG, 1.5), 14)
    signs = [(ring, _("wrong now")), (swatch(theme.WHITE, 18, 2), _("border"))]
    if data.target:
        signs = [
            (swatch(theme.WHITE, 18, 3), _("its answer")),
            *[(swatch(theme.PIECES, 18, 2), _("neurons' pieces"))] * has_pieces,
            (swatch(theme.WRONG, 2, 14), _("miss")),
        ] * (len(data.axes) == 1)
    hollow = Picture(lambda canvas, rect: canvas.marker(0, rect.center, 12, hollow=True), 14)
    signs += [(hollow, _("new (the test)"))] * has_test
    entries = (Row(sign, Label(text, colour=theme.DIM), gap=6) for sign, text in signs)
    return Row(*entries, gap=12) if signs else None


def _suggestion(data: Data, shape: str) -> Node:
    command = suited_to(data, shape)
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
    trains: bool
    can_undo: bool
    can_redo: bool
    is_spare: bool  # then it has only what is of use in a level
    is_narrow: bool  # then there is height to spare, and the classes' names need the width
    shown_axes: tuple[int, int]  # across and upward
    choose_brush: Callable[[int], None]
    toggle_test: Callable[[], None]
    turn_axis: Callable[[bool, int], None]

    @classmethod
    def of(
        cls, experiment: Experiment, view: View, is_narrow: bool, is_spare: bool = False
    ) -> "ToolsProps":
        return cls(
            data=experiment.data,
            brush=view.brush,
            show_test=view.show_test,
            can_draw=experiment.unlocks("draw") and not view.asking,
            can_erase=experiment.unlocks("erase") and not view.asking,
            trains=experiment.unlocks("train"),
            can_undo=bool(experiment.history.undos),
            can_redo=bool(experiment.history.redos),
            is_spare=is_spare,
            is_narrow=is_narrow,
            shown_axes=(view.slice.across, view.slice.upward),
            choose_brush=view.choose_brush,
            toggle_test=view.toggle_test,
            turn_axis=view.turn_axis,
        )


@panel
def field_tools(props: ToolsProps) -> Node:
    def tool(id: str, effect: Effect, hint: Text, chosen: bool = False) -> Node:
        return Button(id, NO_TEXT, effect, icon=id, hint=hint, chosen=chosen)

    data = props.data
    test = Call(props.toggle_test) if len(data.test) else None
    hint = _("Show the new points that it never trains on")
    tools: list[Node] = []
    if test or not props.is_spare:
        tools.append(Button("test", _("Test"), test, chosen=props.show_test, hint=hint))
    if props.can_erase:
        erase = Call(props.choose_brush, ERASER)
        tools.append(tool("erase", erase, _("Erase points"), props.brush == ERASER))
        tools += [tool("bin", commands.CLEAR, _("Clear the field"))] * (not props.is_spare)
    if props.can_draw or props.can_erase or not props.is_spare or not props.trains:
        tools.append(tool("undo", commands.Undo() if props.can_undo else None, _("Undo")))
    if not props.is_spare:
        tools.append(tool("redo", commands.Redo() if props.can_redo else None, _("Redo")))
    count = len(brush_labels(data))
    if props.can_draw:  # the brushes are the key to the colours too
        brushes = [_brush(props, brush) for brush in range(count)]
        key: Node = grid(brushes, ceil(count / ceil(count / 5)), 4)
    else:
        key = Middle(answer_key(data))
    two_rows = Column(
        AtLeast(key, 0, theme.TARGET * (count <= 2)), Row(*map(Grow, tools), gap=4), gap=4
    )
    one_row = Row(Grow(key), *tools, gap=4)
    if len(data.axes) > 2:
        axes = Row(*(Share(_axis(props, is_upward)) for is_upward in (False, True)), gap=4)
        return Column(axes, one_row if count <= 3 and not props.is_narrow else two_rows, gap=4)
    if props.is_spare and not props.is_narrow:
        return AtLeast(one_row, 0, theme.TARGET)
    return two_rows if props.is_narrow or count > 2 else FirstFit(one_row, two_rows)


def _axis(props: ToolsProps, is_upward: bool) -> Node:
    name = str(props.data.say(props.data.axes[props.shown_axes[is_upward]].label))
    hint = _("Which input runs upward") if is_upward else _("Which input runs across")

    def draw(canvas: Canvas, rect: FRect) -> None:
        text = verbatim(f"{'↑' if is_upward else '→'} {fitting(canvas, name, BUTTON, rect.w - 68)}")
        id, turn = "upward" if is_upward else "across", partial(props.turn_axis, is_upward)
        stepper(id, None, text, turn, hint).draw(canvas, rect)

    return Picture(draw, 120, theme.TARGET)


def _brush(props: ToolsProps, brush: int) -> Node:
    data, label = props.data, brush_labels(props.data)[brush]
    if not data.target:
        name, icon, tint = data.class_name(brush), CLASS_ICONS[brush], theme.CLASSES[brush]
    else:
        name = _("Draw") if len(data.axes) == 1 else verbatim(measured(data.target.reading(label)))
        icon, tint = "circle", theme.number_colour(label / EXTENT)
    return Button(
        f"brush-{brush}",
        name,
        Call(props.choose_brush, brush),
        icon=icon,
        tint=tint,
        chosen=props.brush == brush,
        hint=_("Paint {name}", name=name) if len(brush_labels(data)) > 1 else NO_TEXT,
        one_line=True,
    )
