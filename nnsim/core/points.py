"""Labelled points on the plane."""

from dataclasses import dataclass, field

import numpy as np

from nnsim.core.arrays import Array

EXTENT = 3.0  # the plane runs from −EXTENT to EXTENT both ways


@dataclass(frozen=True, eq=False)
class Points:
    """`xy` has the shape (points, 2); `labels` holds 0 or 1 for each. Never changed in place."""

    xy: Array = field(default_factory=lambda: np.empty((0, 2)))
    labels: Array = field(default_factory=lambda: np.empty(0, np.int8))

    @classmethod
    def from_rows(cls, rows: object) -> "Points":
        """Builds points from rows of [x, y, class]."""
        table = np.array(rows, np.float64).reshape(-1, 3)
        return cls(table[:, :2], table[:, 2].astype(np.int8))

    def rows(self) -> list[tuple[float, float, int]]:
        pairs = zip(self.xy.tolist(), self.labels.tolist(), strict=True)
        return [(x, y, label) for (x, y), label in pairs]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: Array | slice | list[int]) -> "Points":
        return Points(self.xy[which], self.labels[which])

    def __add__(self, other: "Points") -> "Points":
        return Points(np.vstack([self.xy, other.xy]), np.hstack([self.labels, other.labels]))

    def distances(self, x: float, y: float) -> Array:
        distances: Array = np.hypot(self.xy[:, 0] - x, self.xy[:, 1] - y)
        return distances


def grid(side: int) -> Array:
    """Side × side spots over the plane, in reading order: the row with the greatest y first."""
    steps = np.linspace(-EXTENT, EXTENT, side)
    x, y = np.meshgrid(steps, -steps)
    return np.column_stack([x.ravel(), y.ravel()])
