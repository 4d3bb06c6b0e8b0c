"""How well a network does on a set of points."""

from dataclasses import dataclass

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.propagation import Pass


@dataclass(frozen=True, eq=False)
class Score:
    """Classes have an `accuracy`, and a number has an `error`. With no points there is neither."""

    answers: Array
    labels: Array
    wrong: Array  # which points are given the wrong class
    loss: float | None = None
    accuracy: float | None = None
    error: float | None = None  # the mean size of a miss, in the data's own units
    r2: float | None = None  # the share of the numbers' variance that is explained, if they vary

    @classmethod
    def of(cls, points: Pass, unit: float = 1) -> "Score":
        """`unit` is what 1 from the network stands for, if it gives a number."""
        with np.errstate(all="ignore"):
            points.forward()
            answers, labels, none = points.answers(), points.points.labels, np.zeros(0, bool)
            if not len(labels):
                return cls(answers, labels, none)
            if not points.points.has_numbers:
                wrong = answers != labels
                right = len(wrong) - int(np.count_nonzero(wrong))
                return cls(answers, labels, wrong, points.loss(), right / len(wrong))
            misses, variance = answers - labels, float(labels.var())
            error = float(np.abs(misses).mean()) * unit
            r2 = 1 - float(np.square(misses).mean()) / variance if variance > 1e-20 else None
            return cls(answers, labels, none, points.loss(), None, error, r2)

    @property
    def figure(self) -> float | None:
        """The one that is shown."""
        return self.error if self.accuracy is None else self.accuracy

    @property
    def quality(self) -> float | None:
        """1 is perfect, for classes and numbers alike."""
        return self.r2 if self.accuracy is None else self.accuracy

    def confusion(self, classes: int = 2) -> Array:
        """Counts, by [true class, guessed class]."""
        cells = classes * self.labels.astype(int) + self.answers
        return np.bincount(cells, minlength=classes**2).reshape(classes, classes)
