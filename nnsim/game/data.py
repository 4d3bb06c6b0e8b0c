"""The points of an experiment, where they came from, and what to call them."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.datasets import SHAPES, sample_shape
from nnsim.core.points import EXTENT, Points
from nnsim.core.streams import Stream, random_stream
from nnsim.game.settings import MAX_POINTS, Settings

TEST_POINTS = 400
TEST_SHARE = 0.2
FAR_OUT = 10  # times the spread of the middle four fifths of a column


@dataclass(frozen=True)
class Axis:
    """A table's value is `centre + unit × coordinate`."""

    name: str
    centre: float = 0.0
    unit: float = 1.0

    def value(self, coordinate: float) -> float:
        return self.centre + self.unit * coordinate

    def coordinate(self, value: float) -> float:
        return (value - self.centre) / self.unit


@dataclass(frozen=True, eq=False)
class Data:
    train: Points = field(default_factory=Points)
    test: Points = field(default_factory=Points)
    origin: Literal["shape", "drawn", "table"] = "drawn"
    title: str = "Drawing"
    class_names: tuple[str, str] = ("A", "B")
    axes: tuple[Axis, Axis] = (Axis("x"), Axis("y"))
    usable_rows: tuple[int, int] | None = None  # of each class, in a table
    skipped_rows: int = 0
    far_out: tuple[int, float] | None = None  # how many values lie at the edge, and one of them

    @classmethod
    def from_shape(cls, settings: Settings) -> "Data":
        shape, seed = settings.shape, settings.data_seed
        random = random_stream(Stream.TRAIN_POINTS, seed)
        train = sample_shape(shape, settings.points, settings.noise, random)
        flipped = random.permutation(len(train))[: round(settings.wrong_labels * len(train))]
        train.labels[flipped] ^= 1
        random = random_stream(Stream.TEST_POINTS, seed)
        test = sample_shape(shape, TEST_POINTS, settings.noise, random)
        return cls(train, test, "shape", SHAPES[shape].title)

    @classmethod
    def from_table(
        cls,
        title: str,
        rows: Points,
        axis_names: tuple[str, str],
        class_names: tuple[str, str],
        skipped_rows: int,
        seed: int,
    ) -> "Data":
        """Fits a table's values onto the plane, and holds out a share of each class."""
        is_far = _far_out(rows.xy)
        usual = np.where(is_far, np.nan, rows.xy)
        low, high = np.nanmin(usual, axis=0), np.nanmax(usual, axis=0)
        centre, unit = (low + high) / 2, np.where(high > low, (high - low) / (1.84 * EXTENT), 1)
        x, y = (Axis(name, float(centre[i]), float(unit[i])) for i, name in enumerate(axis_names))
        train, test = split(
            Points(((rows.xy - centre) / unit).clip(-EXTENT, EXTENT), rows.labels), seed
        )
        counts = _class_counts(rows.labels)
        far_out = (int(is_far.sum()), float(rows.xy[is_far][0])) if is_far.any() else None
        return cls(train, test, "table", title, class_names, (x, y), counts, skipped_rows, far_out)

    @property
    def class_counts(self) -> tuple[int, int]:
        return self.usable_rows or _class_counts(self.train.labels)

    @property
    def description(self) -> str:
        """What was read from a table, and what was left out."""
        (a, b), (count_a, count_b) = self.class_names, self.class_counts
        parts = [f"Class {a}: {count_a:,}. Class {b}: {count_b:,}."]
        if self.skipped_rows:
            rows = "row" if self.skipped_rows == 1 else "rows"
            parts.append(f"Skipped {self.skipped_rows:,} {rows} with a missing value.")
        if self.far_out:
            count, example = self.far_out
            others = f" and {count - 1:,} more" * (count > 1)
            parts.append(f"Far out, so moved to the edge: {example:.10g}{others}.")
        if (used := len(self.train) + len(self.test)) < count_a + count_b:
            parts.append(f"Using a stratified sample of {used:,} rows.")
        return " ".join(parts)

    def redrawn(self, train: Points, keep_test: bool) -> "Data":
        """The old test points say nothing about a drawing, so only a level keeps them."""
        if keep_test:
            return replace(self, train=train, origin="drawn")
        return Data(train, class_names=self.class_names, axes=self.axes)

    def split_again(self, seed: int) -> "Data":
        train, test = split(self.train + self.test, seed)
        return replace(self, train=train, test=test)


def _far_out(xy: Array) -> Array:
    """Values, such as typing slips, that would squash all the others into a stripe."""
    low, high = np.quantile(xy, [0.1, 0.9], axis=0, method="nearest")
    reach = np.where((high > low) & (len(xy) >= 20), FAR_OUT * (high - low), np.inf)
    is_far: Array = (xy < low - reach) | (xy > high + reach)
    return is_far


def _class_counts(labels: Array) -> tuple[int, int]:
    ones = int(labels.sum())
    return len(labels) - ones, ones


def split(rows: Points, seed: int) -> tuple[Points, Points]:
    """Training and test points, with each class in proportion and at most MAX_POINTS in all."""
    random = random_stream(Stream.SPLIT, seed)
    counts = _class_counts(rows.labels)
    if len(rows) > MAX_POINTS:
        # However rare a class is, two of its rows stay.
        share = round(counts[0] / len(rows) * MAX_POINTS)
        first = min(max(share, min(2, counts[0])), MAX_POINTS - min(2, counts[1]))
        counts = (first, MAX_POINTS - first)
    train, test = [], []
    for label, count in enumerate(counts):
        chosen = random.permutation(np.flatnonzero(rows.labels == label))[:count]
        held_out = round(count * TEST_SHARE)
        test.append(chosen[:held_out])
        train.append(chosen[held_out:])
    return rows[np.sort(np.hstack(train))], rows[np.sort(np.hstack(test))]
