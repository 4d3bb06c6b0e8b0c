"""Point Storm."""

from math import sin

from pygame import FRect

from nnsim.game.arcade.patterns import PATTERNS
from nnsim.game.arcade.storm import CATCH_COST, FULL_SHIELD, RATES, WAVE, Drop, Status, Storm
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.messages import Text, _, joined
from nnsim.panels.storm_controls import gauge, offers, storm_controls, storm_readouts, wave_bar
from nnsim.panels.storm_field import StormField, height_of, place_at
from nnsim.scenes.arcade.game import ArcadeGame, countdown
from nnsim.scenes.base import page, square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.controls import Control, Drag
from nnsim.ui.dialogs import Over
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame
from nnsim.ui.layout import Card, Column, Node, Pad, Picture, Rest, Square, Stack
from nnsim.ui.numbers import fixed

GRAB_REACH = 40  # layout units around a falling point
SHAKE_SECONDS = 0.25
BREATH = TICKS_PER_SECOND  # before a screen that a mashed button could skip


class StormScene(ArcadeGame):
    name, title = "storm", _("Point Storm")
    rules = (
        (
            "diamond",
            theme.CLASSES[1],
            _("Points fall. Each must land on its own colour, or it hits your shield."),
        ),
        ("bolt", theme.ACCENT, _("Hold Train to teach the network. Let go to recharge.")),
        (
            "close",
            theme.WRONG,
            _("A red × will be a miss. Tap it to catch the point, then train."),
        ),
        ("sliders", theme.POSITIVE, _("A higher rate learns faster, until it starts to thrash.")),
    )

    @property
    def score(self) -> int:
        return self.storm.score

    def new_game(self) -> None:
        self.storm, self.field = Storm(self.seed), StormField()
        self._network, self._shake = LiveNetwork(44), 0
        self._shaken, self._ticks_waiting = -1.0, 0

    def tick(self) -> Effect:
        if not self.is_playing:
            return None
        storm, frame = self.storm, self.services.frame
        storm.training = frame.input.is_down(Intent.START) or frame.input.is_held("train")
        for landing in storm.tick():
            self.field.celebrate(frame, landing)
            if landing.points:
                frame.sound.play("hit" if storm.combo % 5 else "combo", min(storm.combo, 20) // 3)
            else:
                frame.sound.play("miss")
                self._shaken = frame.time
        self._ticks_waiting = 0 if storm.status is Status.PLAYING else self._ticks_waiting + 1
        if self._ticks_waiting == 1:
            frame.sound.play("win" if storm.shield > 0 else "lose")
            frame.input.focus = None
        if storm.status is Status.OVER and self._ticks_waiting >= BREATH:
            reached = _(
                "Wave {wave} of {count}, best combo {combo}, game number {seed}.",
                wave=storm.wave + 1,
                count=len(PATTERNS),
                combo=storm.best_combo,
                seed=storm.seed,
            )
            title = _("You beat the storm!") if storm.has_won else _("Shield down!")
            return self.game_over(title, joined([storm.verdict(), reached], "\n\n"))
        return None

    def on_intent(self, intent: Intent) -> Effect:
        if self.is_playing and self.storm.status is Status.PLAYING:
            if intent in (Intent.RATE_UP, Intent.RATE_DOWN):
                return Call(self.storm.turn_rate, 1 if intent is Intent.RATE_UP else -1)
            if intent is Intent.STEP:
                return Call(self._catch, self.storm.most_urgent())
        return super().on_intent(intent)

    def _catch(self, drop: Drop | None) -> None:
        frame = self.services.frame
        if drop and self.storm.status is Status.PLAYING and self.storm.catch(drop.x, drop.y):
            frame.sound.play("catch")
            self.field.particles.burst(
                frame, place_at(drop.x, height_of(self.storm, drop)), theme.WHITE
            )

    def _touch(self, drag: Drag) -> None:
        """Either the falling point or its target will do."""

        def distance(drop: Drop) -> float:
            places = (
                Plane(drag.rect).spot(drop.x, y) for y in (height_of(self.storm, drop), drop.y)
            )
            return min(map(drag.spot.distance_to, places))

        near = [
            drop for drop in self.storm.drops if not drop.caught and distance(drop) < GRAB_REACH
        ]
        if drag.began:
            self._catch(min(near, key=lambda drop: (not drop.wrong, distance(drop)), default=None))

    def _set_rate(self, rate: float) -> Effect:
        now = self.storm.experiment.settings.learning_rate
        return Call(self.storm.turn_rate, RATES.index(rate) - RATES.index(now))

    def _coaching(self) -> Text:
        storm = self.storm
        if storm.energy < CATCH_COST:
            return _("Battery flat! Let go of Train.")
        if not storm.experiment.step:
            return _("Hold Train (or Space) now!")
        if storm.most_urgent():
            return _("Tap the red × to catch it!")
        if any(drop.wrong for drop in storm.drops):
            return _("Caught. Now train until it is a ✓!")
        if storm.training and storm.experiment.accuracy == 1:
            return _("All right. Let go, and save energy.")
        if storm.experiment.accuracy < 0.85:
            return _("Train more, or change the rate.")
        return _("Looking good. The pattern is drifting…")

    def update_game(self, frame: Frame) -> None:
        storm, since = self.storm, frame.time - self._shaken
        self._shake = (
            0 if frame.reduced_motion or since > SHAKE_SECONDS else round(5 * sin(since * 70))
        )
        self.field.update(frame, storm)
        self._network.update(frame, storm.experiment, storm.training and storm.energy >= 1)
        self.count_down(frame, storm.ticks)

    def game_layout(self, screen: Screen) -> Node:
        storm, experiment = self.storm, self.storm.experiment
        is_playing = storm.status is Status.PLAYING
        picture = Stack(self.field.layout(), countdown(self.count, 0.1) if is_playing else None)

        def draw_field(canvas: Canvas, rect: FRect) -> None:
            canvas.add(Control("field", rect, drag=self._touch, focusable=False))
            picture.draw(canvas, rect.move(self._shake, 0))

        shield = theme.POSITIVE if storm.shield > 30 else theme.WRONG
        side = Column(
            storm_readouts(
                storm.score, storm.combo, storm.multiplier, fixed(experiment.scores()[0].loss, 2)
            ),
            gauge("shield", _("Shield"), round(storm.shield / FULL_SHIELD, 2), shield),
            gauge("bolt", _("Energy"), round(storm.energy / storm.battery, 2), theme.ACCENT),
            Rest(Pad(self._network.layout(), 30, 4)),
            storm_controls(
                self._coaching(),
                experiment.settings.learning_rate,
                self._set_rate,
                storm.training,
                storm.most_urgent() is not None,
            ),
            gap=4,
        )
        field = Square(Pad(Picture(draw_field), 4, 4))
        body = square_beside(field, Card(side, 16, 12), screen.upright, 520)
        game = page(self.title, wave_bar(storm.wave, round(max(storm.ticks, 0) / WAVE, 3)), body)
        if storm.status is Status.CHOOSING and self._ticks_waiting >= BREATH:
            return Over(
                offers(tuple(storm.offers), storm.bonus, storm.wave + 1, storm.choose), game
            )
        return game
