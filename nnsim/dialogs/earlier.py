"""The sandboxes that were left before this one."""

import time
from collections.abc import Callable
from math import ceil

from pygame import FRect

from nnsim.files.runs import SavedRun
from nnsim.input.actions import Intent
from nnsim.storage.sandboxes import Kept
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.dialogs import Dialog, dialog_frame
from nnsim.ui.effects import Close, Effect
from nnsim.ui.figures.plane import draw_thumbnail
from nnsim.ui.layout import box, cells, cut_bottom, cut_left, inset, rows
from nnsim.ui.widgets import Pages


class EarlierSandboxes(Dialog):
    def __init__(self, kept: list[Kept], reopen: Callable[[SavedRun], Effect]) -> None:
        self._kept, self._reopen, self._pages = kept, reopen, Pages()

    def on_intent(self, intent: Intent) -> Effect:
        return self._pages.on_intent(intent) or super().on_intent(intent)

    def draw(self, ui: Ui) -> None:
        across = min(2 if ui.upright else 3, max(len(self._kept), 1))
        down = min(max(ceil(len(self._kept) / across), 1), 4)
        inside = dialog_frame(ui, "Earlier sandboxes", 110 + 310 * across, 140 + 128 * down)
        footer = cut_bottom(inside, theme.TARGET)
        ui.text("The one that is open now is kept too.", footer, colour=theme.DIM)
        shown = self._pages.draw(ui, footer, list(enumerate(self._kept, 1)), across * down)
        if not shown:
            ui.text("There are none yet.", inside, theme.LARGE, theme.DIM, "centre")
        for cell, (number, kept) in zip(cells(inside, across, down), shown, strict=False):
            self._draw_tile(ui, cell, number, kept)

    def _draw_tile(self, ui: Ui, rect: FRect, number: int, kept: Kept) -> None:
        snapshot = kept.run.snapshot
        pointed = ui.add(Control(f"sandbox {number}", rect, Close(self._reopen(kept.run))))
        ui.panel(rect, fill=theme.PANEL if pointed is None else theme.RAISED)
        inside = inset(rect, 10)
        draw_thumbnail(
            ui, box(cut_left(inside, inside.h, 12).center, inside.h), snapshot.data.train
        )
        title, size, when = rows(inside, 3, 0)
        ui.text(snapshot.data.title, title, theme.LARGE, bold=True)
        ui.text(f"{len(snapshot.data.train):,} points, step {snapshot.step:,}", size)
        date = time.strftime("%d %b, %H:%M", time.localtime(kept.seconds)) if kept.seconds else ""
        ui.text(date, when, colour=theme.DIM)
