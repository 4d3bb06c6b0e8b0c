"""A table's columns, and what each seems to hold."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from nnsim.files.tables.cells import Cell, cell_text
from nnsim.files.tables.numbers import MISSING, NARROW, is_error, is_missing, read_number

SAMPLE = 300
NO_CLASS = MISSING - {"none"}  # "none" is a fair name for a class
UNSEEN = re.compile("[\0-\x1f\u200b\u200e\u200f\ufeff]")
NUMBERING = re.compile(r"(^|[\s_.])(id|no|nr|index|code|#)\.?$", re.IGNORECASE)


def class_name(cell: Cell) -> str:
    """Tidies a label: 1.0 is 1, and spaces do not count."""
    text = " ".join(unicodedata.normalize("NFC", cell_text(cell)).split())
    text = UNSEEN.sub("", text)
    if re.fullmatch(r"[-+−]?\d{1,15}([.,]0+)?", text):
        return str(int(re.split("[.,]", text.replace("−", "-"))[0]))
    return text


def class_key(cell: Cell) -> str:
    """Letter case does not count, and nor does a full stop after a word."""
    key = class_name(cell).translate(NARROW).casefold()
    return key[:-1] if key.endswith((".", "!")) and key[-2:-1].isalpha() else key


def mostly_numbers(cells: list[Cell]) -> bool:
    sample = cells[:: len(cells) // SAMPLE + 1]
    filled = [cell for cell in sample if not (is_missing(cell) or is_error(cell))]
    return 2 * sum(read_number(cell) is not None for cell in filled) >= len(filled) > 0


@dataclass(eq=False)
class Column:
    name: str
    cells: list[Cell]
    read: tuple[object, Any] = (None, None)  # its numbers as last read, and from which rows

    @cached_property
    def is_numbers(self) -> bool:
        return mostly_numbers(self.cells)

    @cached_property
    def is_filled(self) -> list[bool]:
        return [not is_missing(cell) for cell in self.cells]

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Each value's commonest spelling, by its key."""
        spellings: dict[str, str] = {}
        for cell, _ in Counter(self.cells).most_common():
            name = class_name(cell)
            spellings.setdefault(class_key(name), name)
        return {key: name for key, name in spellings.items() if key and not is_error(name)}

    @cached_property
    def classes(self) -> dict[str, str]:
        """The spellings, in order, but for those that say that a value is missing."""
        real = set(self.spellings) - NO_CLASS
        if len(real) == 1 and len(self.spellings) == 2:  # such as + and -
            real = set(self.spellings)

        def order(key: str) -> tuple[float, str]:
            reading = read_number(key)
            return (reading.value if reading else 0, key)

        return {key: self.spellings[key] for key in sorted(real, key=order)}

    @cached_property
    def may_have_class_na(self) -> bool:
        """A fifth of the rows is too many to take for missing unasked. It may be North America."""
        return "na" not in self.classes and 5 * self.cells.count("NA") >= max(len(self.cells), 15)

    def has_classes(self, most: int) -> bool:
        """Whether it holds from 2 to `most` classes. Quick for a column of measurements."""
        # Classes repeat, as names and measurements do not.
        most = max(2, min(10 if self.is_numbers else most, len(self.cells) // 2))
        return len(set(self.cells[:2000])) <= 8 * most + 20 and 2 <= len(self.classes) <= most

    def is_row_count(self) -> bool:
        first = [cell_text(cell) for cell in self.cells[:SAMPLE] if cell != ""]
        return any(first == [str(start + i) for i in range(len(first))] for start in (0, 1))
