"""How well a network does on a set of points."""

from dataclasses import dataclass

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.propagation import Pass


@dataclass(frozen=True, eq=False)
class Score:
    """`loss` and `accuracy` are None when there are no points."""

    loss: float | None
    accuracy: float | None
    wrong: Array
    labels: Array

    @classmethod
    def of(cls, points: Pass) -> "Score":
        with np.errstate(all="ignore"):
            points.forward()
            wrong, labels = points.wrong(), points.points.labels
            if not len(wrong):
                return cls(None, None, wrong, labels)
            right = len(wrong) - int(np.count_nonzero(wrong))
            return cls(points.loss(), right / len(wrong), wrong, labels)

    def confusion(self) -> Array:
        """Counts, by [true class, guessed class]."""
        guesses = self.labels ^ self.wrong
        return np.bincount(2 * self.labels + guesses, minlength=4).reshape(2, 2)
