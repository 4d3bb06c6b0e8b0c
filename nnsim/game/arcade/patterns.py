"""The hidden patterns that Point Storm's points follow, and how they drift."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

import numpy as np
from numpy.random import Generator

from nnsim.core.arrays import Array
from nnsim.core.points import Points
from nnsim.messages import Text, _

RADIUS = 2.5
POOL = 120
Sampler = Callable[[Generator], Points]


def by_scores(scores: Callable[[Array, Array], list[Array]], gap: float, count: int) -> Sampler:
    """Points in a disc, of each class in turn, where its score beats the others' by `gap`."""

    def sample(random: Generator) -> Points:
        xy = random.uniform(-RADIUS, RADIUS, (30 * count, 2))
        xy = xy[np.hypot(*xy.T) < RADIUS]
        each = np.array(scores(xy[:, 0], xy[:, 1]))
        *_others, second, best = np.sort(each, axis=0)
        own = [xy[(score == best) & (best - second > gap)][: count // len(each)] for score in each]
        labels = (np.arange(count) % len(each)).astype(np.int8)
        return Points(np.stack(own, axis=1).reshape(-1, 2), labels)

    return sample


def by_rule(side: Callable[[Array, Array], Array], gap: float, count: int = POOL) -> Sampler:
    """Half on each side of where `side` is zero, and clear of it by `gap`."""
    return by_scores(lambda x, y: [0 * x, side(x, y)], gap, count)


@dataclass(frozen=True)
class Pattern:
    name: Text
    sample: Sampler
    classes: int = 2


PATTERNS = (
    Pattern(_("Line"), by_rule(lambda x, y: x, 0.35)),
    Pattern(_("Corner"), by_rule(lambda x, y: np.minimum(x, y) + 0.3, 0.3)),
    Pattern(_("Stripe"), by_rule(lambda x, y: 1 - abs(x), 0.3)),
    Pattern(_("Three slices"), by_scores(lambda x, y: [x, y - x / 2, -y - x / 2], 0.55, POOL), 3),
    Pattern(_("XOR"), by_rule(lambda x, y: x * y / np.maximum(abs(x), abs(y)), 0.35)),
    Pattern(_("Three stripes"), by_scores(lambda x, y: [x - 0.8, 0 * x, -x - 0.8], 0.25, POOL), 3),
    Pattern(_("Island"), by_rule(lambda x, y: 1.2 - np.hypot(x - 0.7, y), 0.3)),
    Pattern(_("Wave"), by_rule(lambda x, y: y - np.sin(2 * x), 0.45)),
    Pattern(
        _("Two bays"),
        by_scores(lambda x, y: [0 * x, np.minimum(x, y) - 0.2, -np.maximum(x, y) - 0.2], 0.3, POOL),
        3,
    ),
)


def pattern_of(wave: int) -> Pattern:
    """After the last, the harder ones come round again."""
    return PATTERNS[wave if wave < len(PATTERNS) else 3 + (wave - 3) % (len(PATTERNS) - 3)]


class Weather:
    """One wave's supply of points. `facing` is how the pattern is turned now."""

    def __init__(self, pattern: Pattern, random: Generator) -> None:
        self._pool = pattern.sample(random)
        self._order = cycle(random.permutation(POOL).tolist())
        self.facing = complex(np.exp(2j * np.pi * random.random()))

    def next_point(self, label: int | None = None) -> tuple[complex, int]:
        index = next(i for i in self._order if label in (None, self._pool.labels[i]))
        return complex(*self._pool.xy[index]) * self.facing, int(self._pool.labels[index])
