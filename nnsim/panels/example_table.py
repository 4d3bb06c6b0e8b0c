"""Some of a level's examples as a table, shaded so that a column's pattern can be seen."""

import numpy as np
from pygame import FRect

from nnsim.core.points import EXTENT
from nnsim.game.data import Data
from nnsim.messages import _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.keys import answer_key
from nnsim.ui.figures.labels import fitting
from nnsim.ui.figures.things import draw_thing
from nnsim.ui.geometry import inset
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Column, Node, Picture, Rest
from nnsim.ui.numbers import short
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON

MOST_COLUMNS, ROWS, FIRST_WIDTH = 8, 12, 58


@panel
def example_table(data: Data, story: str, ignored: tuple[int, ...]) -> Node:
    points = data.train[:ROWS]
    points = points[np.argsort(points.labels, kind="stable")]

    def draw_column(canvas: Canvas, head: FRect, index: int, has_numbers: bool) -> None:
        axis, is_on = data.axes[index], index + 1 not in ignored
        name = fitting(canvas, str(data.say(axis.label)), BODY, head.w)
        canvas.text(verbatim(name), head, BODY, theme.TEXT if is_on else theme.FAINT, "centre")
        for row, value in enumerate(points.xy[:, index].tolist(), 1):
            cell, strength = inset(head.move(0, row * head.h), 1), min(abs(value) / EXTENT, 1)
            colour = theme.mix(theme.WELL, theme.sign_colour(value), round(0.5 * strength, 2))
            canvas.rect(cell, colour if is_on else theme.WELL, 3)
            figure = short(float(f"{axis.reading(value):.2g}"))
            if is_on and has_numbers and canvas.text_width(figure) <= cell.w:
                canvas.text(verbatim(figure), cell, BODY, theme.TEXT, "centre")

    def draw(canvas: Canvas, rect: FRect) -> None:
        width, pitch = (rect.w - FIRST_WIDTH) / len(data.axes), rect.h / (ROWS + 1)
        for index in range(len(data.axes)):
            head = FRect(rect.x + FIRST_WIDTH + index * width, rect.y, width, pitch)
            draw_column(canvas, head, index, pitch > BODY.size + 2)
        for row, (*inputs, label) in enumerate(points.rows(), 1):
            y = rect.y + (row + 0.5) * pitch
            if data.target:
                canvas.circle((rect.x + 8, y), 7, theme.number_colour(label / EXTENT))
            else:
                canvas.marker(int(label), (rect.x + 8, y), 16)
            if story:
                draw_thing(canvas, (rect.x + 36, y), min(pitch + 4, 40), story, inputs[:2])

    title = Label(_("Some of its examples. Blue is high, and orange is low."), BUTTON)
    key = answer_key(data)
    return Card(Column(title, Rest(Picture(draw)), key, gap=4))
