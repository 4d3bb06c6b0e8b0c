"""A picture of an experiment, drawn without a window."""

import pygame

from nnsim.game.experiment import Experiment
from nnsim.panels.field import FieldPanel
from nnsim.panels.loss_graph import draw_loss_graph
from nnsim.panels.readouts import draw_readouts
from nnsim.panels.view import View
from nnsim.ui import theme
from nnsim.ui.canvas import png
from nnsim.ui.context import Ui
from nnsim.ui.figures.axes import draw_axis_names, draw_ticks, field_area
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.labels import draw_names
from nnsim.ui.layout import cut_bottom, cut_left, cut_top, inset
from nnsim.ui.sound import Sound


def portrait(experiment: Experiment) -> bytes:
    pygame.font.init()
    ui, view = Ui(pygame.Surface((1920, 1080), 0, 32), Sound()), View()
    room = inset(ui.screen, 12)
    bar = cut_top(room, theme.TARGET)
    ui.text(experiment.data.title, cut_left(bar, 300), theme.HEADING, bold=True)
    draw_readouts(ui, bar, experiment)
    field = cut_left(room, room.h)
    ui.panel(field)
    legend = cut_top(field, 36, 0)
    cut_left(legend, 40)
    for label, name in enumerate(experiment.data.class_names):
        ui.marker(label, cut_left(legend, 20).center, 20)
        cut_left(legend, ui.text(name[:24], legend, 18).w, 24)
    area = field_area(inset(field, 10, 6), experiment.data.axes)
    FieldPanel().draw_plane(ui, area, experiment, view)
    draw_ticks(ui, area, experiment.data.axes)
    draw_axis_names(ui, area, experiment.data.axes)
    draw_loss_graph(ui, cut_bottom(room, 220), experiment, view)
    ui.panel(room)
    diagram = Diagram()
    diagram.draw(ui, inset(room, 50, 12), experiment.network)
    draw_names(ui, diagram, experiment.network)
    return png(ui.surface)
