"""Point Storm: keep the network right about points before they land."""

from collections import deque
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.streams import Stream, random_stream
from nnsim.game.arcade.patterns import Weather, pattern_of
from nnsim.game.arcade.storm_advice import Habits
from nnsim.game.arcade.upgrades import UPGRADES, Upgrade
from nnsim.game.commands import UseData, change, new_weights
from nnsim.game.data import Data
from nnsim.game.experiment import Experiment
from nnsim.game.playback import TICKS_PER_SECOND as SECOND
from nnsim.game.settings import Settings

WARM_UP, FIRST_WAVE, WAVE, FALL = 4 * SECOND, 15 * SECOND, 24 * SECOND, 3 * SECOND
WARNING, LIFT = SECOND, 125  # before a gust; and the least that a drop has left after one
RATES = (0.03, 0.1, 0.3, 1, 3)
FULL_SHIELD, REPAIR = 100, 15
DAMAGES = (5, 12, 20)  # of a miss in the first wave, the second, and all the rest
ENERGY_A_WEIGHT, RECHARGE = 0.1, 0.035  # for each step; and each tick of rest
STEP_TICKS, START_COST = 2, 12  # in still air, each press costs this much energy too
WIND, TAILWIND = 150, 0.12  # how long a gust blows, and the share that a step costs then
RECOVERY = 20  # a flat battery gives nothing until it holds this much
SQUALL = 4  # drops that a gust brings
CATCHES = 3  # a wave
COPIES = 4  # a caught point counts this many times over
BATCH, MOST_MULTIPLIER = 5, 5


class Status(Enum):
    PLAYING = auto()
    CHOOSING = auto()
    OVER = auto()


class Known(NamedTuple):
    spot: complex
    label: int
    is_decoy: bool = False


@dataclass(eq=False)
class Drop:
    spot: complex
    label: int
    lands: int  # the tick of the wave
    is_decoy: bool = False  # its label is false. Left alone, it melts.
    caught: bool = False
    is_rescued: bool = False  # it was caught while the network had it wrong
    wrong: bool = False  # the network's guess there, now


class Landing(NamedTuple):
    drop: Drop
    points: int  # 0 for a miss, or a decoy


def as_points(known: list[Known] | list[Drop]) -> Points:
    return Points.from_rows([(each.spot.real, each.spot.imag, each.label) for each in known])


