"""The attract loop: networks learning, then a bot playing beside the day's high scores."""

from math import sin

from pygame import FRect

from nnsim.files.kiosk_config import KioskConfig
from nnsim.game.arcade.bot import play_sensibly
from nnsim.game.arcade.storm import Storm
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.panels.high_scores import draw_high_scores
from nnsim.panels.storm_field import StormField
from nnsim.scenes.base import Scene, Shell
from nnsim.scenes.showreel import ACT_TICKS, Showreel
from nnsim.storage.scores import HighScore
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect
from nnsim.ui.layout import columns, cut_bottom, cut_left, cut_top, inset, square_in

CAPTIONS = ("It starts by guessing", "It learns from its mistakes", "This is real, and it is live")
DEMO_TICKS = 20 * TICKS_PER_SECOND
GAMES = {"storm": "Point Storm", "race": "Beat Backprop"}


class Attract(Scene):
    config: KioskConfig

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.showreel, self._field = Showreel(largest_box=52), StormField()
        self.demo: Storm | None = None
        self._demo_ticks = 0
        self._tables: dict[str, list[HighScore]] = {}

    @property
    def is_moving(self) -> bool:
        return True

    def enter(self, argument: KioskConfig | None) -> Effect:
        self.config = argument or self.config
        games = [game for game in GAMES if game in self.config.options.tiles]
        self._tables = {game: self.shell.storage.scores.table(game) for game in games}
        return None

    def tick(self) -> Effect:
        if self.demo:
            play_sensibly(self.demo)
            for landing in self.demo.tick():
                self._field.celebrate(self.shell.ui, landing)
            self._demo_ticks -= 1
            self.demo = self.demo if self._demo_ticks else None
        else:
            self.showreel.tick()
            if "storm" in self._tables and self.showreel.ticks % (3 * ACT_TICKS) == 0:
                self.demo, self._demo_ticks = Storm(self.shell.new_seed()), DEMO_TICKS
        return None

    def draw(self, ui: Ui) -> None:
        options = self.config.options
        room = inset(ui.screen, 28, 24)
        heading = cut_top(room, 110) if ui.upright else None
        invitation = cut_bottom(room, 110, 20) if ui.upright else None
        place = (
            cut_top(room, min(room.w, room.h * 0.62), 16)
            if ui.upright
            else cut_left(room, min(room.h, room.w * 0.55), 28)
        )
        heading, invitation = heading or cut_top(room, 100), invitation or cut_bottom(room, 96, 16)
        if options.school:
            ui.text(options.school, cut_bottom(heading, 34, 0), 26, theme.DIM, "centre")
        ui.paragraph(options.title, heading, 50, align="centre", middle=True)
        caption = cut_bottom(room, 50)
        if self.demo:
            self._field.draw(ui, square_in(place), self.demo)
            self._draw_tables(ui, room)
            text = f"A robot is playing: {self.demo.score:,}"
        else:
            self.showreel.draw(ui, square_in(place), room)
            text = CAPTIONS[self.showreel.ticks % ACT_TICKS * len(CAPTIONS) // ACT_TICKS]
        ui.text(text, caption, 36, theme.LOSS, "centre")
        breath = 0.5 if ui.reduced_motion else round(5 + 5 * sin(ui.time * 2.5)) / 10
        ui.rect(invitation, theme.mix(theme.ACCENT, theme.WHITE, 0.3 * breath), 24)
        ui.text("Touch to play", invitation, 60, theme.GROUND, "centre", True)

    def _draw_tables(self, ui: Ui, rect: FRect) -> None:
        for place, (game, table) in zip(
            columns(rect, len(self._tables)), self._tables.items(), strict=True
        ):
            draw_high_scores(ui, place, GAMES[game], table)
