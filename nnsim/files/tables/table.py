"""Finds the header and the columns among a file's rows."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path

from nnsim.files.disk import FileProblem, read_bytes
from nnsim.files.tables.cells import LARGEST, MAX_ROWS, Cell, Row, read_rows, too_many_rows
from nnsim.files.tables.numbers import MISSING, is_missing, read_number
from nnsim.game.kinds import quoted

SAMPLE = 300
NO_CLASS = MISSING - {"none"}  # "none" is a fair name for a class


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def class_name(cell: Cell) -> str:
    """Tidies a label: 1.0 is 1, and spaces do not count."""
    text = " ".join(unicodedata.normalize("NFC", cell_text(cell)).split())
    if re.fullmatch(r"[-+−]?\d{1,15}([.,]0+)?", text):
        return str(int(re.split("[.,]", text.replace("−", "-"))[0]))
    return text


def _mostly_numbers(cells: list[Cell]) -> bool:
    filled = [cell for cell in cells[:: len(cells) // SAMPLE + 1] if not is_missing(cell)]
    return 2 * sum(read_number(cell) is not None for cell in filled) >= len(filled) > 0


@dataclass(eq=False)
class Column:
    name: str
    cells: list[Cell]

    @cached_property
    def is_numbers(self) -> bool:
        return _mostly_numbers(self.cells)

    @cached_property
    def classes(self) -> dict[str, str]:
        """Each class's commonest spelling, by its lower-case name, in order."""
        spellings: dict[str, str] = {}
        for cell, _ in Counter(self.cells).most_common():
            name = class_name(cell)
            spellings.setdefault(name.casefold(), name)
        real = set(spellings) - NO_CLASS
        if len(real) == 1 and len(set(spellings) - {""}) == 2:  # such as + and -
            real = set(spellings) - {""}

        def order(key: str) -> tuple[float, str]:
            reading = read_number(key)
            return (reading.value if reading else 0, key)

        return {key: spellings[key] for key in sorted(real, key=order)}

    def has_classes(self, most: int) -> bool:
        """Whether it holds from 2 to `most` classes. Quick for a column of measurements."""
        # Classes repeat, as names and measurements do not.
        most = max(2, min(10 if self.is_numbers else most, len(self.cells) // 2))
        return len(set(self.cells[:2000])) <= 8 * most + 20 and 2 <= len(self.classes) <= most

    def is_row_count(self) -> bool:
        first = [cell_text(cell) for cell in self.cells[:SAMPLE] if cell != ""]
        return any(first == [str(start + i) for i in range(len(first))] for start in (0, 1))


@dataclass(frozen=True)
class Table:
    name: str  # of the file, for messages
    columns: list[Column]
    row_numbers: list[int]


def read_table(path: Path) -> Table:
    return parse_table(str(path), read_bytes(path, LARGEST))


def parse_table(name: str, data: bytes) -> Table:
    rows = [row for row in read_rows(name, data) if not _is_comment(row)]
    if not rows:
        raise FileProblem(f"{name}: it is empty.")
    width = Counter(len(cells) for _, cells in rows).most_common(1)[0][0]
    numeric = [i for i in range(width) if _mostly_numbers(_column(rows, i))]
    if len(numeric) < 2:
        number, cells = rows[len(rows) // 2]
        words = [
            quoted(cell_text(cell)) for i, cell in enumerate(cells) if i not in numeric and cell
        ]
        raise FileProblem(
            f"{name}: it needs two columns of numbers, but has {len(numeric)}. "
            f"In row {number}, these are not numbers: {', '.join(words[:6]) or 'the empty cells'}."
        )
    header, rows = _split_header(rows, numeric)
    while rows and _is_note(rows[-1]):
        rows.pop()
    if len(rows) > MAX_ROWS:
        raise too_many_rows(name)
    columns: list[Column] = []
    for index in range(max(width, len(header))):
        title = " ".join(cell_text(header[index]).split()) if index < len(header) else ""
        column = Column(title or f"column {index + 1}", _column(rows, index))
        if any(other.name.casefold() == title.casefold() for other in columns):
            column.name += f" ({index + 1})"
        # A numbering with no heading, as pandas and R add, is not data.
        is_index = index == 0 and bool(header) and not title and column.is_row_count()
        if not is_index and column.cells.count("") < len(rows):
            columns.append(column)
    width = max(width, len(header))
    for number, cells in rows:
        if len(cells) > width and any(cell != "" for cell in cells[width:]):
            raise FileProblem(
                f"{name}: row {number} has {len(cells)} cells, but the table has {width} columns. "
                "Is there a stray separator, or a decimal comma without quotes?"
            )
    return Table(name, columns, [number for number, _ in rows])


def _column(rows: list[Row], index: int) -> list[Cell]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


def _is_comment(row: Row) -> bool:
    first, *others = row[1]
    return isinstance(first, str) and first.startswith("# ") and not any(map(read_number, others))


def _is_note(row: Row) -> bool:
    """A line of words under the table, such as its source."""
    first, *others = row[1]
    is_words = read_number(first) is None and (" " in str(first) or not any(others))
    return is_words and not any(map(read_number, others))


def _split_header(rows: list[Row], numeric: list[int]) -> tuple[list[Cell], list[Row]]:
    """The header is the fullest row of words above the numbers. Above it is only a title."""

    def count(cells: list[Cell]) -> tuple[int, int]:
        """Numbers and words, in the columns of numbers."""
        filled = [cells[i] for i in numeric if i < len(cells) and not is_missing(cells[i])]
        numbers = sum(read_number(cell) is not None for cell in filled)
        return numbers, len(filled) - numbers

    first_data = next((i for i, (_, cells) in enumerate(rows) if count(cells)[0] >= 2), len(rows))
    headers = [
        i for i in range(first_data) if count(rows[i][1])[1] >= 2 and not count(rows[i][1])[0]
    ]
    if not headers:
        return [], [row for i, row in enumerate(rows) if i >= first_data or _is_data(row)]
    width = len(rows[min(first_data, len(rows) - 1)][1])
    at = max(
        headers, key=lambda i: (len(rows[i][1]) <= width, -rows[i][1].count(""), len(rows[i][1]))
    )
    header, body = rows[at][1], [row for row in rows[at + 1 :] if row[1] != rows[at][1]]
    if at + 1 in headers and body and _is_units(body[0][1], numeric):
        units = [str(cell).strip("()[]") for cell in body.pop(0)[1]]
        pairs = zip_longest(header, units[: len(header)], fillvalue="")
        header = [f"{title} ({unit})" if unit else title for title, unit in pairs]
    return header, body


def _is_units(cells: list[Cell], numeric: list[int]) -> bool:
    """Whether a second row of words gives units. If it also has a class, it is a flawed row."""
    words = [
        cell for index, cell in enumerate(cells) if index not in numeric and not is_missing(cell)
    ]
    return all(str(word)[0] in "([" for word in words)


def _is_data(row: Row) -> bool:
    """Whether a row at the top of a table with no header is a flawed row of it, not a title."""
    cells = row[1]
    return len(cells) >= 3 and (read_number(cells[0]) is not None or cells.count("") < 2)
