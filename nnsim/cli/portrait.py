"""A picture of an experiment, drawn without a window."""

import pygame
from pygame import Surface

from nnsim.game.experiment import Experiment
from nnsim.game.importance import telling_slice
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import _
from nnsim.panels.loss_graph import Curves, loss_graph
from nnsim.panels.readouts import ReadoutProps, readouts
from nnsim.scenes.base import square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.figures.axes import WithAxes, axis_names
from nnsim.ui.figures.diagram import beside_names
from nnsim.ui.figures.field import LiveField
from nnsim.ui.figures.keys import class_key, number_key
from nnsim.ui.figures.labels import class_labels, names
from nnsim.ui.figures.sight import sight
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import Card, Column, Grow, Node, Pad, Picture, Rest, Row, Stack, Wide
from nnsim.ui.marks import Group
from nnsim.ui.painter import Painter
from nnsim.ui.pictures import png
from nnsim.ui.styles import TITLE


def _of_pictures(experiment: Experiment) -> Node:
    """The network, looking at one of its pictures."""
    data, network = experiment.data, LiveWiring()
    network.update(Frame(), experiment.network)
    example = WorkedExample(experiment.network, (data.test + data.scored).xy[0].tolist())
    inside = Card(sight(network.shown, None, example, data), 24, 16)
    return Column(Rest(inside, 5), Rest(loss_graph(Curves.of(experiment), None), 2))


def _of_points(experiment: Experiment) -> Node:
    data, frame, field, network = experiment.data, Frame(), LiveField(), LiveWiring()
    field.update(frame, experiment, calm=False)
    slice = telling_slice(data)
    network.update(frame, experiment.network, slice=slice)
    axes, shown = data.plane_axes(slice), network.shown
    key = number_key(data, data.target) if data.target else class_key(data)
    note = Label(_("A slice through the first point: the other inputs keep its values."))
    picture = Rest(WithAxes(field.layout(axis_names(data, axes)), axes))
    plane = Card(Column(Pad(key, 30, 2), Pad(note, 30) if len(data.axes) > 2 else None, picture))
    wires = Picture(
        lambda canvas, room: wiring(shown).draw(canvas, beside_names(room, shown.architecture))
    )
    diagram = Card(Stack(wires, names(shown, data), class_labels(shown, data, None)), 24, 12)
    side = Column(Rest(diagram, 2), Rest(loss_graph(Curves.of(experiment), None)))
    return square_beside(plane, side, False, 500)


def portrait(experiment: Experiment) -> bytes:
    pygame.font.init()
    data = experiment.data
    body = (_of_pictures if data.album else _of_points)(experiment)
    bar = Row(
        Wide(OneLine(data.shown_title, TITLE), 260), Grow(readouts(ReadoutProps.of(experiment)))
    )
    whole = Pad(Column(bar, Rest(body)), 12, 12)

    surface = Surface((1920, 1080), 0, 32)
    canvas = Canvas(Screen.of(surface.size))
    canvas.rect(canvas.screen.rect, theme.GROUND)
    whole.draw(canvas, canvas.screen.rect)
    Painter().paint(surface, Group(canvas.drawing.items))
    return png(surface)
