"""The one scale between a column's own values and the plane."""

from dataclasses import dataclass, replace
from typing import Literal, TypeVar

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.datasets import REACH
from nnsim.core.points import EXTENT

SQUASHED = 0.12  # the middle half of a badly skewed column takes less of a linear axis than this
SMALLEST = 1e-100
FARTHEST = 1e6  # a coordinate beyond this counts as this, so that nothing overflows
N = TypeVar("N", float, Array)


@dataclass(frozen=True)
class Axis:
    """A value's coordinate is (bent value − centre) / unit.

    A log scale bends a value to log₁₀(value). For a column with zeros or negatives it has a
    `knee`, and bends to asinh(value / knee): straight near zero, and logarithmic beyond the knee.
    """

    name: str
    centre: float = 0.0
    unit: float = 1.0
    scale: Literal["linear", "log"] = "linear"
    knee: float = 0.0
    clips: bool = False  # far-out values lie on the plane's edge, as level format 1 has them
    word: str = ""  # for a column of words: the value is 1 where it says this, and else 0
    words: tuple[str, ...] = ()  # all that it can say
    heading: str = ""  # the column's own, where `name` has had its unit added
    measure: str = ""  # that unit, such as cm

    @classmethod
    def fitted(cls, name: str, values: Array) -> "Axis":
        """Puts all the values on the plane, on a log scale if that spreads them far better."""
        linear, log = cls.linear(name, values), cls.logarithmic(name, values)
        middle = np.quantile(np.unique(values), [0.25, 0.75])
        straight, bent = (np.ptp(axis.coordinate(middle)) / (2 * REACH) for axis in (linear, log))
        return log if straight < SQUASHED and bent > 2 * straight else linear

    @classmethod
    def linear(cls, name: str, values: Array) -> "Axis":
        return cls(name)._around(values)

    @classmethod
    def logarithmic(cls, name: str, values: Array) -> "Axis":
        sizes = np.abs(values[np.abs(values) >= SMALLEST])
        is_positive = len(sizes) and values.min() >= SMALLEST
        knee = 0.0 if is_positive else float(np.quantile(sizes, 0.1)) if len(sizes) else 1.0
        return cls(name, scale="log", knee=knee)._around(values)

    def spanning(self, low: float, high: float) -> "Axis":
        """With these values at the plane's two edges."""
        low, high = self.bend(low), self.bend(high)
        return replace(self, centre=(low + high) / 2, unit=(high - low) / 2 / EXTENT)

    @property
    def ends(self) -> tuple[float, float]:
        return self.value(-EXTENT), self.value(EXTENT)

    @property
    def is_sound(self) -> bool:
        """Whether its ends are numbers that can be computed with, and drawn."""
        least = 1e-200 if self.scale == "log" and not self.knee else -1e200
        low, high = self.ends
        return least <= low <= high <= 1e200 and self.unit > 1e-200 and not 0 < self.knee < SMALLEST

    @property
    def is_plain(self) -> bool:
        """Whether the network sees the values as they are."""
        return (self.centre, self.unit, self.scale) == (0, 1, "linear")

    def bend(self, value: N) -> N:
        if self.scale == "linear":
            return value
        bent = np.arcsinh(value / self.knee) if self.knee else np.log10(value)
        return bent if isinstance(value, np.ndarray) else float(bent)

    def coordinate(self, value: N) -> N:
        return (self.bend(value) - self.centre) / self.unit

    @property
    def limits(self) -> tuple[float, float]:
        """Of the values that count as they are. A plain logarithm has no value at zero."""
        far = EXTENT if self.clips else FARTHEST if self.scale == "linear" else 3 * EXTENT
        least = -np.inf if self.scale == "linear" or self.knee else 1e-300
        return max(self.value(-far), least), self.value(far)

    def seen(self, values: Array) -> Array:
        """What the network gets, for any values at all."""
        return self.coordinate(values.clip(*self.limits))

    @property
    def label(self) -> str:
        return f"{self.name}: {self.word}" if self.word else self.name

    def value(self, coordinate: float) -> float:
        bent = self.centre + self.unit * coordinate
        if self.scale == "linear":
            return bent
        with np.errstate(over="ignore"):
            return float(self.knee * np.sinh(bent) if self.knee else np.power(10.0, bent))

    def reading(self, coordinate: float) -> float:
        """The value at a spot on the screen, without the dust that rounding leaves of a zero."""
        is_zero = self.value(coordinate - 1e-6) < 0 < self.value(coordinate + 1e-6)
        return 0.0 if is_zero else self.value(coordinate)

    def _around(self, values: Array) -> "Axis":
        low, high = self.bend(float(values.min())), self.bend(float(values.max()))
        centre = (low + high) / 2
        reach = max(high - centre, centre - low)
        return replace(self, centre=centre, unit=reach / REACH if reach > SMALLEST else 1.0)


def word_axes(name: str, words: tuple[str, ...]) -> tuple[Axis, ...]:
    """One for each word, at ±1.5. Of two words, the second says it all."""
    lit = words[1:] if len(words) == 2 else words
    return tuple(Axis(name, 0.5, 1 / 3, word=word, words=words) for word in lit)


def clipping_axis(name: str, values: Array) -> Axis:
    """Level format 1's scale: linear, and blind to values ten spreads beyond the middle 80%."""
    low, high = np.quantile(values, [0.1, 0.9], method="nearest")
    reach = 10 * (high - low) if high > low and len(values) >= 20 else np.inf
    usual = values[(values >= low - reach) & (values <= high + reach)]
    return replace(Axis.linear(name, usual), clips=len(usual) < len(values))
