"""A network that sees pictures: the pixels that it gets, its neurons' lights, and its chances."""

import numpy as np
import pygame
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.core.network import Architecture, Neuron
from nnsim.game.data import Data
from nnsim.game.own_words import shortened
from nnsim.game.worked_example import WorkedExample
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.diagram import Diagram, beside_names, diagram_in
from nnsim.ui.figures.field import draw_border
from nnsim.ui.figures.labels import fitting
from nnsim.ui.figures.pulses import Moment, pulses
from nnsim.ui.figures.shading import painted, palette
from nnsim.ui.figures.wiring import Wiring, edges, neuron_maps
from nnsim.ui.geometry import inset, square_in
from nnsim.ui.labels import meter
from nnsim.ui.layout import Node, Picture
from nnsim.ui.numbers import rough_chance
from nnsim.ui.panel import panel
from nnsim.ui.styles import BUTTON, HEADING

INK_PALETTE = palette(theme.GROUND, theme.GROUND, theme.WHITE)  # from 0 up
BLANK = np.zeros(1)
LIGHT_LEVELS = 6


def draw_pixels(
    canvas: Canvas, rect: FRect, values: Array, colours: Array = INK_PALETTE, smooth: bool = False
) -> None:
    """A square grid of values from −1 to 1, in any shape."""
    area, side = canvas.pixels(rect), round(values.size**0.5)
    scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
    canvas.picture(scale(painted(values.reshape(side, side), colours), area[2:]), area)
    draw_border(canvas, rect)


def pixel_picture(values: Array, colours: Array = INK_PALETTE, side: float = 0) -> Node:
    """The largest square that fits."""
    return Picture(lambda canvas, r: draw_pixels(canvas, square_in(r), values, colours), side, side)


def reading_of(names: tuple[str, ...], chances: list[float]) -> Text:
    label = int(np.argmax(chances))
    text = _("It reads {name}, {chance} sure.")
    return text.of(name=shortened(names[label], 14), chance=rough_chance(chances[label]))


def sight(shown: Wiring, moment: Moment | None, example: WorkedExample | None, data: Data) -> Node:
    """The pulses pass behind the pictures, which they would otherwise hide."""
    architecture = shown.architecture
    pixels = _pixels(architecture, example.spot if example else None)
    wired = (edges(shown), pulses(shown, moment), neuron_maps(shown), pixels)
    lights, chances = _lights(architecture, example), _chances(architecture, example, data)

    def draw(canvas: Canvas, room: FRect) -> None:
        for layer in (*wired, lights):
            layer.draw(canvas, beside_names(room, architecture))
        chances.draw(canvas, room)

    return Picture(draw)


@panel
def _pixels(architecture: Architecture, spot: tuple[float, ...] | None) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        first, *_between, last = diagram_in(rect, architecture).boxes[0]
        draw_pixels(canvas, first.union(last), np.array(spot) if spot else BLANK)

    return Picture(draw)


@panel
def _lights(architecture: Architecture, example: WorkedExample | None) -> Node:
    """A neuron that passes on little is dimmed, and one that passes on much has a green rim."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        if example:
            for layer in range(len(architecture.hidden)):
                _light_layer(canvas, diagram_in(rect, architecture), layer, example)

    return Picture(draw)


def _light_layer(canvas: Canvas, diagram: Diagram, layer: int, example: WorkedExample) -> None:
    boxes = diagram.boxes[layer + 1]
    values = np.nan_to_num([example.value(Neuron(layer, row)) for row in range(len(boxes))])
    levels = np.rint(values.clip(0) / max(values.max(), 1) * LIGHT_LEVELS) / LIGHT_LEVELS
    for place, level in zip(boxes, levels.tolist(), strict=True):
        if level < 0.5:
            canvas.darken(place, 0.45 + level)
        if level:
            colour = theme.mix(theme.PANEL, theme.FORWARD, 0.2 + 0.8 * level)
            canvas.rect(inset(place, -2), colour, 4, 1 + 2.5 * level)


@panel
def _chances(architecture: Architecture, example: WorkedExample | None, data: Data) -> Node:
    def draw(canvas: Canvas, room: FRect) -> None:
        boxes = diagram_in(beside_names(room, architecture), architecture).boxes[-1]
        count, left = len(data.class_names), boxes[0].right + 8
        pitch = boxes[1].centery - boxes[0].centery if len(boxes) > 1 else 52
        style = HEADING if pitch >= HEADING.pitch else BUTTON
        top = (boxes[0].centery + boxes[-1].centery - pitch * (count - 1)) / 2
        widest = max(canvas.text_width(name, style) for name in data.shown_classes)
        has_two_lines = pitch >= 2 * style.pitch - 2 and widest > 30
        name_room = room.right - left if has_two_lines else min(widest, (room.right - left) * 0.5)
        for label, name in enumerate(data.shown_classes):
            y, colour = top + pitch * label, theme.CLASSES[label]
            # Where the lines would run into each other, only the answer has one.
            if pitch < style.size and not (example and label == example.answer):
                continue
            words = verbatim(fitting(canvas, name, style, name_room + 1))
            canvas.text(
                words,
                FRect(left, y - 0.6 * style.size * has_two_lines, name_room + 1, 0),
                style,
                colour,
            )
            start = left if has_two_lines else left + name_room + 8
            line = FRect(start, y + 0.6 * style.size * has_two_lines, room.right - start, 0)
            share = float(np.nan_to_num(example.chances[label])) if example else 0
            if len(boxes) > 1 and architecture.hidden and share > 0.05:
                canvas.rect(inset(boxes[label], 2), theme.mix(theme.WELL, colour, round(share, 1)))
            bar = meter(round(share, 2), colour, min(12, pitch / 2))
            bar.draw(canvas, FRect(line.x, line.y, line.w - 3.2 * BUTTON.size, 0))
            if example:
                ink = theme.TEXT if label == example.answer else theme.DIM
                canvas.text(verbatim(rough_chance(share)), line, BUTTON, ink, "right")

    return Picture(draw)
