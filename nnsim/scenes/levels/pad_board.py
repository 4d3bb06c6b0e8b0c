"""A level in which the player teaches a network by drawing."""

from collections.abc import Callable

import numpy as np
from pygame import FRect

from nnsim.core.points import Points
from nnsim.game import commands
from nnsim.game.data import Data
from nnsim.game.levels.level import Level
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _
from nnsim.panels.pad import NO_INK, continued, pad
from nnsim.scenes.levels.boards import Board
from nnsim.scenes.pictures.inside import InsidePanel
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.keys import name_in_room
from nnsim.ui.figures.sight import draw_pixels, reading_of
from nnsim.ui.frame import Frame, Turn
from nnsim.ui.geometry import inset
from nnsim.ui.labels import Label, marker
from nnsim.ui.layout import (
    Card,
    Column,
    Middle,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Stack,
    Wide,
    flow,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON, LEAD
from nnsim.ui.widgets import Button

NAME_WIDTH, LARGEST = 96, 64


def _cells(rect: FRect, count: int) -> list[FRect]:
    """In one row. Those that there is no room for are left out."""
    pitch = min(rect.h, LARGEST, max(rect.w / max(count, 1), 36))
    return [
        FRect(rect.x + index * pitch, rect.centery - pitch / 2 + 2, pitch - 4, pitch - 4)
        for index in range(min(count, int(rect.w / pitch + 0.01)))
    ]


@panel
def _own_examples(train: Points, can_remove: bool) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        cells = _cells(rect, len(train))
        for index, cell in enumerate(cells, len(train) - len(cells)):
            draw_pixels(canvas, cell, train.xy[index], smooth=True)
            canvas.marker(int(train.labels[index]), inset(cell, 6).bottomright, 14)
            if can_remove:
                remove, hint = commands.RemovePoint(index), _("Remove this example")
                canvas.add(Control(f"example-{index + 1}", inset(cell, -2), remove, hint=hint))

    return Picture(draw) if len(train) else Label(_("None yet."), colour=theme.DIM)


@panel
def _tested(test: Points, label: int) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        own = test.xy[test.labels == label]
        for cell, pixels in zip(_cells(rect, len(own)), own, strict=False):
            draw_pixels(canvas, cell, pixels, smooth=True)

    return Picture(draw)


@panel
def _slips(label: int, answers: tuple[int, ...]) -> Node:
    """A wrong one has a red rim, and the marker of the class that it was taken for."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        for cell, answer in zip(_cells(rect, len(answers)), answers, strict=False):
            if answer != label:
                canvas.rect(inset(cell, -1), theme.WRONG, 3, 2.5)
                canvas.marker(answer, inset(cell, 6).bottomright, 14)

    return Picture(draw)


@panel
def _gallery(data: Data, answers: tuple[int, ...], can_remove: bool) -> Node:
    def row(label: int) -> Node:
        own = tuple(np.array(answers)[data.test.labels == label].tolist()) if answers else ()
        name = Row(marker(label), Share(name_in_room(str(data.class_name(label)))), gap=4)
        pictures = Stack(_tested(data.test, label), _slips(label, own))
        return Rest(Row(Wide(name, NAME_WIDTH), Share(pictures)))

    taught = _("It learns from these. Press one to remove it.")
    body = Column(
        Label(taught if can_remove and len(data.train) else _("It learns from these."), BUTTON),
        Rest(_own_examples(data.train, can_remove)),
        Label(_("It is tested on these, and never learns them. A red rim is a mistake."), BUTTON),
        *map(row, range(len(data.class_names))),
        gap=2,
    )
    return Card(body, 12, 8)


@panel
def _easel(data: Data, said: Text, teach: Callable[[int], Effect] | None, clear: Effect) -> Node:
    buttons = (
        Button(
            f"it-is-{label}",
            _("Add as {name}", name=data.class_name(label, 12)),
            teach and Call(teach, label),
            chosen=teach is not None,
            tint=theme.CLASSES[label],
        )
        for label in range(len(data.class_names))
    )
    wipe = Button("clear", _("Clear"), clear, icon="erase")
    return Column(Row(Share(Label(said, LEAD)), Middle(wipe)), flow(buttons, 4), gap=4)


class PadBoard(Board):
    trim = 130

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.network, self._ink = InsidePanel(), NO_INK
        self._answers: tuple[int, ...] = ()
        self._said = _("Draw an example, and add it.")

    def update(self, frame: Frame) -> None:
        experiment, view, pixels = self.experiment, self.view, self._ink.pixels
        self.network.update(frame, experiment, view)
        is_inspected = view.inspecting and len(experiment.data.train)
        view.probe = (
            tuple(experiment.data.train.xy[view.point].tolist()) if is_inspected else pixels
        )
        if not experiment.playback.running or frame.is_turn(Turn.NUMBERS):
            self._answers = tuple(experiment.scores()[1].answers.tolist()) * (experiment.step > 0)
            self._said = _("Now add it, below.") if pixels else _("Draw an example, and add it.")
            if pixels and experiment.step:
                chances = WorkedExample(experiment.network, pixels, 0).chances
                self._said = reading_of(experiment.data.shown_classes, chances)

    def _draw(self, drag: Drag) -> None:
        self._ink = continued(self._ink, drag)

    def _clear(self) -> None:
        self._ink = NO_INK

    def _teach(self, label: int) -> Effect:
        example = Points(np.array([self._ink.pixels]), np.array([label], np.int8))
        return commands.AddPoints(example), Call(self._clear)

    def main(self) -> Node:
        has_ink, can_teach = self._ink is not NO_INK, "draw" in self.level.unlocked
        teach, clear = self._teach if has_ink and can_teach else None, Call(self._clear)
        below = _easel(self.level.data, self._said, teach, clear if has_ink else None)
        return Card(Column(Rest(pad(self._ink, _("Draw here"), self._draw)), below))

    def picture(self, network: Node) -> Node:
        return _gallery(self.experiment.data, self._answers, "erase" in self.level.unlocked)

    def aside(self, loss: Node) -> Node | None:
        return None
