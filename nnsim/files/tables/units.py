"""The units that cells are written in, and which of them turn into each other."""

import re

FAMILIES = (
    {"mm": 0.001, "cm": 0.01, "m": 1.0, "km": 1000.0},
    {"mg": 0.001, "g": 1.0, "kg": 1000.0},
    {"ms": 0.001, "s": 1.0, "min": 60.0, "h": 3600.0},
    {"ml": 0.001, "l": 1.0},
)


def converted(value: float, unit: str, into: str) -> float | None:
    if unit == into:
        return value
    sizes = next((family for family in FAMILIES if unit in family and into in family), None)
    return float(f"{value * sizes[unit] / sizes[into]:.15g}") if sizes else None


def likeliest_unit(value: float, unit: str, usual: float) -> str:
    """The unit in which a value is most like the usual one."""
    family = next((family for family in FAMILIES if unit in family), {unit: 1.0})
    ratio = abs(value / usual) * family[unit] if usual and value else family[unit]
    return min(family, key=lambda other: max(ratio / family[other], family[other] / (ratio or 1)))


def unit_in_heading(heading: str) -> str:
    """As in "height (cm)", "height_cm" or "How tall are you, in cm?"; but not "speed (km/h)"."""
    last = re.search(r"[ _(\[]([a-z]+|%)[)\]?. ]*$", heading.casefold())
    is_unit = last and (last[1] == "%" or any(last[1] in family for family in FAMILIES))
    return last[1] if last and is_unit else ""
