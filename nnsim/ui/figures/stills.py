"""One moment of a network, as pictures with nothing to touch."""

import numpy as np
from pygame import FRect

from nnsim.core.propagation import Pass
from nnsim.game.importance import telling_slice
from nnsim.game.scores import Score
from nnsim.game.snapshot import Snapshot
from nnsim.game.worked_example import WorkedExample
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.axes import SLICE_NOTE, WithAxes, axis_names
from nnsim.ui.figures.diagram import USUAL_BOX, beside_names
from nnsim.ui.figures.field import FINEST, Shading, shaded
from nnsim.ui.figures.keys import answer_key
from nnsim.ui.figures.labels import class_labels, names
from nnsim.ui.figures.plane import Dots, on_plane, scatter
from nnsim.ui.figures.sight import pixel_picture, sight
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Pad, Picture, Rest, Square, Stack, grid
from nnsim.ui.panel import panel

MOST_PICTURES, SMALL_BOX = 16, 30


@panel
def boundary(moment: Snapshot, finest: int = FINEST, names: Node | None = None) -> Node:
    """Or, for a network that sees pictures, the last of those that it learned from."""
    data, shading = moment.data, Shading(finest)
    if data.is_of_pictures:
        pictures = [*map(pixel_picture, data.train.xy[-MOST_PICTURES:])]
        across = max(int(np.ceil(len(pictures) ** 0.5)), 1)
        return Square(grid(pictures, across, 4, across))
    slice = telling_slice(data)
    points = on_plane(data.train, slice, len(data.class_names))
    shading.update(Frame(), moment.network, slice=slice, points=points)
    wrong = Score.of(Pass(moment.network, data.train)).wrong
    return Square(Stack(shaded(shading.shown), names, scatter(Dots(points, wrong.tobytes()))))


@panel
def labelled_boundary(moment: Snapshot) -> Node:
    data = moment.data
    if data.is_of_pictures:
        return boundary(moment)
    axes = data.plane_axes(telling_slice(data))
    key = answer_key(data)
    note = Label(SLICE_NOTE)
    picture = Rest(WithAxes(boundary(moment, FINEST, axis_names(data, axes)), axes))
    return Column(Pad(key, 30, 2), Pad(note, 30) if len(data.axes) > 2 else None, picture)


@panel
def anatomy(moment: Snapshot, is_named: bool = True) -> Node:
    data, network = moment.data, LiveWiring(USUAL_BOX if is_named else SMALL_BOX)
    network.update(Frame(), moment.network, slice=telling_slice(data))
    shown = network.shown
    if not is_named:
        return wiring(shown)
    if data.is_of_pictures:
        seen = (data.test + data.scored).xy[:1].tolist()
        return sight(shown, None, WorkedExample(moment.network, seen[0]) if seen else None, data)

    def draw(canvas: Canvas, room: FRect) -> None:
        wiring(shown).draw(canvas, beside_names(room, shown.architecture))

    return Stack(Picture(draw), names(shown, data), class_labels(shown, data, None))
