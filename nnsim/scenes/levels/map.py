"""A pack's levels, with the player's stars."""

import re
from math import ceil
from pathlib import Path

from pygame import FRect

from nnsim.files.levels.packs import Entry, Pack, campaign
from nnsim.files.levels.results import Standing, standings
from nnsim.game.levels.level import Level
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.scenes.base import Open, Scene, Shell, page
from nnsim.scenes.levels.ticket import Ticket
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect, Go, Toast
from nnsim.ui.figures.plane import draw_thumbnail
from nnsim.ui.layout import (
    box,
    cells,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
)
from nnsim.ui.widgets import Pages, stars

ACROSS, DOWN = 5, 4


class LevelMap(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.pack = campaign()
        self._pages, self._ticks = Pages(), 0
        self._seen: object = None

    def enter(self, argument: Pack | None) -> Effect:
        if not argument:
            return None
        self.pack, self._pages = argument, Pages()
        return self._opening(self.pack.entries[0]) if self.pack.is_lone else None

    def tick(self) -> Effect:
        self._ticks += 1
        player = self.shell.storage.roster.current
        if player.results is not self._seen:  # as when a busy file has been read after all
            self._seen = player.results
            self.shell.ui.animating |= bool(player.results)
        if self._ticks % TICKS_PER_SECOND:
            return None
        before, self.pack = self.pack, self.shell.storage.reloaded(self.pack)
        return None if self.pack.entries is before.entries else Toast("The levels were reloaded.")

    def on_intent(self, intent: Intent) -> Effect:
        return self._pages.on_intent(intent) or super().on_intent(intent)

    def items(self) -> list[Entry | Path]:
        return [*self.pack.entries]

    def draw_surround(self, ui: Ui, bar: FRect, room: FRect) -> FRect:
        """Takes room from the top bar and the page, and returns a place for the page buttons."""
        return cut_bottom(room, theme.TARGET if len(self.items()) > ACROSS * DOWN else 0)

    def _opening(self, entry: Entry) -> Effect:
        if entry.level:
            return Go("level", Ticket(entry, self.pack))
        return Message("This level has mistakes", entry.problem)

    def draw(self, ui: Ui) -> None:
        pack, items = self.pack, self.items()
        bar, room = page(ui, pack.title, 300)
        room = inset(room, 8, 4)
        footer = self.draw_surround(ui, bar, room)
        results = self.shell.storage.roster.current.results
        found = dict(zip(pack.levels, standings(results, pack.levels), strict=True))
        _draw_total(ui, bar, found)
        shown = self._pages.draw(ui, footer, items, ACROSS * DOWN)
        if not shown:
            text = (
                f"No levels here yet. Make one in the sandbox, with More, "
                f"File, Save as level.\nOr put level files in {pack.path}"
            )
            ui.paragraph(text, inset(room, 60), 22, theme.DIM, "centre", middle=True)
        upcoming = next((e for e in pack.entries if e.level and not found[e.level].stars), None)
        for place, item in zip(self._places(ui, room, list(shown)), shown, strict=False):
            self._draw_tile(ui, place, item, items.index(item) + 1, item is upcoming, found)

    def _places(self, ui: Ui, room: FRect, shown: list[Entry | Path]) -> list[FRect]:
        """A few levels get large tiles. More go in columns, under their chapters' names."""
        if len(shown) <= 6:
            across = 2 if ui.upright or len(shown) <= 4 else 3
            return cells(room, across, max(2, ceil(len(shown) / across)), 14)
        places, last = [], ""
        for index, column in enumerate(columns(room, ACROSS, 12)):
            heading = cut_top(column, 30, 4)
            first = shown[index * DOWN] if index * DOWN < len(shown) else None
            if isinstance(first, Entry) and first.level and first.level.chapter != last:
                last = first.level.chapter
                ui.text(last, inset(heading, 6, 0), 22, theme.POSITIVE, bold=True)
            places += rows(column, DOWN)
        return places

    def _draw_tile(
        self,
        ui: Ui,
        rect: FRect,
        item: Entry | Path,
        number: int,
        is_next: bool,
        found: dict[Level, Standing],
    ) -> None:
        effect = Open(item) if isinstance(item, Path) else self._opening(item)
        pointed = ui.add(Control(f"level {number}", rect, effect, primary=is_next))
        ui.panel(rect, fill=theme.PANEL if pointed is None else theme.RAISED)
        if is_next:
            ui.rect(rect, theme.ACCENT, theme.RADIUS, 2)
        inside = inset(rect, 10)
        side = (
            min(inside.h, inside.w * 0.4) if inside.w > inside.h else min(inside.w, inside.h * 0.5)
        )
        picture = box((cut_left if inside.w > inside.h else cut_top)(inside, side, 10).center, side)
        size = min(30, max(18, side / 6))
        if isinstance(item, Path) or not item.level:
            is_pack = isinstance(item, Path)
            ui.icon(
                "folder" if is_pack else "close",
                picture.center,
                side / 2,
                theme.DIM if is_pack else theme.WRONG,
            )
            name = item.name if isinstance(item, Path) else f"Mistakes in {Path(item.path).name}"
            ui.paragraph(name, inside, size, middle=True)
            return
        level, standing = item.level, found[item.level]
        draw_thumbnail(ui, picture, level.data.train if len(level.data.train) else level.data.test)
        row, count = cut_bottom(inside, size * 1.4, 0), len(level.goals)
        stars(
            ui,
            (row.x + count * size * 0.66, row.centery),
            size * 1.2,
            standing.stars,
            count,
            standing.earlier_stars,
        )
        ui.text(f"Level {number}", cut_top(inside, size * 1.2, 0), size - 2, theme.DIM)
        if inside.h > 150:  # a large tile has room for the first sentence of the story
            ui.text(level.title, cut_top(inside, size * 1.4), size, bold=True)
            ui.paragraph(re.split(r"(?<=[.!?]) ", level.brief)[0], inside, 22, theme.DIM)
        else:
            ui.paragraph(level.title, inside, size)


def _draw_total(ui: Ui, bar: FRect, found: dict[Level, Standing]) -> None:
    earned = sum(standing.stars for standing in found.values())
    possible = sum(len(level.goals) for level in found)
    ui.text(f"{earned} of {possible}", cut_right(bar, 100), 22, bold=True)
    ui.icon("star", cut_right(bar, 26, 20).center, 26, theme.ACCENT)
    if earlier := sum(max(each.earlier_stars - each.stars, 0) for each in found.values()):
        text = f"{earlier} on an earlier version"
        room = cut_right(bar, min(ui.text_width(text), bar.w - 30))
        ui.paragraph(text, room, colour=theme.DIM, middle=True)
        stars(ui, cut_right(bar, 22).center, 22, 0, 1, earlier=1)
