"""The points of an experiment, where they came from, and what to call them."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.datasets import sample_shape
from nnsim.core.points import EXTENT, Points
from nnsim.core.streams import Stream, random_stream
from nnsim.game.axes import Axis
from nnsim.game.settings import MAX_POINTS, Settings
from nnsim.messages import Text, _, authored, joined, plural, verbatim

TEST_POINTS = 400
TEST_SHARE = 0.2
SHAPE_TEXTS = {
    "xor": (_("XOR"), _("Opposite corners match, so no straight line splits them.")),
    "blobs": (_("Blobs"), _("Two clouds. One straight line splits them.")),
    "circle": (_("Circle"), _("One colour surrounds the other.")),
    "moons": (_("Moons"), _("Two arcs that hook into each other.")),
    "spiral": (_("Spiral"), _("Two arms wound together: the hard one.")),
    "checker": (_("Checker"), _("Nine squares, coloured like a chessboard.")),
    "blank": (_("Blank"), _("An empty field. Draw your own points.")),
}
DRAWING, CUSTOM = _("Drawing"), _("Custom")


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
    title: str = DRAWING.id
    class_names: tuple[str, str] = ("A", "B")
    axes: tuple[Axis, Axis] = (Axis("x"), Axis("y"))
    tally: Tally | None = None
    is_authored: bool = (
        False  # whether it is from the game's own levels, whose words are translated
    )

    @classmethod
    def from_shape(cls, settings: Settings) -> "Data":
        shape, seed = settings.shape, settings.data_seed
        train, flipped = sample_training(settings)
        train.labels[flipped] ^= 1
        random = random_stream(Stream.TEST_POINTS, seed)
        test = sample_shape(shape, TEST_POINTS, settings.noise, random)
        return cls(train, test, "shape", SHAPE_TEXTS[shape][0].id)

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

    def say(self, words: str) -> Text:
        """A class's or an axis's name, or a text of the level that this data is from."""
        return authored(words) if self.is_authored else verbatim(words)

    def class_name(self, label: int, longest: int = 60) -> Text:
        name = self.class_names[label]
        return self.say(name) if self.is_authored else verbatim(shortened(name, longest))

    @property
    def shown_title(self) -> Text:
        return verbatim(self.title) if self.origin == "table" else authored(self.title)

    @property
    def description(self) -> Text:
        """What was read from a table, and what was left out."""
        parts = [
            _("Class {name}: {count:,}.", name=self.class_name(label, 20), count=count)
            for label, count in enumerate(self.class_counts)
        ]
        if self.skipped_rows:
            parts.append(
                plural(
                    "Skipped {count:,} row with a missing or odd value.",
                    "Skipped {count:,} rows with a missing or odd value.",
                    self.skipped_rows,
                )
            )
        if (used := len(self.train) + len(self.test)) < sum(self.class_counts):
            parts.append(_("Using a stratified sample of {count:,} rows.", count=used))
        return joined(parts)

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


def shortened(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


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
