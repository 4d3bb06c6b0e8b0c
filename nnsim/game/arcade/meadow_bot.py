"""A careful Fence player, who moves one fence at a time at a human pace."""

from dataclasses import replace

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.streams import Stream, random_stream
from nnsim.game.arcade.fences import ARM, Fence
from nnsim.game.arcade.meadow import Meadow, Status, Ware

THINKING, DRAGGING, SHOPPING = 60, 30, 90  # ticks
IDEAS = 12  # for each fence


class Shepherd:
    """Call `play` before each tick. It buys the first of its `tastes` that is on offer."""

    def __init__(self, meadow: Meadow, tastes: tuple[Ware, ...] = tuple(Ware)) -> None:
        self.meadow, self._tastes = meadow, tastes
        self._random = random_stream(Stream.EFFECTS, meadow.seed)
        self._ticks = self._shopped = 0
        self._move: tuple[int, Fence, Fence] | None = None  # which, from where, and to where

    def play(self) -> None:
        meadow = self.meadow
        self._ticks += 1
        self._shopped = self._shopped + 1 if meadow.status is Status.SHOPPING else 0
        if self._shopped == SHOPPING:
            meadow.buy(min(meadow.offers, key=self._tastes.index))
        beat = self._ticks % (THINKING + DRAGGING)
        if beat == 0:
            self._move = self.next_move() if meadow.wrong_count else None
            if meadow.danger_rate > 0 and not self._move:
                meadow.backpropagate()
        elif self._move and beat <= DRAGGING:
            (index, start, end), share = self._move, beat / DRAGGING
            middle = start.middle + (end.middle - start.middle) * share
            meadow.place(
                index, replace(end, middle=middle, arm=start.arm * (end.arm / start.arm) ** share)
            )

    def idea(self, fence: Fence) -> Fence:
        """A nudge; or a line between two camps that differ, or a ring round one."""
        random, camps = self._random, self.meadow.flocks.camps
        shake = complex(*random.normal(0, 0.15, 2))
        if random.random() < 0.3:
            return fence.moved(2 * shake).turned(random.normal(0, 0.2))
        camp = camps[random.integers(len(camps))]
        if fence.is_ring:
            return Fence(camp.centre + 2 * shake, random.uniform(0.7, 1.5), True)
        others = sorted((c.centre - camp.centre for c in camps if c.label != camp.label), key=abs)
        gap = others[random.integers(min(len(others), 3))] if others else 1
        arm = ARM * 1j * gap / abs(gap)
        arm *= 1 if (arm / fence.arm).real > 0 else -1
        return Fence(camp.centre + gap / 2 + shake, arm).turned(random.normal(0, 0.3))

    def next_move(self) -> tuple[int, Fence, Fence] | None:
        """The best of a few ideas, if it looks better than what stands."""
        fences, points = self.meadow.fences, self.meadow.trainer.points
        inputs, wanted = np.column_stack([points.xy, np.ones(len(points))]), 2.0 * points.labels - 1
        ideas = [(i, self.idea(f)) for i, f in enumerate(fences) for _idea in range(IDEAS)]
        rows: Array = np.tile(
            [*(each.weights for each in fences), (0, 0, 0, 9)], (len(ideas) + 1, 1, 1)
        )
        for number, (index, idea) in enumerate(ideas, 1):
            rows[number, index] = idea.weights
        # How well a straight-line fit of the sides tells the flocks apart: an eye, not the game.
        sides = np.tanh(rows @ inputs.T)
        squares = sides @ sides.transpose(0, 2, 1) + 0.1 * np.eye(len(fences) + 1)
        votes = np.linalg.solve(squares, (sides @ wanted)[..., None])
        doubts = np.square(np.maximum(0.6 - (votes * sides).sum(axis=1) * wanted, 0)).sum(axis=1)
        best = int(doubts.argmin())
        if not best or doubts[best] > 0.97 * doubts[0]:
            return None
        index, idea = ideas[best - 1]
        return index, fences[index], idea
