"""Up to twelve variants of one setup, which differ in one setting and train in step."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nnsim.core.activations import ACTIVATIONS
from nnsim.core.arrays import Array
from nnsim.core.network import START_SCALES
from nnsim.core.optimizers import OPTIMIZERS
from nnsim.core.propagation import Pass
from nnsim.game.commands import Change
from nnsim.game.experiment import stretch_of
from nnsim.game.scores import Score
from nnsim.game.snapshot import Snapshot
from nnsim.game.timeline import Mark

MOST = 12
STEPS_A_ROUND, TURNS_A_TICK = 6, 2  # with twelve, that is 60 steps a second
MOST_MARKS = 100
VALUES: dict[str, tuple[Any, ...]] = {
    "learning_rate": (0.001, 0.003, 0.01, 0.02, 0.03, 0.1, 0.3, 0.6, 1, 3, 10, 30),
    "hidden": (
        (),
        (1,),
        (2,),
        (3,),
        (4,),
        (8,),
        (16,),
        (4, 4),
        (8, 8),
        (16, 16),
        (4,) * 4,
        (8,) * 4,
    ),
    "seed": tuple(range(MOST)),  # added to the setup's own
    "activation": tuple(ACTIVATIONS),
    "optimizer": tuple(OPTIMIZERS),
    "batch_size": (0, 1, 2, 5, 10, 20, 30, 60),
    "l2": (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3),
    "l1": (0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3),
    "start_weights": tuple(START_SCALES),
    "points": (6, 10, 20, 30, 50, 80, 120, 250, 500),
    "noise": (0, 0.05, 0.1, 0.2, 0.3, 0.5),
    "wrong_labels": (0, 0.05, 0.1, 0.2, 0.3, 0.5),
}
OF_SHAPES = ("points", "noise", "wrong_labels")


def variable_settings(setup: Snapshot) -> list[str]:
    return [name for name in VALUES if name not in OF_SHAPES or setup.data.origin == "shape"]


@dataclass(eq=False)
class Variant:
    """It keeps no trainer between its turns: twelve large ones would fill the memory."""

    value: Any
    snapshot: Snapshot
    marks: list[Mark] = field(default_factory=list)
    diverged: bool = False

    def __post_init__(self) -> None:
        self.train(0)

    def train(self, steps: int) -> None:
        trainer, data = self.snapshot.trainer(), self.snapshot.data
        trainer.run(steps)
        network, self.diverged = trainer.network, trainer.diverged
        self.snapshot = replace(self.snapshot, network=network, progress=trainer.progress)
        self.scores = (
            Score.of(trainer.whole, data.unit),
            Score.of(Pass(network, data.test), data.unit),
        )
        if len(self.marks) >= MOST_MARKS:
            self.marks = self.marks[::2]
        earlier = [mark for mark in self.marks if mark.step < trainer.step]
        self.marks = [*earlier, Mark(trainer.step, self.scores[0].loss, self.scores[1].loss)]


class Comparison:
    def __init__(self, setup: Snapshot, setting: str) -> None:
        self.setting, self.step = setting, 0
        self.running = self.is_turbo = False
        values = VALUES[setting]
        if setting == "seed":
            values = tuple((setup.settings.seed + more) % 2**32 for more in values)
        starts = (setup.after(Change({setting: value}, restart=True)) for value in values)
        self.variants = list(map(Variant, values, starts))
        self._owed = 0.0

    def tick(self) -> None:
        self._owed = min(self._owed + TURNS_A_TICK * len(self.variants) / MOST, 2 * TURNS_A_TICK)

    def work(self, has_time: Callable[[], bool]) -> None:
        """Gives turns to those that are behind. None gets more than a round ahead of another."""
        while self.running and (self.is_turbo or self._owed >= 1):
            self._owed = max(self._owed - 1, 0)
            alive = [variant for variant in self.variants if not variant.diverged]
            if not alive:
                self.running = False
                return
            last = min(alive, key=lambda variant: variant.snapshot.step)
            stretch = stretch_of(last.snapshot.settings, last.snapshot.data)
            if last.snapshot.step >= self.step:
                self.step += max(STEPS_A_ROUND, stretch * self.is_turbo)
            last.train(min(self.step - last.snapshot.step, stretch))
            if not has_time():
                return

    def disagreement(self, answers: list[Array]) -> Array:
        """From 0 to 1 for each spot, given each variant's answers there."""
        together = np.array(answers)
        if self.variants[0].snapshot.data.target:
            spread: Array = np.nan_to_num(together.std(axis=0), nan=1).clip(0, 1)
            return spread
        votes = np.max([(together == each).sum(axis=0) for each in np.unique(together)], axis=0)
        dissent: Array = (2 * (1 - votes / len(answers))).clip(0, 1)
        return dissent
