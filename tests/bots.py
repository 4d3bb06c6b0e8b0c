"""Ways of playing the arcade games, good and mindless."""

import itertools
from typing import NamedTuple

import numpy as np

from nnsim.game.arcade import meadow, storm
from nnsim.game.arcade.fences import Fence
from nnsim.game.arcade.meadow import Ware
from nnsim.game.arcade.meadow_bot import Shepherd
from nnsim.game.arcade.upgrades import UPGRADES

SEEDS = range(30)


class Rhythm(NamedTuple):
    """Fixed keys, with eyes shut. Times are in ticks."""

    period: int
    held: int
    rate: float
    upgrade: str
    catches_every: int = 0

    def __call__(self, game):
        if game.status is storm.Status.CHOOSING:
            game.choose(next((o for o in game.offers if o.id == self.upgrade), game.offers[0]))
        if (rate := game.experiment.settings.learning_rate) != self.rate:
            game.turn_rate(1 if rate < self.rate else -1)
        game.training = (game.ticks + storm.WARM_UP) % self.period < self.held
        if self.catches_every and game.drops and game.ticks % self.catches_every == 0:
            game.catch(min(game.drops, key=lambda drop: drop.spot.real))  # → and S


BEATS = ((1, 1), (60, 21), (90, 12), (120, 16), (150, 20), (180, 30), (240, 40), (300, 60))
RHYTHMS = [
    Rhythm(*beat, rate, upgrade.id, catches)
    for beat, rate, upgrade, catches in itertools.product(BEATS, (0.3, 1, 3), UPGRADES, (0, 300))
]


def play_storm(bot, seed, last_wave=12):
    game = storm.Storm(seed)
    while game.status is not storm.Status.OVER and game.wave < last_wave:
        bot(game)
        game.tick()
    return game


class Scatterbrain(Shepherd):
    """At the same pace, it puts a fence anywhere."""

    def next_move(self):
        random, fences = self._random, self.meadow.fences
        index = int(random.integers(len(fences)))
        middle, arm = complex(*random.uniform(-2.5, 2.5, 2)), 1.2 * np.exp(7j * random.random())
        return index, fences[index], Fence(middle, complex(arm), fences[index].is_ring)


class Idler(Shepherd):
    """After the first drag it only buys, and presses Space when the danger rises."""

    def play(self):
        if self.meadow.wave % 3 == 2 and self.meadow.status is meadow.Status.SHOPPING:
            self.meadow.buy(Ware.SHEEPDOG if Ware.SHEEPDOG in self.meadow.offers else Ware.FENCE)
        super().play()

    def next_move(self):
        return None if self.meadow.wave else super().next_move()


class Shopper(Shepherd):
    """It touches no fence after the first, and saves Backprop for when it is needed."""

    def play(self):
        game = self.meadow
        if game.status is meadow.Status.WAITING:
            super().play()
        elif game.status is meadow.Status.SHOPPING:
            first = [Ware.BACKPROP, Ware.RING, Ware.SHEEPDOG] if game.wave else []
            game.buy(min(game.offers, key=[*first, *Ware].index))
        elif game.wrong_count > 2 and (game.wave_ticks == 120 or game.danger > 85):
            game.backpropagate()


def play_fence(kind, favourite, seed, minutes=30):
    """It buys its favourite whenever that is on offer."""
    game = meadow.Meadow(seed)
    bot = kind(game, (favourite, Ware.FENCE, Ware.RING, Ware.SHEEPDOG, *Ware))
    while game.status is not meadow.Status.OVER and game.ticks < minutes * 3600:
        bot.play()
        game.tick()
    return game
