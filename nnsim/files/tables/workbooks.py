"""Gets the rows out of a workbook's visible sheets."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from nnsim.files.archives import open_zip, unpack
from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import CELLS, LARGEST, Cell, Row, filled_rows
from nnsim.files.tables.extents import check_extents
from nnsim.messages import _

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

Sheets = dict[str, list[Row]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def read_workbook(name: str, data: bytes) -> Sheets:
    """Error values, such as #DIV/0!, come out as their text."""
    try:
        sheets = _zipped_sheets(name, data) if data.startswith(ZIP) else _old_sheets(name, data)
        return {title: filled_rows(name, enumerate(rows, 1)) for title, rows in sheets}
    except (FileProblem, KeyboardInterrupt):
        raise
    except BaseException:  # what damage makes these readers raise has no narrower base
        raise FileProblem(
            _("{name}: it is damaged, locked with a password, or no workbook.", name=name)
        ) from None


def _zipped_sheets(name: str, data: bytes) -> Iterator[tuple[str, Iterator[list[Cell]]]]:
    from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

    def cell(value: object) -> Cell:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return float(value)
        return value.value if isinstance(value, CellError) else str(value).strip()

    archive = open_zip(name, data, LARGEST)
    parts = {part.filename: unpack(name, archive, part) for part in archive.infolist()}
    check_extents(name, parts)
    # Zipped afresh, so that the reader meets exactly what was checked.
    with zipfile.ZipFile(checked := io.BytesIO(), "w") as fresh:
        for part, content in parts.items():
            fresh.writestr(part, content)
    checked.seek(0)
    workbook = CalamineWorkbook.from_filelike(checked)
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            cells = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False, preserve_errors=True)
            yield sheet.name, (list(map(cell, row)) for row in rows)


def _old_sheets(name: str, data: bytes) -> Iterator[tuple[str, Iterator[list[Cell]]]]:
    """Calamine reads these too, but one far-off cell makes it end the whole program."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, logfile=io.StringIO(), ragged_rows=True, on_demand=True
    )

    def cell(entry: Any) -> Cell:
        match entry.ctype:
            case xlrd.XL_CELL_NUMBER:
                return float(entry.value)
            case xlrd.XL_CELL_ERROR:
                return str(xlrd.error_text_from_code.get(entry.value, "#VALUE!"))
            case xlrd.XL_CELL_BOOLEAN:
                return str(bool(entry.value))
            case xlrd.XL_CELL_DATE if 0 <= entry.value < 2_900_000:  # up to the year 9839
                return str(xlrd.xldate_as_datetime(entry.value, book.datemode))
        return str(entry.value).strip()

    cell_count = 0
    for sheet in book:
        cell_count += sheet.nrows * sheet.ncols
        CELLS.check(name, cell_count)
        if sheet.visibility == 0:
            blanks = [""] * sheet.ncols
            yield sheet.name, ([*map(cell, row), *blanks[len(row) :]] for row in sheet.get_rows())
