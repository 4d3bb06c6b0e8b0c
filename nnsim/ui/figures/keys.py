"""Keys to the field's colours."""

from math import ceil

from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game.axes import Axis
from nnsim.game.data import Data
from nnsim.messages import Text, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.labels import fitting
from nnsim.ui.labels import OneLine, marker
from nnsim.ui.layout import Column, Grow, Node, Picture, Row, grid
from nnsim.ui.numbers import measured
from nnsim.ui.styles import BODY, BUTTON, Style

SHADES = 24


def name_in_room(name: str, style: Style = BUTTON, colour: theme.Colour = theme.TEXT) -> Node:
    """Someone's own words, with as much of them as there is room for."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.text(verbatim(fitting(canvas, name, style, rect.w)), rect, style, colour)

    return Picture(draw, min(len(name), 6) * style.size * 0.55, style.pitch)


def line_in_room(line: Text, style: Style = BODY, colour: theme.Colour = theme.TEXT) -> Node:
    """The start of a title or a sentence that can be read whole elsewhere."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.text(verbatim(canvas.cut_to(line, style, rect.w)), rect, style, colour)

    return Picture(draw, 3 * style.size, style.pitch)


def class_key(data: Data) -> Node:
    count = len(data.class_names)
    names = (name_in_room(str(data.class_name(label))) for label in range(count))
    entries = [Row(marker(label), Grow(name), gap=2) for label, name in enumerate(names)]
    return grid(entries, ceil(count / ceil(count / 5)), 2)


def answer_key(data: Data) -> Node:
    return _number_key(data, data.target) if data.target else class_key(data)


def _number_key(data: Data, target: Axis) -> Node:
    def bar(canvas: Canvas, rect: FRect) -> None:
        for index in range(SHADES):
            part = FRect(rect.x + rect.w * index / SHADES, rect.centery - 5, rect.w / SHADES, 10)
            canvas.rect(part, theme.number_colour(2 * index / (SHADES - 1) - 1))

    low, high = (
        OneLine(verbatim(measured(target.reading(end))), BODY) for end in (-EXTENT, EXTENT)
    )
    return Column(
        name_in_room(str(data.say(target.name))),
        Row(low, Grow(Picture(bar, 30)), high, gap=6),
        gap=0,
    )
