"""A passing message, in a place where it covers no button."""

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.messages import Text
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.labels import Label
from nnsim.ui.layout import Card, Node
from nnsim.ui.styles import LEAD
from nnsim.ui.theme import Colour

WIDEST = (1100, 640, 420, 300)
STRIDE = 12  # between the places that are tried


def toast_card(text: Text, colour: Colour = theme.ACCENT) -> Node:
    return Card(Label(text, LEAD, align="centre"), 18, 9, colour, theme.GROUND)


def best_place(canvas: Canvas, text: Text, buttons: list[FRect], lines: list[FRect]) -> FRect:
    """Covering a button costs most, then covering text, then being far from the top middle."""
    screen, card, options = canvas.screen.rect, toast_card(text), []
    for widest in WIDEST:
        width = min(card.widths(canvas)[1], widest, screen.w - 24)
        height = min(card.height(canvas, width), screen.h / 2)
        xs = np.arange(6, screen.w - width - 5, STRIDE)
        ys = np.arange(6, screen.h - height - 5, STRIDE)
        costs = np.hypot((xs + width / 2 - screen.centerx)[:, None], ys - 70) + 4 * height
        for rects, price in ((buttons, 1000), (lines, 0.3)):
            left, top, w, h = np.array([tuple(rect) for rect in rects]).reshape(-1, 4).T
            costs += price * _overlaps(xs, width, left, w) @ _overlaps(ys, height, top, h).T
        across, down = np.unravel_index(costs.argmin(), costs.shape)
        options.append((float(costs.min()), FRect(xs[across], ys[down], width, height)))
    return min(options, key=lambda option: option[0])[1]


def _overlaps(starts: Array, length: float, others: Array, lengths: Array) -> Array:
    """How far each span runs alongside each of the others: shape (starts, others)."""
    ends = np.minimum(starts[:, None] + length, others + lengths)
    shared: Array = (ends - np.maximum(starts[:, None], others)).clip(0)
    return shared
