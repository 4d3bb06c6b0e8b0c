"""Beat Backprop's hints. They come from the pattern, as a gradient can lead away from the fit."""

from dataclasses import dataclass
from itertools import permutations

import numpy as np

from nnsim.core.arrays import Array

NEAR = 0.35  # a line counts as lying on a side, if their numbers differ by less
FLIP = 1.5  # a flip counts as a move of this much


def _unit(lines: Array) -> Array:
    """The same lines, each with its two weights scaled to a length of 1."""
    scaled: Array = lines / np.hypot(lines[:, :1], lines[:, 1:2]).clip(1e-9)
    return scaled


@dataclass(frozen=True)
class Hint:
    """Which of the player's lines to move, and the side of the pattern to lay it on."""

    row: int
    side: tuple[float, float, float]

    def is_followed(self, lines: Array) -> bool:
        return bool(np.linalg.norm(_unit(lines)[self.row] - self.side) < NEAR)

    def calls_for_a_flip(self, lines: Array) -> bool:
        return bool(lines[self.row, :2] @ self.side[:2] < 0)


def hint_for(lines: Array, sides: Array) -> Hint:
    """Each line gets a side, so that they move least in all. The hint is for the farthest."""
    plain, flipped = (
        np.linalg.norm(way * _unit(lines)[:, None] - sides, axis=2) for way in (1, -1)
    )
    gaps = np.minimum(plain, flipped + FLIP)
    rows = range(len(lines))
    best = min(permutations(rows), key=lambda order: gaps[rows, order].sum())
    row = int(gaps[rows, best].argmax())
    a, b, bias = sides[best[row]].tolist()
    return Hint(row, (a, b, bias))
