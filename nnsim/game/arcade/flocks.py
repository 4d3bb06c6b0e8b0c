"""Fence's two flocks: where they camp, and who is on the meadow."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from nnsim.game.arcade.fences import inside

MOST_CAMPS, CAMP_SIZE = 13, 5
EDGE = 2.35  # of where camps can be, each way
SPREAD, ELBOW_ROOM = 0.46, 0.3


@dataclass(eq=False)
class Camp:
    centre: complex
    label: int


@dataclass(eq=False)
class Animal:
    spot: complex
    camp: Camp
    lands: int  # the tick of the game
    is_wrong: bool = False

    @property
    def label(self) -> int:
        return self.camp.label


class Flocks:
    def __init__(self, random: Generator) -> None:
        self._random = random
        self.camps: list[Camp] = []
        self.herd: list[Animal] = []  # these have landed, and the network learns from them
        self.coming: list[Animal] = []

    def add_camp(self, is_wrong: Callable[[Camp], bool], gone: Camp | None = None) -> Camp:
        """The flocks take turns. A camp comes where there is room, and a fence must move.

        It keeps away from one that is just `gone`, or that would seem to have stayed.
        """
        if len(self.camps) == MOST_CAMPS:
            self.strike(self.camps[0])
        labels = [camp.label for camp in self.camps]
        label = int(labels.count(1) < labels.count(0))
        others = [*self.camps, gone] if gone else self.camps

        def appeal(camp: Camp) -> float:
            room = min(abs(other.centre - camp.centre) for other in others)
            return min(room, 1.7) + 0.45 * is_wrong(camp)

        spots = self._random.uniform(-EDGE, EDGE, (24, 2)) @ (1, 1j)
        self.camps.append(max((Camp(spot, label) for spot in spots.tolist()), key=appeal))
        return self.camps[-1]

    def strike(self, camp: Camp) -> None:
        self.camps.remove(camp)
        self.herd = [each for each in self.herd if each.camp is not camp]
        self.coming = [each for each in self.coming if each.camp is not camp]

    def wander(self, far: float) -> None:
        """Every camp moves a little, but never towards a close neighbour."""
        for camp in self.camps:
            step = far * complex(np.exp(2j * np.pi * self._random.random()))
            spot = inside(camp.centre + step, EDGE)
            if all(abs(other.centre - spot) > 1.15 for other in self.camps if other is not camp):
                camp.centre = spot

    def send(self, lands: int, camp: Camp | None = None) -> None:
        """With no camp, the newer ones are the likelier."""
        camp = camp or self.camps[int(len(self.camps) * self._random.random() ** 0.6)]
        others = [each.spot for each in self.herd + self.coming if each.camp is camp]
        sizes, turns = self._random.random((2, 8))
        spots = camp.centre + SPREAD * np.sqrt(sizes) * np.exp(2j * np.pi * turns)

        def room(spot: complex) -> float:
            return min(ELBOW_ROOM, *(abs(spot - other) for other in others), ELBOW_ROOM)

        self.coming.append(Animal(max(spots.tolist(), key=room), camp, lands))

    def settle(self, animal: Animal) -> None:
        """In a full camp, the oldest makes way."""
        self.coming.remove(animal)
        fellows = [each for each in self.herd if each.camp is animal.camp]
        if len(fellows) >= CAMP_SIZE:
            self.herd.remove(fellows[0])
        self.herd.append(animal)
