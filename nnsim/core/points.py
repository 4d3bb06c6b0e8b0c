"""Labelled points."""

from dataclasses import dataclass, field

import numpy as np

from nnsim.core.arrays import Array

EXTENT = 3.0  # the plane runs from −EXTENT to EXTENT both ways


@dataclass(frozen=True, eq=False)
class Points:
    """`xy` has a row for each point: x and y, or as many numbers as there are inputs.

    `labels` has each one's class, counted from 0, or its number. Neither is changed in place.
    """

    xy: Array = field(default_factory=lambda: np.empty((0, 2)))
    labels: Array = field(default_factory=lambda: np.empty(0, np.int8))

    @classmethod
    def from_rows(cls, rows: object, width: int = 2, has_numbers: bool = False) -> "Points":
        """Builds points from rows such as [x, y, class]."""
        table = np.array(rows, np.float64).reshape(-1, width + 1)
        return cls(table[:, :-1], table[:, -1] if has_numbers else table[:, -1].astype(np.int8))

    def alike(self, rows: object) -> "Points":
        """Other points of the same kind."""
        return Points.from_rows(rows, self.xy.shape[1], self.has_numbers)

    @property
    def has_numbers(self) -> bool:
        return self.labels.dtype.kind == "f"

    def rows(self) -> list[tuple[float, ...]]:
        pairs = zip(self.xy.tolist(), self.labels.tolist(), strict=True)
        return [(*spot, label) for spot, label in pairs]

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: Array | slice | list[int]) -> "Points":
        return Points(self.xy[which], self.labels[which])

    def __add__(self, other: "Points") -> "Points":
        return Points(np.vstack([self.xy, other.xy]), np.hstack([self.labels, other.labels]))

    def few(self, most: int) -> "Points":
        """Evenly spread through them."""
        return self[np.linspace(0, len(self) - 1, min(len(self), most)).astype(int)]

    def distances(self, x: float, y: float) -> Array:
        distances: Array = np.hypot(self.xy[:, 0] - x, self.xy[:, 1] - y)
        return distances


def grid(side: int) -> Array:
    """Side × side spots over the plane, in reading order: the row with the greatest y first."""
    steps = np.linspace(-EXTENT, EXTENT, side)
    x, y = np.meshgrid(steps, -steps)
    return np.column_stack([x.ravel(), y.ravel()])
