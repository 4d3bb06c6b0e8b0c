"""The field: the points, the network's answer everywhere, and the brushes."""

from functools import partial

from pygame import FRect

from nnsim.core.datasets import SHAPES
from nnsim.core.network import Neuron
from nnsim.core.points import EXTENT, Points
from nnsim.game import commands
from nnsim.game.experiment import Experiment
from nnsim.game.names import name_of
from nnsim.game.presets import try_this
from nnsim.game.settings import SPECS
from nnsim.panels.brushes import ERASER_RADIUS, Brushes
from nnsim.panels.view import ERASER, View
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect, Toast, assign
from nnsim.ui.figures.axes import draw_axis_names, draw_ticks, field_area
from nnsim.ui.figures.lines import LineHandles, has_lines
from nnsim.ui.figures.plane import Plane
from nnsim.ui.icons import CLASS_ICONS
from nnsim.ui.layout import box, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from nnsim.ui.stills import Still
from nnsim.ui.widgets import button

MOST_LINES = 4


class FieldPanel:
    def __init__(self) -> None:
        self.plane, self._brushes, self.lines = Plane(), Brushes(), LineHandles()
        self._surround = Still()

    def draw(self, ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
        inside = inset(rect, 10, 8)
        header, tools = cut_top(inside, theme.TARGET, 6), cut_bottom(inside, theme.TARGET, 4)
        # In a narrow panel there is height to spare, and the classes' names need the width.
        brushes = cut_bottom(inside, theme.TARGET, 4) if inside.h - inside.w > 24 else None
        area = field_area(inside, experiment.data.axes)

        def draw_surround() -> None:
            ui.panel(rect)
            _draw_header(ui, header, experiment)
            left_over = _draw_tools(ui, tools, experiment, view, spread=brushes is not None)
            _draw_brushes(ui, brushes or left_over, experiment, view)
            draw_ticks(ui, area, experiment.data.axes)

        self._surround.draw(ui, rect, experiment.data, draw_surround)
        self.draw_plane(ui, area, experiment, view)
        draw_axis_names(ui, area, experiment.data.axes)

    def draw_plane(self, ui: Ui, area: FRect, experiment: Experiment, view: View) -> None:
        plane, network, data = self.plane, experiment.network, experiment.data
        pointer = ui.add(Control("field", area, drag=partial(self._touch, experiment, view)))
        lines = self._line_rows(experiment, view)
        neuron = view.part if isinstance(view.part, Neuron) else None
        if any(
            ui.input.is_held(f"{way} line {row + 1}") for way in ("move", "turn") for row in lines
        ):
            neuron = None  # while a line is dragged, its effect on the answer is what matters
        calm = experiment.playback.running and experiment.playback.phase is None
        plane.draw(ui, area, network, neuron=neuron, hard=view.hard_edge, calm=calm)

        train, test = experiment.scores()
        size = plane.point_size(len(data.train))
        if view.show_test:
            wrong = test.wrong if experiment.step else None  # or the rings would bury them
            plane.draw_points(ui, data.test, wrong, hollow=True, size=min(size, 11))
        plane.draw_points(ui, data.train, train.wrong, size=size)
        for row in lines:
            self.lines.draw(ui, plane, network, row, commands.SetWeights)

        view.probe = None if pointer is None else plane.to_plane(pointer)
        if view.inspecting and len(data.train):
            x, y = view.probe = tuple(data.train.xy[view.point].tolist())
            ui.circle(plane.spot(x, y), 15, theme.WHITE, 3)
        elif pointer is not None and view.brush == ERASER:
            ui.circle(pointer, ERASER_RADIUS / EXTENT * area.w / 2, theme.DIM, 1.5)
        if neuron is not None and neuron.layer < network.architecture.output.layer:
            caption = f"What {name_of(network.architecture, neuron)} passes on"
            ui.chip(caption, area.midtop, theme.BODY, theme.TEXT, inset(area, 6))

    @staticmethod
    def _line_rows(experiment: Experiment, view: View) -> list[int]:
        network, selected = experiment.network, view.selected
        if (
            not has_lines(network)
            or not experiment.allows(commands.SetWeights({}))
            or view.inspecting
        ):
            return []
        if view.show_lines and len(network.layers[0]) <= MOST_LINES:
            return list(range(len(network.layers[0])))
        return [selected.row] if isinstance(selected, Neuron) and selected.layer == 0 else []

    def _touch(self, experiment: Experiment, view: View, drag: Drag) -> Effect:
        if view.inspecting and len(experiment.data.train):
            view.point = int(
                experiment.data.train.distances(*self.plane.to_plane(drag.spot)).argmin()
            )
        elif drag.began and isinstance(view.selected, Neuron):
            view.selected = None
        else:
            return self._brushes.paint(self.plane, view.brush, drag)
        return None


def _draw_header(ui: Ui, rect: FRect, experiment: Experiment) -> None:
    data, shape = experiment.data, experiment.settings.shape
    suggestion = try_this(shape if data.origin == "shape" else "blank")
    if experiment.allows(suggestion):
        hint = "Set up a network that can learn these points"
        setup = ", ".join(
            f"{SPECS[name].label.lower()} {SPECS[name].kind.show(suggestion.values[name])}"
            for name in ("hidden", "optimizer", "learning_rate")
        )
        note = f"A fresh network that suits these points: {setup}."
        button(ui, cut_right(rect, 84), "Try this", [suggestion, Toast(note)], hint=hint)
    if data.origin == "table":
        text = data.description
    elif data.origin == "shape":
        text = SHAPES[shape].description
    else:
        text = f"Training points: {len(data.train):,}"
    if len(data.train) and ui.text_width(text) < rect.w:
        key = cut_bottom(rect, rect.h / 2, 0)
        ui.circle(cut_left(key, 14, 6).center, 7, theme.WRONG, 1.5)
        cut_left(key, ui.text("wrong now", key, colour=theme.DIM).w, 14)
        ui.rect(box(cut_left(key, 18, 6).center, 18, 2), theme.WHITE)
        ui.text("50% line", key, colour=theme.DIM)
    ui.paragraph(text, rect, middle=True)


def _draw_tools(ui: Ui, rect: FRect, experiment: Experiment, view: View, spread: bool) -> FRect:
    """Returns the room that is left."""
    rect = rect.copy()
    width = (rect.w - 24) / 5 if spread else theme.TARGET
    tools: list[tuple[str, str, Effect]] = [
        ("redo", "Redo", commands.Redo() if experiment.history.redos else None),
        ("undo", "Undo", commands.Undo() if experiment.history.undos else None),
        ("bin", "Clear the field", commands.CLEAR),
        ("erase", "Erase points", _if_allowed(experiment, commands.CLEAR, view, ERASER)),
    ]
    for icon, hint, effect in tools:
        chosen = icon == "erase" and view.brush == ERASER
        button(ui, cut_right(rect, width, 4), "", effect, icon=icon, hint=hint, chosen=chosen)
    show = assign(view, "show_test", not view.show_test) if len(experiment.data.test) else None
    hint = "Show the new points that it never trains on"
    button(ui, cut_right(rect, width + 8, 4), "Test", show, chosen=view.show_test, hint=hint)
    return rect


def _draw_brushes(ui: Ui, rect: FRect, experiment: Experiment, view: View) -> None:
    for label, cell in enumerate(columns(rect, 2, 4)):
        name = experiment.data.class_names[label]
        effect = _if_allowed(experiment, commands.AddPoints(Points()), view, label)
        locked = ui.is_locked(effect)
        if locked:  # it is the legend too, so it keeps its colour
            ui.marker(label, cut_left(cell, 24, 2).center, 20)
            ui.text(name, cell, bold=True)
        else:
            button(
                ui,
                cell,
                name,
                effect,
                icon=CLASS_ICONS[label],
                name=f"brush {label}",
                tint=theme.CLASSES[label],
                chosen=view.brush == label,
                hint=f"Paint {name}",
            )


def _if_allowed(experiment: Experiment, use: commands.Command, view: View, brush: int) -> Effect:
    return assign(view, "brush", brush) if experiment.allows(use) else use
