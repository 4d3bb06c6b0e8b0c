"""Numbers as text, with a real minus sign."""

MISSING = "–"


def fixed(value: float | None, places: int = 4, sign: bool = False) -> str:
    if value is None:
        return MISSING
    form = f".{min(places, 3)}e" if abs(value) >= 1e5 else f".{places}f"
    return format(value, ("+z" if sign else "z") + form).replace("-", "−")


def precise(value: float) -> str:
    """Four decimals, unless they would hide a small number's digits."""
    return scientific(value, 2) if 0 < abs(value) < 0.001 else fixed(value)


def scientific(value: float, places: int = 1) -> str:
    digits, exponent = f"{value:.{places}e}".split("e")
    return f"{digits}e{int(exponent)}".replace("-", "−")


def factor(text: str) -> str:
    """Brackets a negative number, as after a times sign."""
    return f"({text})" if text.startswith("−") else text


def percent(share: float | None, places: int = 1) -> str:
    return MISSING if share is None else f"{share:.{places}%}"


def short(value: float) -> str:
    """For axis ticks."""
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e4, "k")):
        if size <= abs(value) < 1e12:
            return short(value / (1e3 if suffix == "k" else size)) + suffix
    return f"{value:z.6g}".replace("-", "−")
