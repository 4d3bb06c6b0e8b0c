"""The field: the points, the network's answer everywhere, and the lines that can be dragged."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from pygame import FRect, Vector2

from nnsim.core.network import Neuron, Weight
from nnsim.core.points import EXTENT, Points
from nnsim.core.propagation import Pass
from nnsim.game.commands import SetWeights
from nnsim.game.experiment import Experiment
from nnsim.game.names import name_of
from nnsim.messages import NO_TEXT, Text, _
from nnsim.panels.brushes import ERASER_RADIUS, paint, pluck
from nnsim.panels.view import ERASER, View
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.field import Shading, shaded
from nnsim.ui.figures.lines import (
    LINE_COLOURS,
    DragLine,
    Line,
    LineHandles,
    draw_line,
    handle_ids,
    has_lines,
)
from nnsim.ui.figures.plane import Dots, Plane, draw_dots, on_plane
from nnsim.ui.figures.things import draw_things
from nnsim.ui.frame import Frame
from nnsim.ui.geometry import inset
from nnsim.ui.layout import Node, Picture, Stack
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY

MOST_LINES = len(LINE_COLOURS)
NAMES_NEAR = (-1.8, 1.8)  # away from the middle, where lines tend to cross


@dataclass(frozen=True)
class FieldProps:
    train: Dots
    story: str
    test: Dots | None
    lines: tuple[Line, ...]
    inspected: tuple[float, float] | None
    asked: tuple[float, float] | None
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
        if props.test:
            draw_dots(
                canvas, rect, props.test, min(plane.point_size(2 * len(props.test.points)), 15)
            )
        draw_things(canvas, rect, props.train, props.story)
        for line in props.lines:
            draw_line(canvas, rect, line, props.drag_line)
        if props.inspected:
            canvas.circle(plane.spot(*props.inspected), 15, theme.WHITE, 3)
        if props.asked:
            canvas.circle(plane.spot(*props.asked), 14, theme.GROUND)
            canvas.circle(plane.spot(*props.asked), 12, theme.ACCENT)
            canvas.icon("help", plane.spot(*props.asked), 15, theme.GROUND)
        if props.eraser:
            canvas.circle(
                plane.spot(*props.eraser), ERASER_RADIUS / EXTENT * rect.w / 2, theme.DIM, 1.5
            )
        if props.caption:
            is_narrow = rect.w < 24 * BODY.size  # then it goes below the axis's name
            centre = (rect.centerx, rect.y + 2.5 * BODY.size * is_narrow)
            canvas.chip(props.caption, centre, BODY, theme.TEXT, inset(rect, 6))

    return Picture(draw)


class FieldPanel:
    props: FieldProps
    _experiment: Experiment
    _view: View

    def __init__(self, reach: float = np.inf) -> None:
        self._shading, self._handles = Shading(), LineHandles(reach)

    def update(self, frame: Frame, experiment: Experiment, view: View) -> None:
        self._experiment, self._view = experiment, view
        network, data, playback = experiment.network, experiment.data, experiment.playback
        rows, shading = _line_rows(experiment, view), self._shading
        neuron = view.part if isinstance(view.part, Neuron) else None
        if any(frame.input.is_held(id) for row in rows for id in handle_ids(row)):
            neuron = None  # while a line is dragged, its effect on the answer is what matters
        slice, classes = view.slice, len(data.class_names)
        flat, flat_test = (on_plane(each, slice, classes) for each in (data.train, data.test))
        is_calm = playback.running and playback.phase is None
        shading.update(frame, network, neuron, view.hard_edge, is_calm, slice, flat)

        pointed = frame.input.pointing_at("field")
        spot = Plane(pointed[1]).to_plane(pointed[0]) if pointed else None
        view.probe = view.example
        if spot and not view.has_side_panel:
            view.probe = tuple(slice.lift(np.array([spot]))[0].tolist())
        train, test = experiment.scores()
        is_tried = experiment.step or not experiment.unlocks("train")
        wrong = test.wrong if is_tried else None  # or the rings would bury them
        caption = NO_TEXT
        if neuron is not None and not network.architecture.is_output(neuron):
            caption = _("What {neuron} passes on", neuron=name_of(network.architecture, neuron))
        is_ringed = view.example and not view.asking
        self.props = FieldProps(
            train=shading.dots(
                frame, flat, train.wrong if is_tried or view.rings_untrained else None
            ),
            story=view.story,
            test=shading.dots(frame, flat_test, wrong, hollow=True) if view.show_test else None,
            lines=tuple(map(self._line, rows)),
            inspected=tuple(flat.xy[view.point].tolist()) if is_ringed else None,
            asked=_asked_spot(experiment, view) if view.asking else None,
            eraser=spot if view.brush == ERASER and not view.example else None,
            caption=caption,
            touch=self._touch,
            drag_line=self._handles.drag,
        )

    def layout(self, names: Node | None = None) -> Node:
        """The axes' `names` go under the points, so as to hide none."""
        return Stack(shaded(self._shading.shown), names, field_marks(self.props))

    def steered(self, row: int, by: complex, radians: float) -> SetWeights:
        return self._handles.steered(self._line(row), Vector2(by.real, by.imag), radians)

    def _line(self, row: int) -> Line:
        experiment = self._experiment
        line = self._handles.line(experiment.network, row)
        if (
            experiment.unlocks("frozen")
            or Weight(0, row, 0) not in experiment.trainer.method.frozen
        ):
            return line
        name = name_of(experiment.network.architecture, Neuron(0, row))
        return replace(line, fixed_name=name, anchor=NAMES_NEAR)

    def _touch(self, drag: Drag) -> Effect:
        slid = self._handles.slide(self.props.lines, drag)
        if drag.grip.of(Line):
            return slid
        view, data = self._view, self._experiment.data
        spot = Plane(drag.rect).to_plane(drag.spot)
        if view.asking:  # it moves the example, and never adds a point
            moved = view.slice.lift(np.array([spot]))[0]
            shown = (
                (view.slice.across,)
                if view.slice.is_line
                else (view.slice.across, view.slice.upward)
            )
            for index, input in enumerate(data.inputs):
                if not input.words and input.start in shown:
                    view.change_asked(index, float(f"{input.value_at(moved.tolist()):.4g}"))
        elif view.example:
            flat = on_plane(data.train, view.slice, len(data.class_names))
            view.choose_point(int(flat.distances(*spot).argmin()) if len(flat) else 0)
        elif drag.began and isinstance(view.selected, Neuron):
            view.select(None)
        elif self._experiment.unlocks("erase" if view.brush == ERASER else "draw"):
            is_plucking = view.brush == ERASER and view.story
            return pluck(drag, data) if is_plucking else paint(view.brush, drag, data)
        return None


def _asked_spot(experiment: Experiment, view: View) -> tuple[float, float]:
    """On a curve, it lies at the network's answer."""
    asked = Pass.over(experiment.network, np.array([view.example]))
    with np.errstate(all="ignore"):
        asked.forward()
    answered = Points(asked.points.xy, np.nan_to_num(asked.answers()))
    x, y = view.slice.flat(answered, len(experiment.data.class_names)).xy[0].tolist()
    return round(x, 2), round(y, 2)


def _line_rows(experiment: Experiment, view: View) -> list[int]:
    network, selected = experiment.network, view.selected
    if not has_lines(network) or not experiment.unlocks("weights") or view.has_side_panel:
        return []
    if view.show_lines and len(network.layers[0]) <= MOST_LINES:
        return list(range(len(network.layers[0])))
    return [selected.row] if isinstance(selected, Neuron) and selected.layer == 0 else []
