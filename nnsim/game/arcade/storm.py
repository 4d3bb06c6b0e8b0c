"""Point Storm: keep the network right about points before they land."""

from collections import Counter, deque
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from nnsim.core.network import Weight
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.streams import Stream, random_stream
from nnsim.game.arcade.patterns import PATTERNS, Weather
from nnsim.game.arcade.upgrades import UPGRADES, Upgrade
from nnsim.game.commands import SetWeights, UseData, change, new_weights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND as SECOND
from nnsim.game.settings import Settings
from nnsim.messages import Text, _, joined, plural

WARM_UP, WAVE, FALL = 4 * SECOND, 22 * SECOND, 3 * SECOND
RATES = (0.03, 0.06, 0.1, 0.2, 0.3, 0.6, 1, 2, 3, 6)
FULL_SHIELD, DAMAGE, REPAIR = 100, 13, 15
TRAIN_COST, CATCH_COST, RECHARGE_TICKS = 0.8, 8, 8 * SECOND
CATCH_REACH = 0.6
CAUGHT_COPIES = 4  # a caught point counts this many times over, until it lands
MOST_MULTIPLIER = 5
CAUSES = {
    "flat": _("Your battery was flat. Train in bursts, and let go to recharge."),
    "idle": _("You had not trained for three seconds. The pattern drifts, so keep topping up."),
    "bouncing": _("The loss was bouncing. Your rate was too high."),
    "slow": _("It still had known points wrong, at a low rate. Try a higher one."),
    "small": _("It still had known points wrong. It needed more neurons or layers."),
    "unseen": _("It had no example there. Catch the red ones, then train."),
}


class Status(Enum):
    PLAYING = auto()
    CHOOSING = auto()
    OVER = auto()


@dataclass
class Drop:
    x: float
    y: float
    label: int
    lands: int  # the tick of the wave
    caught: bool = False
    wrong: bool = False  # the network's guess there, now


class Landing(NamedTuple):
    drop: Drop
    points: int  # 0 for a miss


