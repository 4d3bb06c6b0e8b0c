"""Fence: the player places the hidden neurons, and the output learns how to use them."""

from dataclasses import replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

import numpy as np

from nnsim.core.network import Architecture, Network, Weight
from nnsim.core.points import Points
from nnsim.core.propagation import Pass
from nnsim.core.streams import Stream, random_stream
from nnsim.core.trainer import Method, Trainer
from nnsim.game.arcade.fences import ARM, BOWL, Fence, parked
from nnsim.game.arcade.flocks import CAMP_SIZE, Animal, Camp, Flocks
from nnsim.game.freezing import weights_at
from nnsim.game.playback import TICKS_PER_SECOND as SECOND

FIRST_WAVE, WAVE, GRACE = 9 * SECOND, 20 * SECOND, 4 * SECOND
ARRIVAL_GAP, FLIGHT = 48, 60  # ticks
MOST_FENCES, MOST_RINGS, MOST_MULTIPLIER = 7, 2, 5
FULL_DANGER, RELIEF = 100, 20  # the relief comes at each wave's end
BACKPROP_STEPS, BACKPROP_PACE, BACKPROP_RATE, CHARGES = 20, 4, 0.3, 2
AWAY = 3  # waves until a sheepdog or backprop is on offer again, so that neither replaces hands
STAMPEDE = 2  # while every animal is happy, the wave passes this many times as fast
OUTPUT_RATE, PENALTY = 0.2, 0.0005


class Status(Enum):
    WAITING = auto()  # for the first move
    PLAYING = auto()
    SHOPPING = auto()
    OVER = auto()


class Ware(StrEnum):
    FENCE = "fence"
    RING = "ring"
    BACKPROP = "backprop"
    SHEEPDOG = "sheepdog"
    REST = "rest"


class Landing(NamedTuple):
    animal: Animal
    points: int  # 0 if the network was wrong about it


def _points(animals: list[Animal]) -> Points:
    spots = np.array([(each.spot.real, each.spot.imag) for each in animals]).reshape(-1, 2)
    return Points(BOWL.lift(spots), np.array([each.label for each in animals], np.int8))


