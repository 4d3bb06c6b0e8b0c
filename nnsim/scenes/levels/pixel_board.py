"""A level in which the player flips one picture's pixels, to fool a network."""

from functools import partial

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.network import Network
from nnsim.core.pictures import SIDE
from nnsim.core.points import Points
from nnsim.game import commands
from nnsim.game.fooling import chances_of, pixel_slopes
from nnsim.game.levels.doodles import unlike
from nnsim.game.levels.level import Level
from nnsim.messages import _
from nnsim.scenes.levels.boards import Board
from nnsim.scenes.pictures.evidence import FOR_AND_AGAINST
from nnsim.scenes.pictures.inside import InsidePanel
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.sight import draw_pixels, reading_of
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, OneLine, swatch
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Node,
    Picture,
    Rest,
    Row,
    Share,
    Square,
    Wide,
)
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.styles import HEADING


def _cell(rect: FRect, index: int) -> FRect:
    (down, across), side = divmod(index, SIDE), rect.w / SIDE
    return FRect(rect.x + across * side, rect.y + down * side, side, side)


def _flip(original: Array, pixels: Array, drag: Drag) -> Effect:
    """Ink becomes paper and paper ink; and one that has been changed goes back."""
    if not drag.began:
        return None
    across, down = (
        min(int(s * SIDE / drag.rect.w), SIDE - 1) for s in drag.spot - drag.rect.topleft
    )
    index = down * SIDE + across
    was = float(original[index])
    return commands.SetPixels({index: was if pixels[index] != was else float(was < 0.5)})


def _pixel_grid(id: str, level: Level, picture: Points, slopes: Array | None = None) -> Node:
    """The picture itself, or the slopes with a dot wherever it has ink."""
    original, pixels = level.data.train.xy[0], picture.xy[0]

    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.add(Control(id, rect, drag=partial(_flip, original, pixels)))
        if slopes is None:
            draw_pixels(canvas, rect, pixels)
        else:
            draw_pixels(canvas, rect, slopes / max(np.abs(slopes).max(), 1e-9), FOR_AND_AGAINST)
            for index in np.flatnonzero(pixels >= 0.5).tolist():
                canvas.circle(_cell(rect, index).center, rect.w / SIDE / 7, theme.WHITE)
        for index in np.flatnonzero(unlike(pixels, original)).tolist():
            canvas.rect(_cell(rect, index), theme.ACCENT, 2, 2)

    return Square(Picture(draw))


@panel
def _subject(level: Level, picture: Points, network: Network) -> Node:
    said = reading_of(level.data.shown_classes, chances_of(network, picture.xy[0]))
    below = AtLeast(OneLine(said, HEADING, align="centre"), 0, theme.TARGET)
    return Card(Column(Rest(_pixel_grid("pixels", level, picture)), below))


@panel
def _weak_spots(level: Level, picture: Points, network: Network) -> Node:
    label = int(picture.labels[0])
    slopes, name = pixel_slopes(network, picture.xy[0], label), level.data.class_name(label, 14)
    keys = (
        (theme.POSITIVE, 16, _("Ink here counts for {name}.", name=name)),
        (theme.NEGATIVE, 16, _("Ink here counts against {name}.", name=name)),
        (theme.WHITE, 6, _("This pixel has ink now.")),
    )
    key = Paged(
        "key",
        Label(_("What the network looks for"), HEADING),
        *(Row(Wide(swatch(colour, side, side), 18), Share(Label(t))) for colour, side, t in keys),
        Label(_("Press a pixel in either picture to flip it, or put it back."), colour=theme.DIM),
    )
    grid = _pixel_grid("weak-spots", level, picture, slopes)
    return Card(Row(Share(grid, 3), Share(key, 2), gap=16), 12, 12)


class PixelBoard(Board):
    trim, lingers = 50, 4

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.network, self._fixed = InsidePanel(), level.settings.starting_network()

    def update(self, frame: Frame) -> None:
        self.network.update(frame, self.experiment, self.view)
        self.view.probe = tuple(self.experiment.data.train.xy[0].tolist())

    def main(self) -> Node:
        return _subject(self.level, self.experiment.data.train, self._fixed)

    def picture(self, network: Node) -> Node:
        return _weak_spots(self.level, self.experiment.data.train, self._fixed)