class Storm:
    def __init__(self, seed: int) -> None:
        self.seed, self.status = seed, Status.PLAYING
        self.wave = self.score = self.bonus = self.combo = self.best_combo = 0
        self.shield, self.battery, self.nets = FULL_SHIELD, 100, CATCHES
        self.training = self._was_training = False  # whether the player is holding the button
        self.offers: list[Upgrade] = []
        self.habits = Habits()
        self._start_wave(Settings(hidden=(5,), learning_rate=0.3, batch_size=BATCH, l2=0.002))

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // 5, MOST_MULTIPLIER)

    @property
    def wave_length(self) -> int:
        return WAVE if self.wave else FIRST_WAVE

    @property
    def step_cost(self) -> float:
        cost = ENERGY_A_WEIGHT * len(self.experiment.network.parameters)
        return cost * TAILWIND if self.is_windy else cost

    @property
    def battery_seconds(self) -> float:
        """Of training, on a full one."""
        return self.battery / self.step_cost * STEP_TICKS / SECOND

    @property
    def seconds_until_ready(self) -> int:
        return ceil((RECOVERY - self.energy) / RECHARGE / SECOND) if self.is_flat else 0

    @property
    def wind_left(self) -> float:
        """As a share of the whole time that it blows."""
        return max(-self.ticks / WARM_UP, 1 - (self.ticks - self.gust[0]) / WIND, 0)

    @property
    def is_windy(self) -> bool:
        return self.wind_left > 0

    @property
    def is_gust_near(self) -> bool:
        return any(0 < gust - self.ticks <= WARNING for gust in self._gusts)

    @property
    def threats(self) -> list[Drop]:
        return [drop for drop in self.drops if drop.wrong and not drop.is_decoy]

    @property
    def fit(self) -> float:
        """The share that it gets right of the points that have landed, which no decoy is among."""
        return 1 - float(self.experiment.scores()[0].wrong[: len(self.memory)].mean())

    @property
    def worth_catching(self) -> Drop | None:
        """A miss that training alone would not prevent, as it fits what it has seen already."""
        can = self.status is Status.PLAYING and self.catches and self.fit > 0.9
        return next((each for each in self.threats if can and not each.caught), None)

    def weights_with(self, upgrade: Upgrade | None) -> int:
        settings = self.experiment.settings
        values = upgrade and upgrade.values(settings)
        return replace(settings, **values or {}).architecture.parameter_count

    def turn_rate(self, way: int) -> None:
        index = RATES.index(self.experiment.settings.learning_rate) + way
        rate = RATES[min(max(index, 0), len(RATES) - 1)]
        self.experiment.apply(change(learning_rate=rate), gesture=0)

    def catch(self, drop: Drop) -> bool:
        """Teaches the network a falling point's label, true or not. Says whether it could."""
        can = self.status is Status.PLAYING and drop in self.drops and self.catches > 0
        if not can or drop.caught:
            return False
        drop.caught, drop.is_rescued = True, drop.wrong
        self.catches -= 1
        self.lessons += [Known(drop.spot, drop.label, drop.is_decoy)] * COPIES * (1 + drop.is_decoy)
        self._teach()
        return True

    def choose(self, upgrade: Upgrade) -> None:
        if self.status is Status.CHOOSING and upgrade in self.offers:
            settings = self.experiment.settings
            self.wave, self.status = self.wave + 1, Status.PLAYING
            self.battery += upgrade.energy
            self.nets += upgrade.catches
            self.shield = min(self.shield + REPAIR, FULL_SHIELD)
            self._start_wave(replace(settings, **upgrade.values(settings) or {}))

    def tick(self) -> list[Landing]:
        if self.status is not Status.PLAYING:
            return []
        self.ticks += 1
        self._use_energy()
        if self.ticks in self._gusts:
            self._blow()
        if (
            0 <= self.ticks <= self.wave_length - FALL
            and self.ticks % max(42 - 2 * self.wave, 16) == 0
        ):
            self._release()
        self._guess()
        landings = [self._land(drop) for drop in self.drops if drop.lands <= self.ticks]
        if self.shield <= 0:
            self.status = Status.OVER
        elif self.ticks >= self.wave_length and not self.drops:
            self._end_wave()
        return landings

    def _start_wave(self, settings: Settings) -> None:
        """Each wave starts with fresh weights, and some points to warm up on."""
        self._random = random = random_stream(Stream.GAME, self.seed, self.wave)
        self.pattern = pattern_of(self.wave)
        self._weather = Weather(self.pattern, random)
        count = min(16 + 4 * self.wave, 44)
        first = (self._weather.next_point(n % self.pattern.classes) for n in range(count))
        self.memory = deque((Known(*point) for point in first), maxlen=count + 8)
        self.lessons: list[Known] = []  # those that were caught. They stay for the whole wave.
        self.drops: list[Drop] = []
        self.ticks, self.energy, self.catches = -WARM_UP, float(self.battery), self.nets
        gusts = min(1 + 2 * self.wave, 4 + self.wave // 8)
        slots = (np.arange(gusts) + random.uniform(0.15, 0.85, gusts)) / gusts
        self._gusts = {
            int(share * (self.wave_length - 2 * FALL)) + FALL for share in slots.tolist()
        }
        self.gust = (-2 * WARM_UP, 0.0)  # when the last one blew, and the angle that it turned
        self.is_flat = self._is_poisoned = False
        self._guessed: object = None
        self.experiment = Experiment(
            replace(settings, seed=int(random.integers(2**32))), self._data()
        )
        self.habits.new_wave()

    def _data(self) -> Data:
        names = tuple(ascii_uppercase[: self.pattern.classes])
        return Data(as_points([*self.memory, *self.lessons]), class_names=names)

    def _teach(self) -> None:
        self.experiment.apply(UseData(self._data(), restart=False), gesture=0)

    def _release(self) -> None:
        spot, label = self._weather.next_point()
        is_decoy = self.wave > 0 and self._random.random() < min(0.12 + 0.01 * self.wave, 0.25)
        label = (label + is_decoy) % self.pattern.classes
        self.drops.append(Drop(spot, label, self.ticks + FALL, is_decoy))

    def _blow(self) -> None:
        """It turns the pattern and all the points, and leaves the network as it was."""
        angle = float(self._random.uniform(1.1, 1.9) * self._random.choice((-1, 1)))
        turn, self.gust = complex(np.exp(1j * angle)), (self.ticks, angle)
        self._weather.facing *= turn
        turned = [each._replace(spot=each.spot * turn) for each in self.memory]
        self.memory = deque(turned, self.memory.maxlen)
        self.lessons = [each._replace(spot=each.spot * turn) for each in self.lessons]
        for drop in self.drops:
            drop.spot *= turn
        for _drop in range(SQUALL * bool(self.wave)):
            self._release()
        for place, drop in enumerate(self.drops):
            drop.lands = self.ticks + LIFT + 8 * place
        self.habits.gust(self.ticks, self.energy / self.battery)
        self._teach()

    def _use_energy(self) -> None:
        experiment = self.experiment
        is_start, self._was_training = self.training and not self._was_training, self.training
        if is_start and not (self.is_windy or self.is_flat):
            self.energy = max(self.energy - START_COST, 0)
        self.is_flat = self.energy < (RECOVERY if self.is_flat else self.step_cost)
        if self.is_flat or not self.training:
            self.energy = min(self.energy + RECHARGE, self.battery)
        elif self.ticks % STEP_TICKS == 0:
            self.energy -= self.step_cost
            before = experiment.scores()[0].loss or 0
            experiment.run(1)
            self._is_poisoned = any(each.is_decoy for each in self.lessons)
            rise = (experiment.scores()[0].loss or 0) - before
            is_wise = self.is_windy or bool(self.threats) or experiment.accuracy < 0.95
            self.habits.trained(self.ticks, rise, is_wise)
            if experiment.diverged:  # the weights blew up: new ones, and the game goes on
                experiment.apply(new_weights(experiment.settings), gesture=0)

    def _guess(self) -> None:
        now = (self.experiment.version, len(self.drops))
        if now != self._guessed:
            self._guessed, guesses = now, Pass(self.experiment.network, as_points(self.drops))
            guesses.forward()
            for drop, wrong in zip(self.drops, guesses.wrong().tolist(), strict=True):
                drop.wrong = wrong

    def _land(self, drop: Drop) -> Landing:
        self.drops.remove(drop)
        if drop.is_decoy:
            return Landing(drop, 0)
        points = 0 if drop.wrong else 10 * self.multiplier
        if drop.wrong:
            self.habits.missed(
                self.ticks,
                self.experiment,
                is_flat=self.is_flat or self.energy < RECOVERY,
                is_poisoned=self._is_poisoned,
                could_catch=self.catches > 0 and not drop.caught,
            )
            self.shield -= DAMAGES[min(self.wave, len(DAMAGES) - 1)]
        self.combo = 0 if drop.wrong else self.combo + 1
        self.best_combo = max(self.best_combo, self.combo)
        self.score += points
        self.memory.append(Known(drop.spot, drop.label))
        self._teach()
        return Landing(drop, points)

    def _end_wave(self) -> None:
        self.bonus = round(self.shield + self.energy) * (self.wave + 1)
        self.score += self.bonus
        useful = [u for u in UPGRADES if u.values(self.experiment.settings) is not None]
        self.offers = [useful[i] for i in sorted(self._random.permutation(len(useful))[:3])]
        self.status = Status.CHOOSING
