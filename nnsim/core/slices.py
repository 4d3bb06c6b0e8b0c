"""How points with any number of inputs lie on the plane."""

from dataclasses import dataclass

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.points import EXTENT, Points


@dataclass(frozen=True)
class Slice:
    """Two inputs run across and upward, and all the others stay as `through` has them.

    With only one input, upward is the answer: its number, or a row for each class.
    """

    through: tuple[float, ...] = (0.0, 0.0)
    across: int = 0
    upward: int = 1

    @classmethod
    def central(cls, width: int) -> "Slice":
        return cls((0.0,) * width)

    @property
    def is_line(self) -> bool:
        return len(self.through) == 1

    def lift(self, spots: Array) -> Array:
        """From spots on the plane, shape (spots, 2), to all the inputs."""
        inputs = np.tile(self.through, (len(spots), 1))
        inputs[:, self.across] = spots[:, 0]
        if not self.is_line:
            inputs[:, self.upward] = spots[:, 1]
        return inputs

    def flat(self, points: Points, classes: int) -> Points:
        """The points as the plane shows them. One that lies beyond it is put on its edge."""
        if not self.is_line:
            heights = points.xy[:, self.upward]
        elif classes:
            heights = EXTENT * (1 - 2 * (points.labels + 1) / (classes + 1))
        else:
            heights = points.labels
        spots = np.column_stack([points.xy[:, self.across], heights])
        return Points(spots.clip(-EXTENT, EXTENT), points.labels)


PLANE = Slice()
