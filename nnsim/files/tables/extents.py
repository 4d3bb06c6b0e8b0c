"""Measures a zipped workbook before it is read.

The reader lays each sheet out in full, and ends the program if memory runs out. One stray cell
far down, or one long text that stands in many cells, would do that from a file of a few kB.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_uppercase

from nnsim.files.problems import FileProblem, check_size
from nnsim.files.tables.cells import (
    LARGEST,
    LINES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_TITLE_ROWS,
    ROWS,
)
from nnsim.messages import _

MOST_TEXT = 4 * LARGEST

XLSX_CELL = re.compile(rb"<(?:\w++:)?c(?=[\s>])[^<>]*+(?<!/)>")
XLSX_PLACE = re.compile(
    rb"""<(?:\w++:)?c(?>[^<>]*?\sr\s*=\s*["'])([A-Za-z]++)(\d++)[^<>]*+(?<!/)>"""
)
XLSX_ROW = re.compile(rb"<(?:\w++:)?row[\s>/]")
XLSX_ROW_NUMBER = re.compile(rb"""<(?:\w++:)?row[^<>]*?\sr\s*=\s*["'](\d++)""")
XLSX_TEXT = re.compile(rb"<(?:\w++:)?si[\s>/]")
XLSX_TEXT_USE = re.compile(rb"""<(?>[^<>]*?["']s["'])[^<>]*+>\s*+<(?:\w++:)?v>\s*+(\d++)""")

ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell")
ODS_ROW = re.compile(rb"<table:table-row[\s>/]")
ODS_SHEET = re.compile(rb"<table:table[\s>]")
ODS_FILLED = re.compile(rb"office:[\w-]*value|table:formula|<text:")
ODS_ROWS, ODS_COLUMNS, ODS_SPACES = (
    re.compile(attribute + rb"""\s*=\s*["']([^"']*)""")
    for attribute in (b"number-rows-repeated", b"number-columns-repeated", b"text:c")
)


def check_extents(name: str, parts: Mapping[str, bytes]) -> None:
    """Raises ValueError if a count is no number."""
    cell_count = 0
    for height, width in (*_ods_extents(name, parts), *_xlsx_extents(name, parts)):
        cell_count += height * width
        if cell_count > MAX_CELLS or width > MAX_COLUMNS:
            raise FileProblem(
                _(
                    "{name}: a sheet reaches to {letters}{height}, past the limit of "
                    "{max_cells:,} cells or {max_columns:,} columns. Clear the far-off cells.",
                    name=name,
                    letters=_letters(width),
                    height=height,
                    max_cells=MAX_CELLS,
                    max_columns=MAX_COLUMNS,
                )
            )


def _letters(column: int) -> str:
    before, last = divmod(column - 1, 26)
    return _letters(before) + ascii_uppercase[last] if 0 < column < 10**9 else ""


def _column(letters: bytes) -> int:
    return sum((code - 64) * 26**i for i, code in enumerate(reversed(letters[:7].upper())))


def _xlsx_extents(name: str, parts: Mapping[str, bytes]) -> Iterator[tuple[int, int]]:
    texts = b"".join(xml for part, xml in parts.items() if "sharedstrings" in part.lower())
    lengths, text_size = list(map(len, XLSX_TEXT.split(texts)[1:])), 0
    for part, xml in parts.items():
        if part.lower() == "xl/workbook.bin":
            raise FileProblem(
                _("{name}: this is Excel's binary format. Save it as .xlsx or .csv.", name=name)
            )
        if b"sheetData" not in xml:
            continue
        places = XLSX_PLACE.findall(xml)
        rows = set(map(int, {row for _, row in places}))
        ROWS.check(name, len(rows) - MAX_TITLE_ROWS)
        height = max(rows, default=0)
        width = max(map(_column, {letters for letters, _ in places}), default=0)
        if len(XLSX_CELL.findall(xml)) > len(places):  # a cell with no place follows the last
            each_row = XLSX_ROW.split(xml)[1:]
            height = max(len(each_row), height, *map(int, XLSX_ROW_NUMBER.findall(xml)))
            ROWS.check(name, len(each_row) - MAX_TITLE_ROWS)
            width += max((len(re.findall(rb"[<:]c[\s>/]", row)) for row in each_row), default=0)
        if max(lengths, default=0) * width * height + text_size > MOST_TEXT:
            uses = Counter(map(int, XLSX_TEXT_USE.findall(xml)))
            text_size += sum(lengths[text] * n for text, n in uses.items() if text < len(lengths))
            check_size(name, text_size, MOST_TEXT, is_unpacked=True)
        yield height, width


def _ods_extents(name: str, parts: Mapping[str, bytes]) -> Iterator[tuple[int, int]]:
    """ODS writes equal rows and cells once, with a count."""
    text_size = 0
    content = b"".join(xml for part, xml in parts.items() if part.lower() == "content.xml")
    for sheet in ODS_SHEET.split(content)[1:]:
        rows = ODS_ROW.split(sheet)[1:]
        LINES.check(name, len(rows))
        row_number = filled = height = width = 0
        for row in rows:
            repeats = _count(ODS_ROWS, row[: row.find(b">")])
            row_number += repeats
            if ODS_FILLED.search(row):
                row_width, row_size = _ods_row(row)
                height, width, filled = row_number, max(width, row_width), filled + repeats
                text_size += row_size * repeats
                ROWS.check(name, filled - MAX_TITLE_ROWS)
        check_size(name, text_size, MOST_TEXT, is_unpacked=True)
        yield height, width


def _ods_row(row: bytes) -> tuple[int, int]:
    """How far its filled cells reach, and about how many bytes they take."""
    if b"columns-repeated" not in row and b"text:c" not in row:
        return row.count(b"<table:table-cell") + row.count(b"<table:covered"), len(row)
    column = width = size = 0
    for cell in ODS_CELL.split(row)[1:]:
        repeats = _count(ODS_COLUMNS, cell)
        column += repeats
        if ODS_FILLED.search(cell):
            width, size = column, size + repeats * (len(cell) + _count(ODS_SPACES, cell))
    return width, size


def _count(attribute: re.Pattern[bytes], xml: bytes) -> int:
    return sum(abs(int(count)) for count in attribute.findall(xml)) or 1
