"""A pack's levels, with the player's stars."""

import re
from functools import partial
from math import ceil
from pathlib import Path

from pygame import FRect

from nnsim.files.disk import explaining
from nnsim.files.levels.packs import Entry, Pack, campaign, read_pack
from nnsim.files.levels.results import write_results
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.scenes.base import Open, Scene, Shell, page
from nnsim.scenes.levels.players import (
    GUEST,
    PlayerList,
    ask_name,
    open_progress,
    player_of,
    progress_of,
)
from nnsim.scenes.levels.ticket import Ticket, reloaded
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.dialogs import Message, Prompt
from nnsim.ui.effects import Effect, Go, Toast
from nnsim.ui.figures.plane import Plane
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
from nnsim.ui.widgets import Pages, button, stars

ACROSS, DOWN = 5, 4


class LevelMap(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.pack = campaign()
        self._stars: dict[str, int] = {}
        self._pages, self._ticks = Pages(), 0

    def enter(self, argument: Pack | None) -> Effect:
        if argument:
            self.pack, self._pages = argument, Pages()
        warning = open_progress(self.shell)
        self._stars = progress_of(self.shell).stars(player_of(self.shell))
        is_lone = bool(argument) and len(self.pack.entries) == 1 and not self.pack.path.is_dir()
        onward = self._opening(self.pack.entries[0]) if is_lone else None
        if self.shell.home and not self.shell.preferences.player and not warning:
            return ask_name(partial(self._choose_player, then=onward))
        return warning or onward

    def tick(self) -> Effect:
        self._ticks += 1
        if self.shell.home and self._ticks % TICKS_PER_SECOND == 0:
            before, self.pack = self.pack, reloaded(self.pack)
            return (
                Toast("The levels were reloaded.")
                if self.pack.entries is not before.entries
                else None
            )
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return self._pages.on_intent(intent) or super().on_intent(intent)

    def _choose_player(self, name: str, then: Effect = None) -> Effect:
        self.shell.preferences.player = name
        self._stars = progress_of(self.shell).stars(name)
        return then

    def _change_player(self) -> Effect:
        names = progress_of(self.shell).players()
        return PlayerList(names, self._choose_player) if names else ask_name(self._choose_player)

    def _own_levels(self) -> Effect:
        assert self.shell.home
        folder = self.shell.home.levels
        with explaining(folder, "create"):
            folder.mkdir(parents=True, exist_ok=True)
        return Go("levels", read_pack(folder))

    def _hand_in(self, name: str = "") -> Effect:
        assert self.shell.home
        player = player_of(self.shell)
        if player == GUEST and not name:
            return Prompt(
                "Type your name, for the teacher",
                lambda typed: partial(self._hand_in, typed),
                longest=30,
            )
        results = progress_of(self.shell).results(player)
        path = write_results(self.shell.home.results, name or player, results)
        return Message(
            "Give this file to your teacher", f"{path}\n\nIt holds your best try at every level."
        )

    def _opening(self, entry: Entry) -> Effect:
        if entry.level:
            return Go("level", Ticket(entry, self.pack))
        return Message("This level has mistakes", entry.problem)

    def draw(self, ui: Ui) -> None:
        pack, home = self.pack, self.shell.home
        is_own = home is not None and pack.path == home.levels
        bar, room = page(ui, "My levels" if is_own else pack.title, 300)
        room = inset(room, 8, 4)
        earned = sum(self._stars.get(entry.key, 0) for entry in pack.entries)
        possible = sum(len(entry.level.goals) for entry in pack.entries if entry.level)
        if home:
            button(
                ui,
                cut_right(bar, 220),
                f"Player: {player_of(self.shell)}",
                self._change_player,
                name="Player",
            )
        ui.text(f"{earned} of {possible}", cut_right(bar, 100), 22, bold=True)
        ui.icon("star", cut_right(bar, 26).center, 26, theme.ACCENT)

        items: list[Entry | Path] = [*pack.entries, *(pack.inner_packs if home else [])]
        footer = cut_bottom(room, theme.TARGET if home or len(items) > ACROSS * DOWN else 0)
        if home:
            is_campaign = pack.path == campaign().path
            button(
                ui, cut_left(footer, 120), "Campaign", Go("levels", campaign()), chosen=is_campaign
            )
            button(ui, cut_left(footer, 120), "My levels", self._own_levels, chosen=is_own)
            button(ui, cut_left(footer, 110), "Open", Intent.OPEN, icon="folder")
            button(
                ui, cut_left(footer, 150), "Hand in results", self._hand_in if self._stars else None
            )
        shown = self._pages.draw(ui, footer, items, ACROSS * DOWN)
        if not shown:
            text = (
                f"No levels here yet. Make one in the sandbox, with More, "
                f"File, Save as level.\nOr put level files in {pack.path}"
            )
            ui.paragraph(text, inset(room, 60), 22, theme.DIM, "centre", middle=True)
        upcoming = next((e for e in pack.entries if e.level and not self._stars.get(e.key)), None)
        for place, item in zip(self._places(ui, room, list(shown)), shown, strict=False):
            self._draw_tile(ui, place, item, items.index(item) + 1, item is upcoming)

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
        self, ui: Ui, rect: FRect, item: Entry | Path, number: int, is_next: bool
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
        level, plane = item.level, Plane()
        plane.rect = inset(picture, 3)
        ui.rect(picture, theme.WELL, 6)
        points = level.data.train if len(level.data.train) else level.data.test
        plane.draw_points(ui, points[:: len(points) // 250 * 2 + 1], size=max(5, side / 22))
        row, count = cut_bottom(inside, size * 1.4, 0), len(level.goals)
        stars(
            ui,
            (row.x + count * size * 0.66, row.centery),
            size * 1.2,
            self._stars.get(item.key, 0),
            count,
        )
        ui.text(f"Level {number}", cut_top(inside, size * 1.2, 0), size - 2, theme.DIM)
        if inside.h > 150:  # a large tile has room for the first sentence of the story
            ui.text(level.title, cut_top(inside, size * 1.4), size, bold=True)
            ui.paragraph(re.split(r"(?<=[.!?]) ", level.brief)[0], inside, 22, theme.DIM)
        else:
            ui.paragraph(level.title, inside, size)
