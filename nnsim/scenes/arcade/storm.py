"""Point Storm."""

from collections.abc import Callable
from math import sin

from pygame import FRect

from nnsim.game.arcade.patterns import pattern_of
from nnsim.game.arcade.storm import FULL_SHIELD, RATES, Drop, Status, Storm
from nnsim.game.arcade.upgrades import Upgrade
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, joined, local
from nnsim.panels.arcade import Offer, coaching, gauge, score_row, shop, wave_bar
from nnsim.panels.storm_field import StormField, in_the_air
from nnsim.scenes.arcade.game import BREATH, ArcadeGame
from nnsim.scenes.base import square_beside
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.controls import Control, Drag
from nnsim.ui.effects import Call, Effect
from nnsim.ui.figures.fences import on_screen
from nnsim.ui.figures.labels import feature_names
from nnsim.ui.figures.plane import place_of
from nnsim.ui.figures.replay import LiveNetwork
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, meter, number
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Square,
    Stack,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, LEAD, READING, STORY
from nnsim.ui.widgets import Button, caption, slider

GRAB_REACH = 36  # layout units around a falling point
SHAKE_SECONDS = 0.25
RATE_KEYS = {Intent.RATE_UP: 1, Intent.UP: 1, Intent.RATE_DOWN: -1, Intent.DOWN: -1}
FIRST_ADVICE = _("Hold Train, until each point lies on its own colour.")
DECOY_ADVICE = _("A decoy has a crack and a false colour. Leave it alone.")
CATCH_ADVICE = _("It has no example there. Tap the × to catch one, then train.")


