"""The pictures that a network is taught from, as people drew or brought them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.streams import Stream, random_stream
from nnsim.game.own_words import name_key
from nnsim.game.splitting import TEST_SHARE
from nnsim.messages import _

MAX_PICTURES = 2000
LEAST_TO_LEARN = 5  # of a class's pictures; only those beyond are ever held out
LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class Example:
    sketch: Array
    label: int
    is_held_out: bool = False


@dataclass(frozen=True, eq=False)
class Album:
    title: str
    class_names: tuple[str, ...]
    examples: tuple[Example, ...] = ()
    has_copies: bool = True  # wobbled ones, of each example that is not held out
    digits_seed: int | None = None  # with one, made-up digits are learned too

    @classmethod
    def of_digits(cls, seed: int = 1) -> "Album":
        return cls(str(_("Digits")), tuple("0123456789"), digits_seed=seed)

    @classmethod
    def blank(cls) -> "Album":
        return cls(str(_("My drawings")), tuple(map(str, (_("Sun"), _("House"), _("Fish")))))

    @classmethod
    def of(cls, title: str, classes: dict[str, Sequence[Array]], seed: int) -> "Album":
        """From each class's sketches. A picture that is there twice is on one side of the split."""
        random, examples = random_stream(Stream.SPLIT, seed), list[Example]()
        for label, sketches in enumerate(classes.values()):
            distinct = list(dict.fromkeys(sketch.tobytes() for sketch in sketches))
            chosen = random.permutation(len(distinct))[: _to_hold_out(len(distinct))]
            held = {distinct[index] for index in chosen}
            examples += [Example(sketch, label, sketch.tobytes() in held) for sketch in sketches]
        return cls(title, tuple(classes), tuple(examples))

    @property
    def has_digits(self) -> bool:
        return self.digits_seed is not None

    @property
    def counts(self) -> tuple[int, ...]:
        labels = [example.label for example in self.examples]
        return tuple(map(labels.count, range(len(self.class_names))))

    @property
    def can_be_learned(self) -> bool:
        return self.has_digits or len({e.label for e in self.examples if not e.is_held_out}) >= 2

    def with_example(self, sketch: Array, label: int, must_train: bool = False) -> "Album":
        fellows = [example for example in self.examples if example.label == label]
        is_due = sum(each.is_held_out for each in fellows) < _to_hold_out(len(fellows) + 1)
        is_held_out = is_due and not (must_train or self.has_digits)
        # One that is there already moves, so that it cannot be both tested and trained on.
        others = (each for each in self.examples if not np.array_equal(each.sketch, sketch))
        return replace(self, examples=(*others, Example(sketch, label, is_held_out)))

    def without_example(self, example: Example) -> "Album":
        return replace(self, examples=tuple(each for each in self.examples if each is not example))

    def with_copies(self, has_copies: bool) -> "Album":
        return replace(self, has_copies=has_copies)

    def named(self, label: int, name: str) -> "Album":
        """One past the last label adds a class. Raises ValueError for a name that will not do."""
        name, before, after = name.strip(), self.class_names[:label], self.class_names[label + 1 :]
        if not name:
            raise ValueError(_("Type a name."))
        if name_key(name) in map(name_key, before + after):
            raise ValueError(_("Another class has that name."))
        return replace(self, class_names=(*before, name, *after))

    def without_class(self, label: int) -> "Album":
        kept = (each for each in self.examples if each.label != label)
        return replace(
            self,
            class_names=self.class_names[:label] + self.class_names[label + 1 :],
            examples=tuple(replace(each, label=each.label - (each.label > label)) for each in kept),
        )


def _to_hold_out(count: int) -> int:
    return max(0, min(round(count * TEST_SHARE), count - LEAST_TO_LEARN))
