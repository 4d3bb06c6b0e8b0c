"""The field: the points, the network's answer everywhere, and the lines that can be dragged."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import FRect

from nnsim.core.network import Neuron
from nnsim.core.points import EXTENT
from nnsim.game.experiment import Experiment
from nnsim.game.names import name_of
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.brushes import ERASER_RADIUS, paint
from nnsim.panels.view import ERASER, View
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.field import Shading, shaded
from nnsim.ui.figures.lines import DragLine, Line, LineHandles, draw_line, handle_ids, has_lines
from nnsim.ui.figures.plane import Dots, Plane, draw_dots
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY

MOST_LINES = 4


@dataclass(frozen=True)
class FieldProps:
    train: Dots
    test: Dots | None
    lines: tuple[Line, ...]
    inspected: tuple[float, float] | None
    eraser: tuple[float, float] | None
    caption: Text
    touch: Callable[[Drag], Effect]
    drag_line: DragLine


@panel
def field_marks(props: FieldProps) -> Node:
    """All that lies on the shading."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        plane = Plane(rect)
        canvas.add(Control("field", rect, drag=props.touch))
        size = plane.point_size(len(props.train.points))
        if props.test:
            draw_dots(canvas, rect, props.test, min(size, 11))
        draw_dots(canvas, rect, props.train, size)
        for line in props.lines:
            draw_line(canvas, rect, line, props.drag_line)
        if props.inspected:
            canvas.circle(plane.spot(*props.inspected), 15, theme.WHITE, 3)
        if props.eraser:
            canvas.circle(
                plane.spot(*props.eraser), ERASER_RADIUS / EXTENT * rect.w / 2, theme.DIM, 1.5
            )
        if props.caption:
            canvas.chip(props.caption, rect.midtop, BODY, theme.TEXT, inset(rect, 6))

    return Picture(draw)


class FieldPanel:
    props: FieldProps
    _experiment: Experiment
    _view: View

    def __init__(self) -> None:
        self._shading, self._handles = Shading(), LineHandles()

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        self._experiment, self._view = experiment, view
        network, data, playback = experiment.network, experiment.data, experiment.playback
        rows, shading = _line_rows(experiment, view), self._shading
        neuron = view.part if isinstance(view.part, Neuron) else None
        if any(frame.input.is_held(id) for row in rows for id in handle_ids(row)):
            neuron = None  # while a line is dragged, its effect on the answer is what matters
        shading.update(
            frame, network, neuron, view.hard_edge, playback.running and playback.phase is None
        )

        pointed, inspected = frame.input.pointing_at("field"), None
        view.probe = Plane(pointed[1]).to_plane(pointed[0]) if pointed else None
        if view.inspecting and len(data.train):
            view.probe = inspected = tuple(data.train.xy[view.point].tolist())
        train, test = experiment.scores()
        wrong = test.wrong if experiment.step else None  # or the rings would bury them
        caption = NO_TEXT
        if neuron is not None and neuron != network.architecture.output:
            caption = _("What {neuron} passes on", neuron=name_of(network.architecture, neuron))
        self.props = FieldProps(
            train=shading.dots(frame, data.train, train.wrong),
            test=shading.dots(frame, data.test, wrong, hollow=True) if view.show_test else None,
            lines=tuple(self._handles.line(network, row) for row in rows),
            inspected=inspected,
            eraser=view.probe if view.brush == ERASER and not inspected else None,
            caption=caption,
            touch=self._touch,
            drag_line=self._handles.drag,
        )

    def layout(self) -> Node:
        return Stack(shaded(self._shading.shown), field_marks(self.props))

    def _touch(self, drag: Drag) -> Effect:
        view, train = self._view, self._experiment.data.train
        if view.inspecting and len(train):
            view.choose_point(int(train.distances(*Plane(drag.rect).to_plane(drag.spot)).argmin()))
        elif drag.began and isinstance(view.selected, Neuron):
            view.select(None)
        else:
            return paint(view.brush, drag)
        return None


def _line_rows(experiment: Experiment, view: View) -> list[int]:
    network, selected = experiment.network, view.selected
    if not has_lines(network) or not experiment.unlocks("weights") or view.inspecting:
        return []
    if view.show_lines and len(network.layers[0]) <= MOST_LINES:
        return list(range(len(network.layers[0])))
    return [selected.row] if isinstance(selected, Neuron) and selected.layer == 0 else []
