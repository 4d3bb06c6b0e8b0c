"""Numbers as text, with a real minus sign and the language's decimal mark."""

from nnsim.messages import local

MISSING = "–"


def fixed(value: float | None, places: int = 4, sign: bool = False) -> str:
    if value is None:
        return MISSING
    form = f".{min(places, 3)}e" if abs(value) >= 1e5 else f".{places}f"
    return local(format(value, ("+z" if sign else "z") + form)).replace("-", "−")


def precise(value: float) -> str:
    """Four decimals, unless they would hide a small number's digits."""
    return scientific(value, 2) if 0 < abs(value) < 0.001 else fixed(value)


def scientific(value: float, places: int = 1) -> str:
    digits, exponent = f"{value:.{places}e}".split("e")
    return local(f"{digits}e{int(exponent)}").replace("-", "−")


def factor(text: str) -> str:
    """Brackets a negative number, as after a times sign."""
    return f"({text})" if text.startswith("−") else text


def percent(share: float | None, places: int = 1) -> str:
    """Only all is 100%, and only none is 0%."""
    if share is None:
        return MISSING
    return local(f"{inside(share, places + 2, 0, 1) if 0 < share < 1 else share:.{places}%}")


def inside(value: float, places: int, low: float, high: float) -> float:
    """For a value that can only come near its limits: keeps it from being rounded onto them."""
    step = 10.0**-places
    return min(max(value, low + step), high - step)


def squashed(activation: str, value: float, places: int = 4, sign: bool = False) -> str:
    """What a neuron passes on."""
    limits = {"tanh": (-1, 1), "sigmoid": (0, 1), "softmax": (0, 1)}.get(activation)
    return fixed(inside(value, places, *limits) if limits else value, places, sign)


def chance(probability: float, places: int = 1) -> str:
    return percent(inside(probability, places + 2, 0, 1), places)


def rough_chance(probability: float) -> str:
    """Of one class among many. Rounded up to 1%, they would add up to more than all."""
    edge = "<1%" if probability < 0.005 else ">99%" if probability > 0.995 else ""
    return local(edge or f"{probability:.0%}")


def measured(value: float) -> str:
    """A value in someone's own units, to about as many digits as can be pointed at."""
    return short(float(f"{value:.{4 if 1000 <= abs(value) < 10_000 else 3}g}"))


def figure(value: float | None, is_error: bool) -> str:
    """A score: an error in the data's own units, or an accuracy."""
    return measured(value) if is_error and value is not None else percent(value)


def short(value: float) -> str:
    """For axis ticks."""
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e4, "k")):
        if size <= abs(value) < 1e12:
            return short(value / (1e3 if suffix == "k" else size)) + suffix
    return local(f"{value:z.6g}").replace("-", "−")
