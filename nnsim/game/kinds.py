"""The kinds of value that a setting can hold: how each is checked, read from text and shown."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

MAX_LAYERS = 6
MAX_NEURONS = 16
MAX_WEIGHT = 100.0


def did_you_mean(word: object, choices: Iterable[str]) -> str:
    """Names the allowed values, with the nearest one first if there is a near one."""
    choices = list(choices)
    typed = str(word).casefold()
    near = [name for name in choices if typed in name.split("_")] or get_close_matches(
        typed, choices
    )
    return (f'Did you mean "{near[0]}"? ' if near else "") + f"Allowed: {', '.join(choices)}."


def quoted(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str).encode(errors="replace").decode()
    return text if len(text) <= 40 else text[:39] + "…"


class Kind:
    """`check` and `parse` return the clean value, or raise ValueError saying what is allowed."""

    def check(self, value: object) -> Any:
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        return self.check(text)

    def show(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Choice(Kind):
    names: tuple[str, ...]

    def check(self, value: object) -> str:
        name = str(value).strip().casefold().replace(" ", "_").replace("-", "_")
        if name not in self.names:
            raise ValueError(f"{quoted(value)} is not known. {did_you_mean(value, self.names)}")
        return name

    def show(self, value: str) -> str:
        return value.replace("_", " ")

    def after(self, value: str, direction: int) -> str:
        return self.names[(self.names.index(value) + direction) % len(self.names)]


@dataclass(frozen=True)
class Number(Kind):
    low: float
    high: float
    stops: tuple[float, ...] = ()  # where its slider rests
    whole: bool = False
    zero_means: str = ""

    def check(self, value: object) -> Any:
        number: Any = value if isinstance(value, Real) and not isinstance(value, bool) else math.nan
        if not self.low <= number <= self.high or (self.whole and number != int(number)):
            kind = "a whole number" if self.whole else "a number"
            low, high = (f"{end:,f}".rstrip("0").rstrip(".") for end in (self.low, self.high))
            raise ValueError(f"{quoted(value)} is not {kind} from {low} to {high}.")
        return int(number) if self.whole else float(number)

    def parse(self, text: str) -> Any:
        typed = text.strip().replace("−", "-")
        try:
            is_grouped = self.whole and re.fullmatch(r"[1-9]\d{0,2}([,.]\d{3})+", typed)
            number = float(re.sub("[,.]", "", typed) if is_grouped else typed.replace(",", "."))
        except ValueError:
            return self.check(text)
        return self.check(int(number) if number.is_integer() else number)

    def show(self, value: float) -> str:
        if value == 0 and self.zero_means:
            return self.zero_means
        return f"{value:,}" if self.whole else f"{value:g}"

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
            f"{quoted(value)} is not a list of up to {MAX_LAYERS} layers, "
            f"each of 1 to {MAX_NEURONS} neurons."
        )

    def parse(self, text: str) -> tuple[int, ...]:
        parts = [part.strip() for part in text.split(",")]
        return self.check([int(p) for p in parts] if all(map(str.isdecimal, parts)) else text)

    def show(self, value: tuple[int, ...]) -> str:
        if len(value) > 3 and len(set(value)) == 1:
            return f"{len(value)} × {value[0]}"
        return "-".join(map(str, value)) or "none"


@dataclass(frozen=True)
class Several(Kind):
    """One or more names, kept in the order of `names`."""

    names: tuple[str, ...]

    def check(self, value: object) -> tuple[str, ...]:
        if not isinstance(value, list | tuple) or not value:
            raise ValueError(f"{quoted(value)} is not a list of some of: {', '.join(self.names)}.")
        spellings = {self._plain(name): name for name in self.names}
        chosen = {Choice(self.names).check(spellings.get(self._plain(v), v)) for v in value}
        return tuple(name for name in self.names if name in chosen)

    @staticmethod
    def _plain(name: object) -> str:
        """Lets x^2, x² and x2 be one name, and sin(x), sin x and sin_x another."""
        return "".join(filter(str.isalnum, str(name).casefold().replace("²", "2")))

    def parse(self, text: str) -> tuple[str, ...]:
        return self.check(text.split(","))

    def show(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


WEIGHT = Number(-MAX_WEIGHT, MAX_WEIGHT)
Matrices = tuple[tuple[tuple[float, ...], ...], ...]


class Weights(Kind):
    """Layers of neurons, each neuron its weights and then its bias."""

    def check(self, value: object) -> Matrices:
        def items(nest: object) -> Iterable[object]:
            if not isinstance(nest, list | tuple):
                raise ValueError(
                    "This must be a list of layers, each a list of neurons, each a list of "
                    "weights and then the bias, like [[[1, -1, 0.5]]]."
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

    def show(self, value: Matrices) -> str:
        return "set by hand" if value else "random"
