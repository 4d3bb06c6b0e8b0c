"""Numbers as people write them: 1234.5, 1234,5, 1,234.5, 1 234,5, −3, 12 cm."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nnsim.files.tables.cells import Cell

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", "--", "."}
ERROR = re.compile(r"#[^\W\d][\w/ ]*[!?]|#{3,}|Err:\d+")  # as spreadsheets write them
LARGEST = 1e100
LONGEST = 150  # characters
NUMBER = re.compile(
    r"(?P<sign>[-+−–]?)(?P<before>[$€£]?)\s?"
    r"(?P<digits>[1-9]\d{0,2}(?P<group>[,.'’\s])\d{3}(?:(?P=group)\d{3})*(?:(?!(?P=group))[.,]\d+)?"
    r"|\d++[.,]?\d*+|[.,]\d+)"
    r"(?P<exponent>[eE][-+−]?\d+)?\s?(?P<after>[%°$€£]|°[CF]|[cmk]?m|[mk]?g|m?s|min|h|m?l)?",
    re.ASCII,
)
EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # East Asian full-width forms
OTHER_MARK = {".": ",", ",": "."}


class Reading(NamedTuple):
    """`mark` is the decimal mark that the cell shows to be in use, if it does.

    If `unsure` holds a mark, then `value` took it for a decimal mark, but it may group thousands.
    """

    value: float
    mark: str = ""
    unsure: str = ""
    grouped: bool = False
    unit: str = ""


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in MISSING


def is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and ERROR.fullmatch(cell) is not None


def read_number(cell: Cell) -> Reading | None:
    if isinstance(cell, float):
        return Reading(cell) if abs(cell) <= LARGEST else None
    if len(cell) > LONGEST:
        return None
    match = NUMBER.fullmatch(cell if cell.isascii() else re.sub(r"\s", " ", cell).translate(NARROW))
    if not match:
        return None
    sign, before, digits, group, exponent, after = match.groups("")
    unsure = ""
    if group and EITHER_WAY.fullmatch(digits):
        unsure, group = "" if exponent else group, ""
    digits = digits.replace(group, "") if group else digits
    mark = "," if "," in digits else "." if "." in digits else OTHER_MARK.get(group, "")
    value = float(digits.replace(",", ".") + exponent.replace("−", "-"))
    if value > LARGEST:
        return None
    signed = value if sign in ("", "+") else -value
    return Reading(signed, "" if unsure else mark, unsure, bool(group), before + after)


def marks_used(readings: Iterable[Reading | None]) -> set[str]:
    return {reading.mark for reading in readings if reading and reading.mark}


def thousands_marks(column: list[Reading], marks_nearby: set[str]) -> dict[str, bool]:
    """For a cell like 1,234: whether its mark groups thousands. A mark left out is in doubt."""
    own = marks_used(column)
    if own:
        groups = any(reading.grouped for reading in column)
        return {mark: mark not in own for mark in ".," if mark in own or groups}
    if len(marks_nearby) == 1:
        return {mark: mark not in marks_nearby for mark in ".,"}
    return {".": False}
