"""A passing message, in a place where it covers no button."""

import numpy as np
from pygame import FRect

from nnsim.core.arrays import Array
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.layout import inset
from nnsim.ui.theme import Colour

SIZE = 18
WIDEST = (1100, 640, 420, 300)
STRIDE = 12  # between the places that are tried


class ToastBox:
    def __init__(self) -> None:
        self._shown: object = None
        self.rect = FRect()

    def draw(self, ui: Ui, text: str, colour: Colour) -> None:
        buttons = [c.rect for c in ui.controls.values() if not c.is_picture or c.rect.w < 100]
        shown = (text, tuple(ui.screen), len(buttons))
        if shown != self._shown:
            self._shown, self.rect = shown, _best_place(ui, text, buttons)
        ui.panel(self.rect, colour, theme.GROUND)
        ui.cover(self.rect)
        ui.paragraph(text, inset(self.rect, 16, 8), SIZE, align="centre", middle=True)


def _best_place(ui: Ui, text: str, buttons: list[FRect]) -> FRect:
    """Covering a button costs most, then covering text, then being far from the top middle."""
    screen, options = ui.screen, []
    for widest in WIDEST:
        width = min(ui.text_width(text, SIZE) + 40, widest, screen.w - 24)
        height = min(ui.paragraph_height(text, width - 32, SIZE) + 18, screen.h / 2)
        xs = np.arange(6, screen.w - width - 5, STRIDE)
        ys = np.arange(6, screen.h - height - 5, STRIDE)
        costs = np.hypot((xs + width / 2 - screen.centerx)[:, None], ys - 70) + 4 * height
        for rects, price in ((buttons, 1000), ([line.rect for line in ui.written], 0.3)):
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