class Storm:
    def __init__(self, seed: int) -> None:
        self.seed, self.status = seed, Status.PLAYING
        self.wave = self.score = self.bonus = self.combo = self.best_combo = 0
        self.shield, self.battery = FULL_SHIELD, 100
        self.training = False  # whether the player is holding the button
        self.offers: list[Upgrade] = []
        self.misses: Counter[str] = Counter()
        self._start_wave(Settings(hidden=(4,), learning_rate=0.1, l2=0.0003, seed=seed))

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // 5, MOST_MULTIPLIER)

    @property
    def has_won(self) -> bool:
        return self.status is Status.OVER and self.shield > 0

    def turn_rate(self, way: int) -> None:
        index = RATES.index(self.experiment.settings.learning_rate) + way
        self.experiment.apply(change(learning_rate=RATES[min(max(index, 0), len(RATES) - 1)]))

    def catch(self, x: float, y: float) -> Drop | None:
        """Teaches the network the falling point that is headed for about here."""
        free = [drop for drop in self.drops if not drop.caught]
        drop = min(free, key=lambda drop: np.hypot(drop.x - x, drop.y - y), default=None)
        if not drop or np.hypot(drop.x - x, drop.y - y) > CATCH_REACH or self.energy < CATCH_COST:
            return None
        drop.caught = True
        self.energy -= CATCH_COST
        self._teach()
        return drop

    def most_urgent(self) -> Drop | None:
        return next((drop for drop in self.drops if drop.wrong and not drop.caught), None)

    def choose(self, upgrade: Upgrade) -> None:
        if self.status is Status.CHOOSING and upgrade in self.offers:
            settings = self.experiment.settings
            self.wave, self.status = self.wave + 1, Status.PLAYING
            self.battery += upgrade.energy
            self.shield = min(self.shield + REPAIR, FULL_SHIELD)
            self._start_wave(replace(settings, weights=(), **upgrade.values(settings) or {}))

    def tick(self) -> list[Landing]:
        if self.status is not Status.PLAYING:
            return []
        self.ticks += 1
        self._use_energy()
        if 0 <= self.ticks <= WAVE - FALL and self.ticks % (48 - 6 * self.wave) == 0:
            lands = self.ticks + FALL
            self.drops.append(Drop(*self._weather.next_point(lands / WAVE), lands))
        self._guess()
        landings = (
            [self._land(self.drops.pop(0))]
            if self.drops and self.drops[0].lands <= self.ticks
            else []
        )
        if self.shield <= 0:
            self.status = Status.OVER
        elif self.ticks >= WAVE:
            self._end_wave()
        return landings

    def verdict(self) -> Text:
        if not self.misses:
            return _("Not one miss. A perfect run!")
        (cause, count), total = self.misses.most_common(1)[0], self.misses.total()
        lead = plural(
            "Your {count} miss had this cause:",
            "{most} of your {count} misses had one cause:",
            total,
            most=count,
        )
        return joined([lead, CAUSES[cause]])

    def _start_wave(self, settings: Settings) -> None:
        """Each wave starts with fresh weights, and a few points to warm up on."""
        self._random = random_stream(Stream.GAME, self.seed, self.wave)
        self._weather = Weather(PATTERNS[self.wave], self._random)
        first = [self._weather.next_point(0) for _ in range(10 + 8 * self.wave)]
        self.memory = deque(first, maxlen=16 + 12 * self.wave)
        self.drops: list[Drop] = []
        self.ticks, self.energy = -WARM_UP, float(self.battery)
        self._last_trained = -WARM_UP
        self._bounces: deque[bool] = deque(maxlen=30)
        self._guessed: object = None
        self.experiment = Experiment(
            replace(settings, seed=int(self._random.integers(2**32))), Data()
        )
        self._teach()
        # A start that happens to be right would let a player coast, so turn its answers round.
        if self.experiment.accuracy > 0.5:
            output = self.experiment.network.layers[-1][0].tolist()
            last = len(settings.hidden)
            self.experiment.apply(
                SetWeights({Weight(last, 0, i): -w for i, w in enumerate(output)})
            )

    def _teach(self) -> None:
        caught = [(drop.x, drop.y, drop.label) for drop in self.drops if drop.caught]
        points = Points.from_rows([*self.memory, *caught * CAUGHT_COPIES])
        self.experiment.apply(UseData(Data(points), restart=False), gesture=0)

    def _use_energy(self) -> None:
        experiment = self.experiment
        if not self.training:
            self.energy = min(self.energy + self.battery / RECHARGE_TICKS, self.battery)
        elif self.energy >= TRAIN_COST:
            self.energy -= TRAIN_COST
            before = experiment.scores()[0].loss or 0
            experiment.run(1)
            middle = experiment.scores()[0].loss or 0
            experiment.run(1)
            after = experiment.scores()[0].loss or 0
            self._bounces.append(max(middle - before, after - middle) > 0.02)
            self._last_trained = self.ticks
            if experiment.diverged:  # the weights blew up: new ones, and the game goes on
                experiment.apply(new_weights(experiment.settings))

    def _guess(self) -> None:
        now = (self.experiment.version, len(self.drops))
        if now != self._guessed:
            self._guessed = now
            guesses = Pass(
                self.experiment.network, Points.from_rows([(d.x, d.y, d.label) for d in self.drops])
            )
            guesses.forward()
            for drop, wrong in zip(self.drops, guesses.wrong().tolist(), strict=True):
                drop.wrong = wrong

    def _land(self, drop: Drop) -> Landing:
        points = 0 if drop.wrong else 10 * self.multiplier
        if drop.wrong:
            self.misses[self._cause()] += 1
            self.shield -= DAMAGE
        self.combo = 0 if drop.wrong else self.combo + 1
        self.best_combo = max(self.best_combo, self.combo)
        self.score += points
        self.memory.append((drop.x, drop.y, drop.label))
        self._teach()
        return Landing(drop, points)

    def _cause(self) -> str:
        if self.energy < CATCH_COST:
            return "flat"
        if self.ticks - self._last_trained > 3 * SECOND:
            return "idle"
        if sum(self._bounces) >= 6:
            return "bouncing"
        if self.experiment.accuracy < 0.9:
            settings = self.experiment.settings
            return (
                "slow" if settings.learning_rate < 0.3 and settings.optimizer == "sgd" else "small"
            )
        return "unseen"

    def _end_wave(self) -> None:
        self.bonus = round(self.shield + self.energy) * (self.wave + 1)
        self.score += self.bonus
        if self.wave + 1 == len(PATTERNS):
            self.status = Status.OVER
            return
        useful = [u for u in UPGRADES if u.values(self.experiment.settings) is not None]
        self.offers = [useful[i] for i in sorted(self._random.permutation(len(useful))[:3])]
        self.status = Status.CHOOSING
