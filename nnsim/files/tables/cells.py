"""Gets the cells out of a text file or a workbook."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice

from nnsim.files.disk import MEGABYTE, FileProblem, check_size, decode

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".ods")
SUFFIXES = TEXT_SUFFIXES + WORKBOOK_SUFFIXES
LARGEST = 50 * MEGABYTE
MAX_ROWS = 200_000
MAX_TITLE_ROWS = 50
MAX_SHEET_CELLS = 25_000_000
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')

Cell = str | float
Row = tuple[int, list[Cell]]  # its number as an editor shows it, and its cells


def too_many_rows(name: str) -> FileProblem:
    return FileProblem(f"{name}: it has more than the limit of {MAX_ROWS:,} rows.")


def read_rows(name: str, data: bytes) -> list[Row]:
    """The rows that hold something."""
    is_workbook = name.lower().endswith(WORKBOOK_SUFFIXES)
    return _workbook_rows(name, data) if is_workbook else _filled(name, _text_rows(name, data))


def _filled(name: str, rows: Iterable[Row]) -> list[Row]:
    filled = (row for row in rows if row[1].count("") < len(row[1]))
    kept = list(islice(filled, MAX_ROWS + MAX_TITLE_ROWS + 1))
    if len(kept) > MAX_ROWS + MAX_TITLE_ROWS:
        raise too_many_rows(name)
    return kept


def _text_rows(name: str, data: bytes) -> Iterator[Row]:
    from clevercsv import Sniffer

    text = decode(name, data)
    # Judge the separator by the body of the table, past any title and short of any footnote.
    lines = [line.strip(" ")[:2000] for line in text[:200_000].splitlines() if line.strip()][:60]
    sample = "\n".join(lines[len(lines) // 3 : -1] if len(lines) > 6 else lines)
    dialect = Sniffer().sniff(re.sub(" +", " ", sample), delimiters=[",", ";", "\t", "|", " "])
    separator = dialect.delimiter if dialect and dialect.delimiter else ","
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 0
    try:
        for cells in reader:
            if reader.line_num > line + 1 and any(_holds_rows(cell, separator) for cell in cells):
                raise csv.Error("a quotation mark is never closed")
            yield line + 1, [cell.strip() for cell in cells]
            line = reader.line_num
    except csv.Error as error:
        raise FileProblem(f"{name}: row {line + 1} cannot be read: {error}.") from None


def _holds_rows(cell: str, separator: str) -> bool:
    """Whether a cell of several lines has swallowed rows of the table, as a note would not."""
    lines = cell.splitlines()[1:]
    return any(line.count(separator) >= 2 and len(re.findall(r"\d+", line)) >= 2 for line in lines)


def _check_workbook(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(f"{name}, unpacked", sum(i.file_size for i in archive.infolist()), LARGEST)
        for part in archive.namelist():
            # The reader lays a sheet out in full, so one stray far-off cell could fill the memory.
            if part.startswith("xl/worksheets/") and (
                cells := FILLED_CELL.findall(archive.read(part))
            ):
                column = max({letters for letters, _ in cells}, key=lambda c: (len(c), c))
                width = sum((c - 64) * 26**i for i, c in enumerate(reversed(column)))
                if width * int(cells[-1][1]) > MAX_SHEET_CELLS:
                    corner = (column + cells[-1][1]).decode()
                    raise FileProblem(
                        f"{name}: a sheet reaches to {corner}. Clear the far-off cells."
                    )


def _workbook_rows(name: str, data: bytes) -> list[Row]:
    """The rows of the visible sheet that has most."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def cell(value: object) -> Cell:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return float(value)
        return str(value).strip()

    try:
        _check_workbook(name, data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                values = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                rows = ((number, list(map(cell, row))) for number, row in enumerate(values, 1))
                sheets.append(_filled(name, rows))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise FileProblem(
            f"{name}: it is damaged, locked with a password, or no workbook."
        ) from None
    return max(sheets, key=len, default=[])