class StormScene(ArcadeGame):
    name = "storm"

    @property
    def score(self) -> int:
        return self.storm.score

    @property
    def has_begun(self) -> bool:
        return self._has_begun

    @property
    def is_steered(self) -> bool:
        return not self.ending and self.storm.status is Status.PLAYING

    def new_game(self) -> None:
        self.storm, self.field = Storm(self.seed), StormField()
        self._network, self._shake, self._shaken = LiveNetwork(44), 0, -1.0
        self._has_begun, self._shopped = False, 0.0
        self.aim: Drop | None = None
        self._first_decoy: Drop | None = None
        self._advice, self._advised = self._advise(), 0.0

    def verdict(self) -> list[Text]:
        reached = _("You got as far as wave {wave}.", wave=self.storm.wave + 1)
        lost = _("Your shield is gone.") if self.storm.shield <= 0 else NO_TEXT
        return [joined([lost, reached]), self.storm.habits.verdict()]

    def tick_game(self, frame: Frame) -> None:
        storm, before = self.storm, self.storm.status
        storm.training = frame.input.is_down(Intent.START) or frame.input.is_held("train")
        self._has_begun |= storm.training
        if not self._has_begun:
            return
        for landing in storm.tick():
            self.field.greet(frame, landing)
            if landing.points:
                frame.sound.play("hit" if storm.combo % 5 else "combo", min(storm.combo, 20) // 3)
            elif not landing.drop.is_decoy:
                frame.sound.play("miss")
                self._shaken = frame.time
        if storm.gust[0] == storm.ticks:
            frame.sound.play("gust")
        is_choosing = storm.status is Status.CHOOSING
        self._shopped = self._shopped + 1 / TICKS_PER_SECOND if is_choosing else 0
        if is_choosing and before is Status.PLAYING:
            frame.sound.play("win")
        if storm.status is Status.OVER:
            self.end()

    def on_game_intent(self, intent: Intent) -> Effect:
        if intent in RATE_KEYS:
            self.storm.turn_rate(RATE_KEYS[intent])
        elif intent in (Intent.LEFT, Intent.RIGHT):
            self._take_aim(1 if intent is Intent.RIGHT else -1)
        elif intent in (Intent.STEP, Intent.CONFIRM):
            if self.aim and self.aim in self.storm.drops:
                self._catch(self.aim)
            else:
                self._take_aim(1)
        return None

    def _take_aim(self, way: int) -> None:
        """At the next point across."""
        drops = sorted(self.storm.drops, key=lambda drop: way * drop.spot.real)
        place = drops.index(self.aim) + 1 if self.aim in drops and self.aim else 0
        self.aim = drops[place % len(drops)] if drops else None

    def _catch(self, drop: Drop) -> None:
        frame, place = self.services.frame, place_of(in_the_air(self.storm, drop))
        if self.storm.catch(drop):
            frame.sound.play("miss" if drop.is_decoy else "catch")
            text = _("Caught") if drop.is_rescued else _("It knew that one")
            text = _("That was a decoy!") if drop.is_decoy else text
            self.field.particles.pop(
                frame, place, text, theme.WRONG if drop.is_decoy else theme.TEXT
            )

    def _touch(self, drag: Drag) -> None:
        """Either the falling point or its target will do."""

        def distance(drop: Drop) -> float:
            spots = (in_the_air(self.storm, drop), drop.spot)
            return min(drag.spot.distance_to(on_screen(drag.rect, spot)) for spot in spots)

        drop = min(self.storm.drops, key=distance, default=None)
        if drag.began and not self.ending and drop and distance(drop) < GRAB_REACH:
            self._catch(drop)

    def _set_rate(self, rate: float) -> Effect:
        now = self.storm.experiment.settings.learning_rate
        return Call(self.storm.turn_rate, RATES.index(rate) - RATES.index(now))

    def _choose(self, upgrade: Upgrade) -> None:
        self.storm.choose(upgrade)
        self.services.frame.input.focus = None

    def _advise(self) -> Text:
        storm, accuracy = self.storm, self.storm.fit
        if not storm.experiment.step and accuracy < 1:
            return FIRST_ADVICE
        if storm.is_flat:
            return _("The battery ran flat. Wait while it recharges.")
        if storm.is_gust_near:
            return _("A gust is coming. It will turn the pattern!")
        if accuracy < 0.85 and storm.experiment.settings.learning_rate > 1:
            return _("Train! If the border jumps about, lower the rate.")
        if accuracy < 0.85 and storm.is_windy:
            if storm.ticks < 0:
                return _("Train! Wind makes it cheap.")
            is_slow = storm.experiment.settings.learning_rate < 1
            tip = _("A higher rate is quicker.") if is_slow else NO_TEXT
            return joined([_("The wind turned the points. Train now!"), tip])
        decoy = next((drop for drop in storm.drops if drop.is_decoy and not drop.caught), None)
        self._first_decoy = self._first_decoy or decoy
        if decoy and decoy is self._first_decoy:  # it is explained before any call to catch
            return DECOY_ADVICE
        if any(drop.caught for drop in storm.threats):
            return _("Caught! Now train, so that it learns that point.")
        if storm.worth_catching:
            return CATCH_ADVICE
        if storm.threats:
            brief = NO_TEXT if storm.is_windy else _("With no wind, use one short press.")
            return joined([_("A red × will be a miss. Train!"), brief])
        if accuracy < 0.85:
            return FIRST_ADVICE
        if storm.training:
            return _("It has got it. Let go, and save energy.")
        if any(drop.is_decoy and drop.caught for drop in storm.drops):
            return _("You caught a decoy. Training now teaches its false colour too.")
        if decoy:
            return DECOY_ADVICE
        return _("Nothing is wrong. Wait for the next gust.")

    def update_game(self, frame: Frame) -> None:
        storm, since = self.storm, frame.time - self._shaken
        is_still = frame.reduced_motion or since > SHAKE_SECONDS
        self._shake = 0 if is_still else round(5 * sin(since * 70))
        is_urged = self._advice == CATCH_ADVICE and not self.ending
        self.field.update(frame, storm, self.aim, storm.worth_catching if is_urged else None)
        is_learning = storm.training and not (storm.is_flat or self.ending)
        self._network.update(frame, storm.experiment, is_learning)
        is_due = storm.is_flat or storm.is_gust_near or frame.time - self._advised > 0.35
        if is_due and (advice := self._advise()) != self._advice:
            self._advice, self._advised = advice, frame.time

    def _offers(self) -> Node:
        storm = self.storm

        def offer(upgrade: Upgrade) -> Offer:
            now, then = storm.weights_with(None), storm.weights_with(upgrade)
            change = local(f"{then / now - 1:+.0%}").replace("-", "−")
            cost = _("Energy for each step: {change}.", change=change)
            text = joined([upgrade.text, cost if then != now else NO_TEXT])
            return Offer(upgrade.id, upgrade.title, text, upgrade.icon, Call(self._choose, upgrade))

        news = _("Bonus score: +{bonus:,}. Next comes {name}. Pick one.")
        news = news.of(bonus=storm.bonus, name=pattern_of(storm.wave + 1).name)
        title = _("Wave {wave} done!", wave=storm.wave + 1)
        return shop(title, news, tuple(map(offer, storm.offers)), self._shopped > BREATH)

    def _side(self) -> Node:
        storm, experiment = self.storm, self.storm.experiment
        if storm.status is Status.CHOOSING:
            rest = self._offers()
        else:
            rate, weights = experiment.settings.learning_rate, len(experiment.network.parameters)
            wait = storm.seconds_until_ready
            names = feature_names(self._network.wiring.shown)
            rest = Column(
                _cost(
                    weights, storm.battery_seconds, round(storm.wind_left, 2), storm.is_gust_near
                ),
                coaching(self._advice),
                Rest(Pad(Stack(self._network.layout(), names), 60, 6)),
                _controls(rate, self._set_rate, storm.training, storm.catches, wait),
                gap=2,
            )
        charge = theme.WRONG if storm.is_flat else theme.ACCENT
        shield = theme.POSITIVE if storm.shield > 30 else theme.WRONG
        side = Column(
            score_row(storm.score, storm.combo, storm.multiplier, self.best),
            gauge("shield", _("Shield"), round(storm.shield / FULL_SHIELD, 2), shield),
            gauge("bolt", _("Battery"), round(storm.energy / storm.battery, 2), charge),
            Rest(rest),
            gap=4,
        )
        return Card(side, 16, 12)

    def layout(self, screen: Screen) -> Node:
        storm, picture = self.storm, Stack(self.field.layout(), self.fireworks())

        def draw_field(canvas: Canvas, rect: FRect) -> None:
            canvas.add(Control("field", rect, drag=self._touch, focusable=False))
            picture.draw(canvas, rect.move(self._shake, 0))

        field = Square(Pad(Picture(draw_field), 4, 4))
        side = self.ending_card(self.ending) if self.ending else self._side()
        name = _("Wave {number}: {name}", number=storm.wave + 1, name=storm.pattern.name)
        bar = wave_bar(name, round(max(storm.ticks, 0) / storm.wave_length, 2))
        return self.page(bar, square_beside(field, side, screen.upright, 560))


@panel
def _cost(weights: int, seconds: float, wind_left: float, is_gust_near: bool) -> Node:
    if is_gust_near and not wind_left:
        return Label(_("The wind is getting up…"), BODY, theme.FROST)
    if wind_left:
        label = Label(_("Wind power: training costs far less."), BODY, theme.FROST)
        return Row(label, Grow(meter(wind_left, theme.FROST)))
    text = _("No wind. Training its {count} weights would empty a full battery in {seconds:.1f} s.")
    return Label(text.of(count=weights, seconds=seconds), BODY, theme.DIM)


@panel
def _controls(
    rate: float, set_rate: Callable[[float], Effect], is_training: bool, catches: int, wait: int
) -> Node:
    train = Button(
        "train",
        _("Ready in {seconds} s", seconds=wait) if wait else _("Hold to train (Space)"),
        (),
        icon="bolt",
        primary=not (is_training or wait),
        chosen=is_training and not wait,
        style=READING.strong,
        focusable=False,
    )
    left = Column(
        Label(_("Catches left: {count}", count=catches), STORY.strong, align="centre"),
        Label(_("Tap a × to teach it early,\nor aim ← → and press S"), BODY, theme.DIM, "centre"),
        gap=0,
    )
    shown = number(local(f"{rate:g}"), LEAD.strong)
    return Column(
        slider(
            "rate",
            caption(_("Rate: the size of each step (↑ ↓)"), LEAD),
            shown,
            RATES,
            rate,
            set_rate,
        ),
        AtLeast(Row(Grow(train), Pad(left, 4, 0)), 0, 72),
        gap=4,
    )
