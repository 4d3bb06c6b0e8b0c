"""The marks as an Excel workbook. Pupils' words are only ever written as text."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nnsim.files.disk import read_bytes
from nnsim.files.exports import LARGEST
from nnsim.files.marking.markbook import Heading, Markbook, mean_stars, total
from nnsim.files.marking.pupils import Pupil
from nnsim.files.marking.rows import HEADINGS, VERDICTS, Grade, grades, lesson_mark
from nnsim.files.problems import FileProblem
from nnsim.messages import Text, _, plural

SIGNATURE = b"NNSim"  # the zip's comment, which no spreadsheet program keeps when it saves
WIDTHS = (22, 26, 7, 10, 8, 10, 40, 13, 9, 44, 44, 44)  # of the details' columns


def check_own_workbook(path: Path) -> None:
    if (data := read_bytes(path, LARGEST)) and not data.endswith(SIGNATURE):
        text = _("{path}: NNSim did not write this table, or it has been changed.")
        raise FileProblem(text.of(path=path))


def workbook(book: Markbook, headings: Sequence[Heading]) -> bytes:
    from xlsxwriter import Workbook

    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as file:
        _grid(file, book, headings)
        _details(file, grades(book, {each.key for each in headings}))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.comment = SIGNATURE
    return buffer.getvalue()


def _write(
    sheet: Any, row: int, cells: Sequence[object], style: Any = None, first: int = 0
) -> None:
    for column, cell in enumerate(cells, first):
        if isinstance(cell, int | float):
            sheet.write_number(row, column, cell, style)
        elif cell:
            sheet.write_string(row, column, str(cell).encode(errors="replace").decode(), style)


def _mark(pupil: Pupil, heading: Heading) -> int | Text | None:
    if heading.lesson:
        return lesson_mark(pupil.player, heading.lesson)
    return pupil.cells[heading.key].work.stars if heading.key in pupil.cells else None


def _grid(file: Any, book: Markbook, headings: Sequence[Heading]) -> None:
    pupils = book.pupils
    sheet, centred = file.add_worksheet(str(_("Marks"))), {"align": "center"}
    top = file.add_format(
        centred | {"bold": True, "text_wrap": True, "valign": "bottom", "bottom": 1}
    )
    plain, flagged = file.add_format(centred), file.add_format(centred | {"bg_color": "#FFC7CE"})
    mean = file.add_format(centred | {"num_format": "0.0", "italic": True, "top": 1})
    stars = _("Stars, of {count}", count=sum(each.possible for each in headings))
    _write(sheet, 0, [_("Pupil"), stars, *(each.title for each in headings)], top)
    for row, pupil in enumerate(pupils, 1):
        _write(sheet, row, [pupil.name])
        _write(sheet, row, [total(pupil, headings)], plain, 1)
        for column, heading in enumerate(headings, 2):
            is_flagged = heading.key in pupil.cells and pupil.cells[heading.key].work.is_flagged
            _write(sheet, row, [_mark(pupil, heading)], flagged if is_flagged else plain, column)
    overall = sum(total(pupil, headings) for pupil in pupils) / max(len(pupils), 1)
    means = (mean_stars(pupils, each) for each in headings)
    _write(sheet, len(pupils) + 1, [_("Mean of those who tried"), overall, *means], mean)
    _write(sheet, len(pupils) + 3, [_("A red cell has a note on the other sheet.")])
    if count := len(book.problems):
        unread = plural("{count} file not read", "{count} files not read", count)
        _write(sheet, len(pupils) + 4, [unread], flagged)
    sheet.repeat_columns(0)
    sheet.repeat_rows(0)
    sheet.set_column(0, 0, 26)
    sheet.set_column(1, len(headings) + 1, 14)
    sheet.set_row(0, 48)
    sheet.freeze_panes(1, 2)
    sheet.set_landscape()


def _details(file: Any, rows: Sequence[Grade]) -> None:
    sheet, wrapped = file.add_worksheet(str(_("Details"))), {"text_wrap": True, "valign": "top"}
    text, share = file.add_format(wrapped), file.add_format(wrapped | {"num_format": "0.0%"})
    _write(sheet, 0, HEADINGS, file.add_format({"bold": True, "bottom": 1}))
    for number, row in enumerate(rows, 1):
        _write(sheet, number, row._replace(replay=str(VERDICTS.get(row.replay, ""))), text)
        lines = max(
            len(str(cell or "")) // (width - 2) + 1 for cell, width in zip(row, WIDTHS, strict=True)
        )
        sheet.set_row(number, 15 * min(lines + (lines > 2), 26))
        _write(sheet, number, [row.accuracy], share, Grade._fields.index("accuracy"))
    for column, width in enumerate(WIDTHS):
        sheet.set_column(column, column, width)
    sheet.autofilter(0, 0, len(rows), len(WIDTHS) - 1)
    sheet.freeze_panes(1, 2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