class Meadow:
    def __init__(self, seed: int) -> None:
        self.seed, self.status = seed, Status.WAITING
        self.ticks = self.wave = self.wave_ticks = self.score = self.bonus = self.streak = 0
        self.danger, self.charges, self.steps_left = 0.0, 0, 0
        self.offers: list[Ware] = []
        self.pest: Camp | None = None  # the one that a sheepdog on offer would lead away
        self._due = {Ware.RING: 1, Ware.SHEEPDOG: 2}  # the wave after which each is on offer
        # The pattern has a stream of its own, so that what is bought leaves its luck alone.
        self._random, self.flocks = (
            random_stream(Stream.GAME, seed, 1),
            Flocks(random_stream(Stream.GAME, seed)),
        )
        way = complex(np.exp(2j * np.pi * self._random.random()))
        self.flocks.camps += [Camp(-1.9 * way, 0), Camp(0.5 * way, 1)]
        # One flock is the smaller, or the network could not choose a colour for the ground.
        for camp in self.flocks.camps:
            for _animal in range(CAMP_SIZE - camp.label):
                self.flocks.send(0, camp)
                self.flocks.settle(self.flocks.coming[0])
        # It is turned the right way already, so one pull is all that the first wave needs.
        self.fences = [Fence(1.9 * way, ARM * way * -1j)]
        self.first_move = -0.7 * way  # where it should go
        self.network = Network(self._architecture())
        self._rebuild()

    @property
    def multiplier(self) -> int:
        return min(1 + self.streak // 8, MOST_MULTIPLIER)

    @property
    def wave_length(self) -> int:
        return WAVE if self.wave else FIRST_WAVE

    @property
    def is_stampede(self) -> bool:
        return not (self.is_calm or self.wrong_count)

    @property
    def is_torn(self) -> bool:
        """Whether the network gives both flocks much the same chance at several animals."""
        return int((abs(self.trainer.whole.forward()) < 0.1).sum()) > 3

    @property
    def shelf(self) -> list[Ware]:
        first = Ware.FENCE if len(self.fences) < MOST_FENCES else Ware.REST
        return [first, Ware.RING, Ware.BACKPROP, Ware.SHEEPDOG]

    def waves_until(self, ware: Ware) -> int:
        return max(self._due.get(ware, 0) - self.wave, 0)

    @property
    def forgiven(self) -> float:
        """So many may be upset without danger: fewer and fewer, until in the end none may."""
        return max(2.5 - self.wave / 18, 0)

    @property
    def is_calm(self) -> bool:
        return self.wave_ticks < GRACE or not self.wave

    @property
    def danger_rate(self) -> float:
        """A second."""
        rate = (self.wrong_count - self.forgiven) * (1 + self.wave / 25)
        return min(rate, 0) if self.is_calm else rate

    def is_parted_by(self, fence: Fence) -> bool:
        """Whether this straight fence has one flock on each side."""
        across, upward, _square, bias = fence.weights
        sides = {
            (across * each.spot.real + upward * each.spot.imag + bias > 0) == each.label
            for each in self.flocks.herd
        }
        return len(sides) == 1

    def place(self, index: int, fence: Fence) -> None:
        if self.status is not Status.OVER and not self.steps_left:
            self.fences[index] = fence
            self.network.layers[0][index] = fence.weights

    def backpropagate(self) -> bool:
        """Says whether it has begun. It ends the streak, so that hands score more."""
        can = self.status is Status.PLAYING and self.charges > 0 and not self.steps_left
        if can:
            self.charges, self.steps_left = self.charges - 1, BACKPROP_STEPS
            self.streak = 0
            self._retrain(is_afresh=True)
        return can

    def buy(self, ware: Ware) -> None:
        if self.status is not Status.SHOPPING or ware not in self.offers:
            return
        self.wave, self.wave_ticks, self.status = self.wave + 1, 0, Status.PLAYING
        flocks = self.flocks
        gone, self.pest = self.pest if ware is Ware.SHEEPDOG else None, None
        if gone:
            flocks.strike(gone)
            self._due[ware] = self.wave + AWAY
        elif ware is Ware.REST:
            self.danger = 0
        elif ware is Ware.BACKPROP:
            self.charges += CHARGES
            self._due[ware] = self.wave + AWAY
        else:
            self.fences.append(parked(self.fences, ware is Ware.RING))
        flocks.wander(min(self.wave / 50, 0.5))
        camp = flocks.add_camp(lambda camp: self._is_wrong(Animal(camp.centre, camp, 0)), gone)
        for scout in range(CAMP_SIZE - 1):  # they show where it is, and are not scored
            flocks.send(self.ticks + FLIGHT // 2 + 8 * scout, camp)
        self._rebuild()

    def tick(self) -> list[Landing]:
        if self.status is Status.OVER:
            return []
        self.ticks += 1
        self._learn()
        # The output alone can please them all, with the fence far to one side. That is no start.
        is_ready = self.status is Status.WAITING and self.ticks > SECOND // 2
        if is_ready and not self.wrong_count and self.is_parted_by(self.fences[0]):
            self.status = Status.PLAYING
        if self.status is not Status.PLAYING:
            return []
        for _beat in range(STAMPEDE if self.is_stampede else 1):
            self.wave_ticks = min(self.wave_ticks + 1, self.wave_length)
            is_open = GRACE * bool(self.wave) <= self.wave_ticks + FLIGHT < self.wave_length
            if is_open and self.wave_ticks % ARRIVAL_GAP == 0:
                self.flocks.send(self.ticks + FLIGHT)
        landed = [each for each in self.flocks.coming if each.lands <= self.ticks]
        landings = [self._land(each) for each in landed]
        self.danger = max(self.danger + self.danger_rate / SECOND, 0)
        if self.danger >= FULL_DANGER:
            self.status = Status.OVER
        elif self.wave_ticks >= self.wave_length and not (self.steps_left or self.flocks.coming):
            self._end_wave()
        return [each for each in landings if self.wave_ticks >= GRACE or not self.wave]

    def _architecture(self) -> Architecture:
        return Architecture(("x", "y", "x² + y²"), (len(self.fences),), width=3)

    def _rebuild(self) -> None:
        before, self.network = self.network, Network(self._architecture())
        self.network.inherit(before)
        self.network.layers[0][:] = [fence.weights for fence in self.fences]
        self._retrain(is_afresh=True)

    def _retrain(self, is_afresh: bool = False) -> None:
        """Backpropagation leaves each fence its shape: the weight of x² + y² stays as it is."""
        frozen = weights_at(self.network.architecture, [(1,)])
        method = Method(OUTPUT_RATE, optimizer="adam", l2=PENALTY, frozen=frozen)
        if self.steps_left:
            shapes = frozenset(Weight(0, row, 2) for row in range(len(self.fences)))
            method = replace(method, learning_rate=BACKPROP_RATE, frozen=shapes)
        progress = None if is_afresh else self.trainer.progress
        self.trainer: Trainer = Trainer(self.network, _points(self.flocks.herd), method, progress)
        self._count_wrong()

    def _count_wrong(self) -> None:
        self.wrong_count: int = sum(each.is_wrong for each in self.flocks.herd)

    def _worst_camp(self) -> Camp:
        self.trainer.whole.forward()
        trouble = dict.fromkeys(self.flocks.camps, 0.0)
        for animal, loss in zip(self.flocks.herd, self.trainer.whole.losses(), strict=True):
            trouble[animal.camp] += loss
        return max(trouble, key=trouble.__getitem__)

    def _learn(self) -> None:
        if not self.steps_left:
            self.trainer.run(1)
        elif self.ticks % BACKPROP_PACE == 0:
            self.trainer.run(1)
            rows = self.network.layers[0]
            self.fences = [f.following(w) for f, w in zip(self.fences, rows.tolist(), strict=True)]
            rows[:] = [fence.weights for fence in self.fences]
            self.steps_left -= 1
            if not self.steps_left:
                self._retrain(is_afresh=True)
        if self.ticks % 3 == 1:
            self.trainer.whole.forward()
            for animal, is_wrong in zip(
                self.flocks.herd, self.trainer.whole.wrong().tolist(), strict=True
            ):
                animal.is_wrong = is_wrong
            self._count_wrong()

    def _is_wrong(self, animal: Animal) -> bool:
        guess = Pass(self.network, _points([animal]))
        guess.forward()
        return bool(guess.wrong()[0])

    def _land(self, animal: Animal) -> Landing:
        """It is judged before the network has learned from it."""
        animal.is_wrong, points = self._is_wrong(animal), 0
        if self.wave_ticks >= GRACE or not self.wave:
            points = 0 if animal.is_wrong else 10 * self.multiplier
            self.streak = 0 if animal.is_wrong else self.streak + 1
        self.score += points
        self.flocks.settle(animal)
        self._retrain()
        return Landing(animal, points)

    def _end_wave(self) -> None:
        self.bonus = 0 if self.wrong_count else 50 * (self.wave + 1)
        self.score += self.bonus
        self.danger, self.status = max(self.danger - RELIEF, 0), Status.SHOPPING
        rings = sum(each.is_ring for each in self.fences)
        self.offers = [ware for ware in self.shelf if not self.waves_until(ware)]
        if rings == MOST_RINGS or len(self.fences) == MOST_FENCES:
            self.offers.remove(Ware.RING)
        self.pest = self._worst_camp() if Ware.SHEEPDOG in self.offers else None
