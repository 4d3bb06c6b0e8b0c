"""A picture of an experiment, drawn without a window."""

import pygame
from pygame import Surface

from nnsim.game.experiment import Experiment
from nnsim.panels.loss_graph import Curves, loss_graph
from nnsim.panels.readouts import ReadoutProps, readouts
from nnsim.scenes.base import square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.figures.axes import WithAxes, axis_names
from nnsim.ui.figures.field import LiveField
from nnsim.ui.figures.labels import names
from nnsim.ui.figures.wiring import LiveWiring, wiring
from nnsim.ui.frame import Frame
from nnsim.ui.labels import OneLine, marker
from nnsim.ui.layout import Card, Column, Grow, Pad, Rest, Row, Stack, Wide
from nnsim.ui.marks import Group
from nnsim.ui.painter import Painter
from nnsim.ui.pictures import png
from nnsim.ui.styles import LEAD, TITLE


def portrait(experiment: Experiment) -> bytes:
    pygame.font.init()
    data, frame, field, network = experiment.data, Frame(), LiveField(), LiveWiring()
    field.update(frame, experiment, calm=False)
    network.update(frame, experiment.network)
    key = Row(
        *(Row(marker(label), OneLine(data.class_name(label, 24), LEAD)) for label in (0, 1)), gap=24
    )
    plane = Card(Column(Pad(key, 30, 2), Rest(WithAxes(field.layout(axis_names(data)), data.axes))))
    diagram = Card(Stack(wiring(network.shown), names(network.shown)), 50, 12)
    side = Column(Rest(diagram, 2), Rest(loss_graph(Curves.of(experiment), None)))
    bar = Row(
        Wide(OneLine(data.shown_title, TITLE), 300), Grow(readouts(ReadoutProps.of(experiment)))
    )
    whole = Pad(Column(bar, Rest(square_beside(plane, side, False, 500))), 12, 12)

    surface = Surface((1920, 1080), 0, 32)
    canvas = Canvas(Screen.of(surface.size))
    canvas.rect(canvas.screen.rect, theme.GROUND)
    whole.draw(canvas, canvas.screen.rect)
    Painter().paint(surface, Group(canvas.drawing.items))
    return png(surface)
