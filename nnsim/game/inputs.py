"""A table's columns as a network's inputs: a number is scaled, and a word lights one of several."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from nnsim.core.arrays import Array
from nnsim.game.axes import Axis, word_axes

Fit = Callable[[str, Array], Axis]


@dataclass(frozen=True, eq=False)
class Given:
    """A column as the table has it: numbers, or for each row the index of its word."""

    name: str
    values: Array
    words: tuple[str, ...] = ()
    heading: str = ""  # in the file, if `name` has a unit added
    measure: str = ""  # that unit

    def fitted(self, rows: Array, fit: Fit) -> "Input":
        """With a scale, or a list of words, from these rows alone."""
        if self.words:
            seen = tuple(self.words[index] for index in np.unique(self.values[rows]))
            return Input(word_axes(self.name, seen))
        axis = fit(self.name, self.values[rows])
        return Input((replace(axis, heading=self.heading, measure=self.measure),))


@dataclass(frozen=True)
class Input:
    """One column, with an axis for each of the network's inputs that it makes."""

    axes: tuple[Axis, ...]
    start: int = 0  # the index of the first of those

    @property
    def name(self) -> str:
        return self.axes[0].name

    @property
    def heading(self) -> str:
        return self.axes[0].heading or self.name

    @property
    def words(self) -> tuple[str, ...]:
        return self.axes[0].words

    @property
    def span(self) -> slice:
        return slice(self.start, self.start + len(self.axes))

    def encode(self, values: Sequence[float | str] | Array) -> Array:
        """From the table's own numbers or words to what the network sees: shape (rows, axes)."""
        if self.words:
            values = np.array(values, object)
            return np.column_stack([a.seen((values == a.word) * 1.0) for a in self.axes])
        return self.axes[0].seen(np.array(values, float))[:, None]

    def decode(self, xy: Array) -> Given:
        """Back from all of some points' inputs."""
        own, axis = xy[:, self.span], self.axes[0]
        if not self.words:
            values = np.array([axis.reading(each) for each in own[:, 0].tolist()])
            return Given(self.name, values, (), axis.heading, axis.measure)
        is_pair = len(self.axes) < len(self.words)
        return Given(self.name, (own[:, 0] > 0) * 1 if is_pair else own.argmax(axis=1), self.words)

    def value_at(self, spot: Sequence[float]) -> float | str:
        value = self.decode(np.array([spot])).values[0]
        return self.words[value] if self.words else float(value)


def inputs_of(axes: Sequence[Axis]) -> tuple[Input, ...]:
    groups = groupby(enumerate(axes), lambda each: each[1].name if each[1].words else each[0])
    members = (list(group) for _key, group in groups)
    return tuple(Input(tuple(axis for _, axis in each), each[0][0]) for each in members)
