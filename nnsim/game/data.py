"""The points of an experiment, where they came from, and what to call them."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.datasets import SHAPES, sample_shape
from nnsim.core.points import EXTENT, Points
from nnsim.core.streams import Stream, random_stream
from nnsim.game.axes import Axis
from nnsim.game.settings import MAX_POINTS, Settings

TEST_POINTS = 400
TEST_SHARE = 0.2


class Input(NamedTuple):
    """A table's column, and its least and greatest value in the file's own units."""

    name: str
    min: float
    max: float


@dataclass(frozen=True)
class Tally:
    """What was read from a table."""

    usable_rows: tuple[int, int]  # of each class
    skipped_rows: int
    inputs: tuple[Input, ...]


@dataclass(frozen=True, eq=False)
class Data:
    train: Points = field(default_factory=Points)
    test: Points = field(default_factory=Points)
    origin: Literal["shape", "drawn", "table"] = "drawn"
    title: str = "Drawing"
    class_names: tuple[str, str] = ("A", "B")
    axes: tuple[Axis, Axis] = (Axis("x"), Axis("y"))
    tally: Tally | None = None

    @classmethod
    def from_shape(cls, settings: Settings) -> "Data":
        shape, seed = settings.shape, settings.data_seed
        train, flipped = sample_training(settings)
        train.labels[flipped] ^= 1
        random = random_stream(Stream.TEST_POINTS, seed)
        test = sample_shape(shape, TEST_POINTS, settings.noise, random)
        return cls(train, test, "shape", SHAPES[shape].title)

    @classmethod
    def from_table(
        cls,
        title: str,
        rows: Points,
        axes: tuple[Axis, Axis],
        class_names: tuple[str, str],
        tally: Tally,
        seed: int,
    ) -> "Data":
        """Puts a table's values on the plane, and holds out a share of each class."""
        xy = np.column_stack([axis.coordinate(rows.xy[:, i]) for i, axis in enumerate(axes)])
        limits = [EXTENT if axis.clips else np.inf for axis in axes]
        train, test = split(Points(xy.clip(np.negative(limits), limits), rows.labels), seed)
        return cls(train, test, "table", title, class_names, axes, tally)

    @property
    def class_counts(self) -> tuple[int, int]:
        return self.tally.usable_rows if self.tally else count_classes(self.train.labels)

    @property
    def skipped_rows(self) -> int:
        return self.tally.skipped_rows if self.tally else 0

    @property
    def commonest(self) -> int:
        """The class that most training points have."""
        return int(np.argmax(count_classes(self.train.labels)))

    @property
    def baseline(self) -> float | None:
        """The test accuracy of always answering the commonest class."""
        return float(np.mean(self.test.labels == self.commonest)) if len(self.test) else None

    @property
    def description(self) -> str:
        """What was read from a table, and what was left out."""
        (a, b), (count_a, count_b) = self.class_names, self.class_counts
        parts = [f"Class {a}: {count_a:,}. Class {b}: {count_b:,}."]
        if self.skipped_rows:
            rows = "row" if self.skipped_rows == 1 else "rows"
            parts.append(f"Skipped {self.skipped_rows:,} {rows} with a missing or odd value.")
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


def sample_training(settings: Settings) -> tuple[Points, Array]:
    """A shape's training points with their true classes, and which are to get the wrong one."""
    random = random_stream(Stream.TRAIN_POINTS, settings.data_seed)
    train = sample_shape(settings.shape, settings.points, settings.noise, random)
    return train, random.permutation(len(train))[: round(settings.wrong_labels * len(train))]


def count_classes(labels: Array) -> tuple[int, int]:
    ones = int(labels.sum())
    return len(labels) - ones, ones


def split(rows: Points, seed: int) -> tuple[Points, Points]:
    """Training and test points, with each class in proportion and at most MAX_POINTS in all."""
    random = random_stream(Stream.SPLIT, seed)
    counts = count_classes(rows.labels)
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
