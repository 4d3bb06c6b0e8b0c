"""The hidden patterns that Point Storm's points follow, and how they drift."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from nnsim.core.arrays import Array
from nnsim.core.datasets import sample_shape
from nnsim.core.points import Points
from nnsim.messages import Text, _

RADIUS = 2.5
POOL = 200
Sampler = Callable[[Generator], Points]


def by_rule(side: Callable[[Array, Array], Array], gap: float, count: int = POOL) -> Sampler:
    """Points in a disc, half on each side of where `side` is zero, and clear of it by `gap`."""

    def sample(random: Generator) -> Points:
        xy = random.uniform(-RADIUS, RADIUS, (20 * count, 2))
        xy = xy[np.hypot(*xy.T) < RADIUS]
        sides = side(xy[:, 0], xy[:, 1])
        halves = [xy[sides < -gap][: count // 2], xy[sides > gap][: count // 2]]
        return Points(
            np.stack(halves, axis=1).reshape(-1, 2), (np.arange(count) % 2).astype(np.int8)
        )

    return sample


def _shape(name: str) -> Sampler:
    return lambda random: sample_shape(name, POOL, 0.02, random)


@dataclass(frozen=True)
class Pattern:
    name: Text
    sample: Sampler
    turn: float  # radians in a whole wave
    wander: float  # how far its centre strays


PATTERNS = (
    Pattern(_("Line"), by_rule(lambda x, y: x, 0.35), turn=1.5, wander=0.3),
    Pattern(_("Corner"), by_rule(lambda x, y: np.minimum(x, y) + 0.3, 0.3), turn=1.3, wander=0.3),
    Pattern(_("XOR"), by_rule(lambda x, y: x * y / np.maximum(abs(x), abs(y)), 0.35), 1.0, 0.2),
    Pattern(_("Circle"), by_rule(lambda x, y: 1.5 - np.hypot(x, y), 0.3), turn=2.0, wander=0.45),
    Pattern(_("Moons"), _shape("moons"), turn=1.6, wander=0.15),
    Pattern(_("Spiral"), _shape("spiral"), turn=1.8, wander=0.1),
)


class Weather:
    """One wave's supply of points."""

    def __init__(self, pattern: Pattern, random: Generator) -> None:
        self._pattern, self._pool = pattern, pattern.sample(random)
        self._order = iter(random.permutation(POOL))
        self._angle, self._way = random.uniform(0, 2 * np.pi), random.choice([-1, 1])

    def next_point(self, progress: float) -> tuple[float, float, int]:
        """A point of the pattern as it lies when the wave is `progress` of the way through."""
        index = next(self._order)
        angle = self._angle + self._way * self._pattern.turn * progress
        spot = (complex(*self._pool.xy[index]) + self._pattern.wander) * np.exp(1j * angle)
        return round(float(spot.real), 3), round(float(spot.imag), 3), int(self._pool.labels[index])
