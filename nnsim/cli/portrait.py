"""A picture of an experiment, drawn without a window."""

import pygame
from pygame import Surface

from nnsim.game.experiment import Experiment
from nnsim.panels.loss_graph import Curves, loss_graph
from nnsim.panels.readouts import ReadoutProps, readouts
from nnsim.scenes.base import square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.figures.stills import anatomy, labelled_boundary
from nnsim.ui.labels import OneLine
from nnsim.ui.layout import Card, Column, Grow, Node, Pad, Rest, Row, Wide
from nnsim.ui.marks import Group
from nnsim.ui.painter import Painter
from nnsim.ui.screenshot import png
from nnsim.ui.styles import TITLE


def _of_pictures(experiment: Experiment) -> Node:
    inside = Card(anatomy(experiment.snapshot()), 24, 16)
    return Column(Rest(inside, 5), Rest(loss_graph(Curves.of(experiment), None), 2))


def _of_points(experiment: Experiment) -> Node:
    moment = experiment.snapshot()
    side = Column(
        Rest(Card(anatomy(moment), 24, 12), 2), Rest(loss_graph(Curves.of(experiment), None))
    )
    return square_beside(Card(labelled_boundary(moment)), side, False, 500)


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
