"""Point Storm."""

from functools import partial
from math import sin

from pygame import FRect

from nnsim.game.arcade.patterns import PATTERNS
from nnsim.game.arcade.storm import CATCH_COST, FULL_SHIELD, RATES, WAVE, Drop, Stage, Storm
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.panels.storm_field import StormField
from nnsim.scenes.arcade.cabinet import Cabinet
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Effect
from nnsim.ui.figures.diagram import Diagram
from nnsim.ui.figures.pulses import Replay
from nnsim.ui.layout import (
    box,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
    rows,
    square_in,
)
from nnsim.ui.numbers import fixed
from nnsim.ui.widgets import button, meter, readout, slider, tile

GRAB_REACH = 40  # layout units around a falling point
SHAKE_SECONDS = 0.25
BREATH = TICKS_PER_SECOND  # before a screen that a mashed button could skip


class StormScene(Cabinet):
    name, title = "storm", "Point Storm"
    rules = (
        (
            "diamond",
            theme.CLASSES[1],
            "Points fall. Each must land on its own colour, or it hits your shield.",
        ),
        ("bolt", theme.ACCENT, "Hold Train to teach the network. Let go to recharge."),
        (
            "close",
            theme.WRONG,
            "A red × will be a miss. Tap it to catch the point, then train.",
        ),
        ("sliders", theme.POSITIVE, "A higher rate learns faster, until it starts to thrash."),
    )

    @property
    def score(self) -> int:
        return self.storm.score

    def new_game(self) -> None:
        self.storm, self.field = Storm(self.seed), StormField()
        self._diagram, self._replay = Diagram(44), Replay()
        self._shaken, self._ticks_waiting = -1.0, 0

    def tick(self) -> Effect:
        if not self.is_playing:
            return None
        storm, ui = self.storm, self.shell.ui
        storm.training = ui.input.is_down(Intent.START) or ui.input.is_held("Train")
        for landing in storm.tick():
            self.field.celebrate(ui, landing)
            if landing.points:
                ui.sound.play("hit" if storm.combo % 5 else "combo", min(storm.combo, 20) // 3)
            else:
                ui.sound.play("miss")
                self._shaken = ui.time
        self._ticks_waiting = 0 if storm.stage is Stage.PLAYING else self._ticks_waiting + 1
        if self._ticks_waiting == 1:
            ui.sound.play("win" if storm.shield > 0 else "lose")
            ui.input.focus = None
        if storm.stage is Stage.OVER and self._ticks_waiting >= BREATH:
            reached = (
                f"Wave {storm.wave + 1} of {len(PATTERNS)}, "
                f"best combo {storm.best_combo}, game number {storm.seed}."
            )
            title = "You beat the storm!" if storm.has_won else "Shield down!"
            return self.game_over(title, f"{storm.verdict()}\n\n{reached}")
        return None

    def on_intent(self, intent: Intent) -> Effect:
        if self.is_playing and self.storm.stage is Stage.PLAYING:
            if intent in (Intent.RATE_UP, Intent.RATE_DOWN):
                return partial(self.storm.turn_rate, 1 if intent is Intent.RATE_UP else -1)
            if intent is Intent.STEP:
                return lambda: self._catch(self.storm.most_urgent())
        return super().on_intent(intent)

    def _catch(self, drop: Drop | None) -> None:
        ui = self.shell.ui
        if drop and self.storm.stage is Stage.PLAYING and self.storm.catch(drop.x, drop.y):
            ui.sound.play("catch")
            self.field.particles.burst(ui, self.field.place_of(self.storm, drop), theme.WHITE)

    def _touch(self, drag: Drag) -> None:
        """Either the falling point or its target will do."""

        def distance(drop: Drop) -> float:
            places = (self.field.place_of(self.storm, drop), self.field.plane.spot(drop.x, drop.y))
            return min(map(drag.spot.distance_to, places))

        near = [
            drop for drop in self.storm.drops if not drop.caught and distance(drop) < GRAB_REACH
        ]
        if drag.began:
            self._catch(min(near, key=lambda drop: (not drop.wrong, distance(drop)), default=None))

    def _set_rate(self, rate: float) -> Effect:
        now = self.storm.experiment.settings.learning_rate
        return partial(self.storm.turn_rate, RATES.index(rate) - RATES.index(now))

    def _coaching(self) -> str:
        storm = self.storm
        if storm.energy < CATCH_COST:
            return "Battery flat! Let go of Train."
        if not storm.experiment.step:
            return "Hold Train (or Space) now!"
        if storm.most_urgent():
            return "Tap the red × to catch it!"
        if any(drop.wrong for drop in storm.drops):
            return "Caught. Now train until it is a ✓!"
        if storm.training and storm.experiment.accuracy == 1:
            return "All right. Let go, and save energy."
        if storm.experiment.accuracy < 0.85:
            return "Train more, or change the rate."
        return "Looking good. The pattern is drifting…"

    def draw_game(self, ui: Ui, bar: FRect, room: FRect) -> None:
        storm = self.storm
        ui.text(
            f"Wave {storm.wave + 1}: {PATTERNS[storm.wave].name}", cut_left(bar, 190), 22, theme.DIM
        )
        meter(ui, box(bar.center, bar.w - 16, 8), max(storm.ticks, 0) / WAVE, theme.POSITIVE)
        area = inset(
            square_in(
                cut_top(room, room.h - 500)
                if ui.upright
                else cut_left(room, min(room.h, room.w - 520))
            ),
            4,
        )
        since = ui.time - self._shaken
        shake = 0 if ui.reduced_motion or since > SHAKE_SECONDS else 5 * sin(since * 70)
        ui.add(Control("field", area, drag=self._touch, focusable=False))
        self.field.draw(ui, area.move(round(shake), 0), storm)
        self._draw_side(ui, room)
        if storm.stage is Stage.PLAYING:
            self.draw_countdown(ui, storm.ticks, FRect(area.x, area.y, area.w, 130))
        elif storm.stage is Stage.CHOOSING and self._ticks_waiting >= BREATH:
            self._draw_offers(ui)

    def _draw_side(self, ui: Ui, rect: FRect) -> None:
        storm, experiment = self.storm, self.storm.experiment
        ui.panel(rect)
        inside = inset(rect, 16, 12)
        score, combo, loss = columns(cut_top(inside, 72), 3)
        readout(ui, score, "Score", f"{storm.score:,}", theme.ACCENT, 34)
        readout(ui, combo, f"Combo {storm.combo}", f"× {storm.multiplier}", theme.TEXT, 34)
        readout(ui, loss, "Loss", fixed(experiment.scores()[0].loss, 2), theme.LOSS, 34)
        gauges = (
            (
                "shield",
                "Shield",
                storm.shield / FULL_SHIELD,
                theme.POSITIVE if storm.shield > 30 else theme.WRONG,
            ),
            ("bolt", "Energy", storm.energy / storm.battery, theme.ACCENT),
        )
        for icon, label, share, colour in gauges:
            row = cut_top(inside, 28, 4)
            ui.icon(icon, cut_left(row, 24).center, 24, colour)
            ui.text(label, cut_left(row, 64), 18)
            meter(ui, box(row.center, row.w, 18), ui.ease(label, share), colour)

        controls = cut_bottom(inside, 84)
        can_catch = storm.most_urgent() is not None
        button(
            ui,
            cut_right(controls, 170),
            "Catch (S)",
            Intent.STEP,
            name="Catch",
            chosen=can_catch,
            tint=theme.WRONG,
            size=22,
            focusable=False,
        )
        button(
            ui,
            controls,
            "Hold to train",
            lambda: None,
            icon="bolt",
            name="Train",
            primary=not storm.training,
            chosen=storm.training,
            size=26,
            focusable=False,
        )
        rate = experiment.settings.learning_rate
        slider(
            ui, cut_bottom(inside, 70, 4), "Rate", f"{rate:g}", RATES, rate, self._set_rate, size=18
        )
        ui.text(self._coaching(), cut_bottom(inside, 40, 4), 24, theme.LOSS, "centre", True)
        self._diagram.draw(ui, inset(inside, 30, 4), experiment.network)
        if storm.training and storm.energy >= 1:
            self._replay.loop(ui, experiment)
            self._replay.draw(ui, self._diagram)

    def _draw_offers(self, ui: Ui) -> None:
        ui.block_controls()
        storm = self.storm
        inside = box(ui.screen.center, 680, 500)
        ui.panel(inset(inside, -20), theme.FAINT, theme.GROUND)
        ui.text(
            "Wave cleared! Pick an upgrade", cut_top(inside, 50, 0), 36, align="centre", bold=True
        )
        ui.text(
            f"Bonus for shield and energy: {storm.bonus}. Next: {PATTERNS[storm.wave + 1].name}",
            cut_top(inside, 40),
            26,
            theme.ACCENT,
            "centre",
        )
        for place, upgrade in zip(rows(inside, 3, 12), storm.offers, strict=False):
            tile(
                ui,
                place,
                upgrade.title,
                upgrade.text,
                upgrade.icon,
                partial(storm.choose, upgrade),
                primary=upgrade is storm.offers[0],
                size=30,
            )
