"""The points of an experiment, where they came from, and what to call them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase
from typing import Literal, NamedTuple

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.datasets import REACH, SHAPES, sample_shape
from nnsim.core.heads import Task
from nnsim.core.pictures import PIXELS
from nnsim.core.points import Points
from nnsim.core.slices import Slice
from nnsim.core.streams import Stream, random_stream
from nnsim.game.album import Album
from nnsim.game.axes import Axis
from nnsim.game.inputs import Fit, Given, Input, inputs_of
from nnsim.game.own_words import shortened
from nnsim.game.settings import Settings
from nnsim.game.splitting import split
from nnsim.messages import Text, _, authored, joined, plural, verbatim

TEST_POINTS = 400
SCORED_PICTURES = 300
SHAPE_TEXTS = {
    "xor": (_("XOR"), _("Opposite corners match, so no straight line splits them.")),
    "blobs": (_("Blobs"), _("Two clouds. One straight line splits them.")),
    "circle": (_("Circle"), _("One colour surrounds the other.")),
    "moons": (_("Moons"), _("Two arcs that hook into each other.")),
    "spiral": (_("Spiral"), _("Two arms wound together: the hard one.")),
    "checker": (_("Checker"), _("Nine squares, coloured like a chessboard.")),
    "rings": (_("Rings"), _("Three colours, one inside another.")),
    "clouds": (_("Clouds"), _("Four clouds. Each colour has an output of its own.")),
    "pinwheel": (_("Pinwheel"), _("Five colours in five bent arms.")),
    "wave": (_("Wave"), _("The answer is a number: how high is y at each x?")),
    "stairs": (_("Stairs"), _("A number that jumps. Each jump needs a neuron.")),
    "hill": (_("Hill"), _("The answer is a number: the height at each spot.")),
    "saddle": (_("Saddle"), _("The answer is a number: high in two corners.")),
    "blank": (_("Blank"), _("An empty field. Draw your own points.")),
}
DRAWING, CUSTOM = _("Drawing"), _("Custom")


class Extent(NamedTuple):
    """A table's column, and for numbers the least and the greatest, in the file's own units."""

    name: str
    min: float | None
    max: float | None


@dataclass(frozen=True)
class Tally:
    """What was read from a table."""

    usable_rows: tuple[int, ...]  # of each class; for a number, all of them
    skipped_rows: int
    inputs: tuple[Extent, ...]


@dataclass(frozen=True, eq=False)
class Data:
    train: Points = field(default_factory=Points)
    test: Points = field(default_factory=Points)
    origin: Literal["shape", "drawn", "table", "pictures"] = "drawn"
    title: str = DRAWING.id
    class_names: tuple[str, ...] = ("A", "B")  # none if the answer is a number
    axes: tuple[Axis, ...] = (Axis("x"), Axis("y"))  # one for each number of a point
    tally: Tally | None = None
    is_authored: bool = False  # from the game's own levels, whose words are translated
    target: Axis | None = None  # the answer's scale, if it is a number
    album: Album | None = None  # what pictures' points are made from
    copies: int = 0  # the last so many training points are wobbled copies of others
    translations: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by language

    @classmethod
    def from_shape(cls, settings: Settings) -> "Data":
        shape, (width, classes, _names) = settings.shape, SHAPES[settings.shape].task
        train, spoiled = sample_training(settings)
        random = random_stream(Stream.TRAIN_POINTS, settings.data_seed, 1)
        if classes:
            train.labels[spoiled] += random.integers(1, classes, len(spoiled), np.int8)
            train.labels[spoiled] %= classes
        else:
            train.labels[spoiled] = random.uniform(-REACH, REACH, len(spoiled)).round(4)
        random = random_stream(Stream.TEST_POINTS, settings.data_seed)
        test = sample_shape(shape, TEST_POINTS, settings.noise, random)
        *axes, target = map(Axis, "xyz"[: width + 1])
        title, names = SHAPE_TEXTS[shape][0].id, tuple(ascii_uppercase[:classes])
        return cls(
            train, test, "shape", title, names, tuple(axes), target=None if classes else target
        )

    @classmethod
    def from_table(
        cls,
        title: str,
        columns: Sequence[Given],
        answer: Given,
        seed: int,
        fit_all: Fit | None = None,
    ) -> "Data":
        """Holds out a share of each class, and scales the values by the other rows alone.

        `fit_all` is for level format 1, which scales by every row.
        """
        groups = answer.values if answer.words else np.zeros(len(answer.values), int)
        train, test = split(groups, seed, (each.values for each in columns if each.words))
        basis = np.arange(len(groups)) if fit_all else train
        inputs = [column.fitted(basis, fit_all or Axis.fitted) for column in columns]
        target = None if answer.words else answer.fitted(basis, Axis.linear).axes[0]

        def points(rows: Array) -> Points:
            own = (
                np.array(c.words)[c.values[rows]] if c.words else c.values[rows] for c in columns
            )
            xy = np.hstack(
                [input.encode(values) for input, values in zip(inputs, own, strict=True)]
            )
            labels = answer.values[rows]
            return Points(xy, target.seen(labels) if target else labels.astype(np.int8))

        axes = tuple(axis for input in inputs for axis in input.axes)
        return cls(points(train), points(test), "table", title, answer.words, axes, target=target)

    @cached_property
    def task(self) -> Task:
        names = tuple(axis.label for axis in self.axes) if len(self.axes) > 2 else ()
        return Task(len(self.axes), len(self.class_names), () if self.is_of_pictures else names)

    @cached_property
    def scored(self) -> Points:
        """The training points that a running score is of. Thousands of pictures would be slow."""
        originals = len(self.train) - self.copies
        return self.train[: min(originals, SCORED_PICTURES)] if self.album else self.train

    @cached_property
    def inputs(self) -> tuple[Input, ...]:
        """The table's columns. One of words may have several axes."""
        return inputs_of(self.axes)

    @property
    def can_be_drawn_on(self) -> bool:
        """Whether a spot on the plane says all about a point."""
        return len(self.axes) <= 2 and not any(axis.words for axis in self.axes)

    @property
    def is_of_pictures(self) -> bool:
        return len(self.axes) == PIXELS

    @property
    def takes_examples(self) -> bool:
        """Whether points can be added and removed. An album's are made from its drawings."""
        return self.can_be_drawn_on or (self.is_of_pictures and not self.album)

    @property
    def unit(self) -> float:
        return self.target.unit if self.target else 1

    def plane_axes(self, slice: Slice) -> tuple[Axis, Axis]:
        upward = (self.target or Axis("")) if slice.is_line else self.axes[slice.upward]
        return self.axes[slice.across], upward

    @property
    def class_counts(self) -> tuple[int, ...]:
        if self.tally:
            return self.tally.usable_rows[: len(self.class_names)]
        labels = self.train.labels
        if self.album:
            labels = np.hstack([labels[: len(labels) - self.copies], self.test.labels])
        return count_classes(labels, len(self.class_names))

    @property
    def skipped_rows(self) -> int:
        return self.tally.skipped_rows if self.tally else 0

    @cached_property
    def usual_answer(self) -> float:
        """The best guess that needs no inputs: the training points' commonest class, or mean."""
        labels = self.train.labels
        if self.target:
            return float(labels.mean()) if len(labels) else 0
        return int(np.argmax(count_classes(labels, len(self.class_names))))

    @cached_property
    def baselines(self) -> tuple[float | None, ...]:
        """That guess's accuracy or error, on the training points and on the test points."""

        def score(labels: Array) -> float:
            misses = labels - self.usual_answer
            return float(np.mean(np.abs(misses) * self.unit if self.target else misses == 0))

        return tuple(score(each.labels) if len(each) else None for each in (self.scored, self.test))

    def say(self, words: str) -> Text:
        """A class's or an axis's name, or a text of the level that this data is from."""
        if self.is_authored:
            return authored(words)
        versions = ((code, own[words]) for code, own in self.translations.items() if words in own)
        return Text(words, is_translated=False, versions=tuple(versions))

    def class_name(self, label: int, longest: int = 60) -> Text:
        name = self.say(self.class_names[label])
        return name if self.is_authored or name.versions else verbatim(shortened(name.id, longest))

    @property
    def shown_classes(self) -> tuple[str, ...]:
        return tuple(str(self.say(name)) for name in self.class_names)

    @property
    def shown_title(self) -> Text:
        return (
            verbatim(self.title) if self.origin in ("table", "pictures") else authored(self.title)
        )

    @property
    def description(self) -> Text:
        """What was read from a table, and what was left out."""
        rows = sum(self.tally.usable_rows) if self.tally else len(self.train)
        parts = [
            _("Class {name}: {count:,}.", name=self.class_name(label, 20), count=count)
            for label, count in enumerate(self.class_counts)
        ] or [_("Rows: {count:,}.", count=rows)]
        if self.skipped_rows:
            parts.append(
                plural(
                    "Skipped {count:,} row with a missing or odd value.",
                    "Skipped {count:,} rows with a missing or odd value.",
                    self.skipped_rows,
                )
            )
        if (used := len(self.train) + len(self.test)) < rows:
            parts.append(_("Using a fair sample of {count:,} rows.", count=used))
        return joined(parts)

    def redrawn(self, train: Points, keep_test: bool) -> "Data":
        """The old test points say nothing about a drawing, so only a level keeps them."""
        if keep_test:
            return replace(self, train=train, origin="drawn")
        return Data(
            train, train[:0], class_names=self.class_names, axes=self.axes, target=self.target
        )

    def split_again(self, seed: int) -> "Data":
        """With new scales too, so that the new test rows have had no say in them."""
        both = self.train + self.test
        answer = Given("", both.labels, self.class_names)
        if self.target:
            answer = Input((self.target,)).decode(both.labels[:, None])
        columns = [input.decode(both.xy) for input in self.inputs]
        return replace(Data.from_table(self.title, columns, answer, seed), tally=self.tally)


def sample_training(settings: Settings) -> tuple[Points, Array]:
    """A shape's training points with their true answers, and which are to get a wrong one."""
    random = random_stream(Stream.TRAIN_POINTS, settings.data_seed)
    train = sample_shape(settings.shape, settings.points, settings.noise, random)
    return train, random.permutation(len(train))[: round(settings.wrong_labels * len(train))]


def count_classes(labels: Array, classes: int) -> tuple[int, ...]:
    return tuple(np.bincount(labels, minlength=classes).tolist()) if classes else ()
