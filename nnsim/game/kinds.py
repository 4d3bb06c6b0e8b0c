"""The kinds of value that a setting can hold: how each is checked, read from text and shown."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

from nnsim.messages import NO_TEXT, Text, _, joined, local, verbatim

MAX_LAYERS = 6
MAX_NEURONS = 16
MAX_WEIGHT = 100.0


def did_you_mean(word: object, choices: Iterable[str]) -> Text:
    """Names the allowed values, with the nearest one first if there is a near one."""
    choices = list(choices)
    typed = str(word).casefold()
    near = [name for name in choices if typed in name.split("_")] or get_close_matches(
        typed, choices
    )
    allowed = _("Allowed: {names}.", names=", ".join(choices))
    return joined([_('Did you mean "{name}"?', name=near[0]), allowed]) if near else allowed


def quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str).encode(errors="replace").decode()
    return text if len(text) <= 40 else text[:39] + "…"


class Kind:
    """`check` and `parse` return the clean value, or raise ValueError saying what is allowed."""

    def check(self, value: object) -> Any:
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        return self.check(text)

    def show(self, value: Any) -> Text:
        return verbatim(value)


@dataclass(frozen=True)
class Choice(Kind):
    names: tuple[str, ...]
    labels: Mapping[str, Text] = field(default_factory=dict, compare=False)  # if not the names

    def check(self, value: object) -> str:
        name = str(value).strip().casefold().replace(" ", "_").replace("-", "_")
        if name not in self.names:
            raise ValueError(
                _(
                    "{value} is not known. {advice}",
                    value=quoted(value),
                    advice=did_you_mean(value, self.names),
                )
            )
        return name

    def show(self, value: str) -> Text:
        return self.labels.get(value, verbatim(value))

    def after(self, value: str, direction: int) -> str:
        return self.names[(self.names.index(value) + direction) % len(self.names)]


@dataclass(frozen=True)
class Number(Kind):
    low: float
    high: float
    stops: tuple[float, ...] = ()  # where its slider rests
    whole: bool = False
    zero_means: Text = NO_TEXT

    def check(self, value: object) -> Any:
        number: Any = value if isinstance(value, Real) and not isinstance(value, bool) else math.nan
        if not self.low <= number <= self.high or (self.whole and number != int(number)):
            text = _("{value} is not a number from {low} to {high}.")
            if self.whole:
                text = _("{value} is not a whole number from {low} to {high}.")
            low, high = (
                local(f"{end:,f}".rstrip("0").rstrip(".")) for end in (self.low, self.high)
            )
            raise ValueError(text.of(value=quoted(value), low=low, high=high))
        return int(number) if self.whole else float(number)

    def parse(self, text: str) -> Any:
        typed = re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", text.strip()).replace("−", "-")
        try:
            is_grouped = self.whole and re.fullmatch(r"[1-9]\d{0,2}([,.]\d{3})+", typed)
            number = float(re.sub("[,.]", "", typed) if is_grouped else typed.replace(",", "."))
        except ValueError:
            return self.check(text)
        return self.check(int(number) if number.is_integer() else number)

    def show(self, value: float) -> Text:
        if value == 0 and self.zero_means:
            return self.zero_means
        return verbatim(local(f"{value:,}" if self.whole else f"{value:g}"))

    def after(self, value: float, direction: int) -> float:
        """The next stop above or below `value`, or `value` itself at the end."""
        beyond = [stop for stop in self.stops[::direction] if (stop - value) * direction > 0]
        return beyond[0] if beyond else value


class Layers(Kind):
    def check(self, value: object) -> tuple[int, ...]:
        if isinstance(value, list | tuple):
            sizes = () if list(value) == [0] else tuple(value)
            if len(sizes) <= MAX_LAYERS and all(
                isinstance(size, Integral)
                and not isinstance(size, bool)
                and 1 <= int(size) <= MAX_NEURONS
                for size in sizes
            ):
                return tuple(map(int, sizes))
        raise ValueError(
            _(
                "{value} is not a list of up to {max_layers} layers, each of 1 to {max_neurons} "
                "neurons.",
                value=quoted(value),
                max_layers=MAX_LAYERS,
                max_neurons=MAX_NEURONS,
            )
        )

    def parse(self, text: str) -> tuple[int, ...]:
        parts = [part.strip() for part in text.split(",")]
        return self.check([int(p) for p in parts] if all(map(str.isdecimal, parts)) else text)

    def show(self, value: tuple[int, ...]) -> Text:
        if len(value) > 3 and len(set(value)) == 1:
            return verbatim(f"{len(value)} × {value[0]}")
        return verbatim("-".join(map(str, value))) or _("none")


@dataclass(frozen=True)
class Several(Kind):
    """One or more names, kept in the order of `names`."""

    names: tuple[str, ...]

    def check(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or not value:
            raise ValueError(
                _(
                    "{value} is not a list of some of: {names}.",
                    value=quoted(value),
                    names=", ".join(self.names),
                )
            )
        spellings = {self._plain(name): name for name in self.names}
        chosen = {Choice(self.names).check(spellings.get(self._plain(v), v)) for v in value}
        return tuple(name for name in self.names if name in chosen)

    @staticmethod
    def _plain(name: object) -> str:
        """Lets x^2, x² and x2 be one name, and sin(x), sin x and sin_x another."""
        return "".join(filter(str.isalnum, str(name).casefold().replace("²", "2")))

    def parse(self, text: str) -> tuple[str, ...]:
        return self.check(text.split(","))

    def show(self, value: tuple[str, ...]) -> Text:
        return verbatim(",".join(value))


WEIGHT = Number(-MAX_WEIGHT, MAX_WEIGHT)
Matrices = tuple[tuple[tuple[float, ...], ...], ...]


class Weights(Kind):
    """Layers of neurons, each neuron its weights and then its bias."""

    def check(self, value: object) -> Matrices:
        def items(nest: object) -> Iterable[object]:
            if not isinstance(nest, list | tuple):
                raise ValueError(
                    _(
                        "This must be a list of layers, each a list of neurons, each a list of "
                        "weights and then the bias, like [[[1, -1, 0.5]]]."
                    )
                )
            return nest

        return tuple(
            tuple(tuple(map(WEIGHT.check, items(neuron))) for neuron in items(layer))
            for layer in items(value)
        )

    def parse(self, text: str) -> Matrices:
        try:
            return self.check(json.loads(text))
        except json.JSONDecodeError:
            return self.check(text)

    def show(self, value: Matrices) -> Text:
        return _("set by hand") if value else _("random")


class Positions(Kind):
    """Any number of places in a list, counted from 1. Typed, they are like 2,5."""

    def check(self, value: object) -> tuple[int, ...]:
        numbers = value if isinstance(value, list | tuple) else [value]
        return tuple(sorted(set(map(Number(1, 1000, whole=True).check, numbers))))

    def parse(self, text: str) -> tuple[int, ...]:
        parts = filter(None, map(str.strip, text.split(",")))
        return self.check([int(n) if n.isdecimal() and len(n) < 9 else n for n in parts])

    def show(self, value: tuple[int, ...]) -> Text:
        return verbatim(",".join(map(str, value))) or _("none")


Places = tuple[tuple[int, ...], ...]


class Parts(Kind):
    """Places in a network, as `freezing.py` describes them. Typed, they are like 1,2.3,2.1.0."""

    def check(self, value: object) -> Places:
        def place(numbers: object) -> tuple[int, ...]:
            if isinstance(numbers, list | tuple) and 1 <= len(numbers) <= 3:
                kinds = (Number(1, 1000, whole=True),) * 2 + (Number(0, 1000, whole=True),)
                return tuple(kind.check(n) for kind, n in zip(kinds, numbers, strict=False))
            text = _("{value} is not [layer], [layer, neuron] or [layer, neuron, input].")
            raise ValueError(text.of(value=quoted(numbers)))

        return tuple(sorted(set(map(place, value if isinstance(value, list | tuple) else [value]))))

    def parse(self, text: str) -> Places:
        parts = (part.strip().split(".") for part in text.split(",") if part.strip())
        return self.check(
            [[int(n) if n.isdecimal() and len(n) < 9 else n for n in p] for p in parts]
        )

    def show(self, value: Places) -> Text:
        return verbatim(",".join(".".join(map(str, place)) for place in value)) or _("none")
