"""From a file's bytes to named columns."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nnsim.files.disk import read_bytes
from nnsim.files.problems import FileProblem
from nnsim.files.tables.asides import without_asides
from nnsim.files.tables.cells import (
    CELLS,
    LARGEST,
    ROWS,
    Row,
    cell_text,
)
from nnsim.files.tables.columns import SAMPLE, Column
from nnsim.files.tables.delimited import read_delimited
from nnsim.files.tables.headers import Body, column_of, find_header
from nnsim.files.tables.numbers import marks_used, read_number
from nnsim.files.tables.workbooks import Sheets, is_workbook, read_workbook
from nnsim.files.text import COMMON, WINDOWS, decode, guess_encoding
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.messages import NO_TEXT, Text, _, joined, plural

MOST_NAMED = 8  # left-out rows in a note


@dataclass(frozen=True)
class Layout:
    """Where the table is in its file. What is left empty is guessed."""

    sheet: str = ""
    header_row: int | None = None  # 0 if there is no header
    encoding: str = ""


@dataclass(frozen=True)
class Table:
    file: str
    name: str  # of the file and the sheet, for messages
    columns: list[Column]
    row_numbers: list[int]
    layout: Layout
    overfull: dict[int, int]  # the number of cells in each row that has too many, by its index
    notes: list[Text]  # what the user should know of how it was read
    separator: str = ""

    @cached_property
    def decimal_marks(self) -> set[str]:
        numeric = (column for column in self.columns if column.is_numbers)
        return marks_used(read_number(cell) for each in numeric for cell in each.cells[:SAMPLE])


class TableFile:
    """Reading the file is the slow part, so its rows are kept while layouts are tried."""

    def __init__(self, name: str, data: bytes, encodings: Collection[str] = COMMON) -> None:
        self.name, self._data, self._encodings = name, data, encodings
        self.is_text = not is_workbook(data)
        self._encoding = self._separator = ""

    @cached_property
    def _sheets(self) -> Sheets:
        return {} if self.is_text else read_workbook(self.name, self._data)

    @classmethod
    def read(cls, path: Path) -> "TableFile":
        return cls(str(path), read_bytes(path, LARGEST))

    def unread(self) -> "TableFile":
        """The same file, with none of its rows in memory until they are asked for."""
        return TableFile(self.name, self._data, self._encodings)

    @cached_property
    def guessed_encoding(self) -> str:
        return guess_encoding(self.name, self._data, self._encodings) if self.is_text else ""

    @property
    def can_be_read_otherwise(self) -> bool:
        """Whether another sheet or encoding might hold a table where the guessed one does not."""
        return len(self.sheet_names) > 1 or self._encoding in WINDOWS

    @cached_property
    def sheet_names(self) -> list[str]:
        return [] if self.is_text else [name for name, rows in self._sheets.items() if rows]

    @cached_property
    def table_sheets(self) -> list[str]:
        """Those that hold a table, the longest first."""
        bodies = {name: Body(self._sheets[name]) for name in self.sheet_names}
        names = [name for name, body in bodies.items() if len(body.numeric) >= 2] or [
            name for name, body in bodies.items() if len(body.numeric) + len(body.worded) >= 2
        ]
        return sorted(names, key=lambda name: -len(self._sheets[name]))

    def rows(self, layout: Layout) -> list[Row]:
        if not self.is_text:
            return self._sheets.get(self._sheet(layout), [])
        if layout.sheet:
            raise FileProblem(
                _("{name}: this is a text file, so it has no sheets.", name=self.name)
            )
        if (encoding := layout.encoding or self.guessed_encoding) != self._encoding:
            self._sheets, self._encoding = {}, ""
            text = decode(self.name, self._data, encoding)
            self._sheets[""], self._separator = read_delimited(self.name, text)
            self._encoding = encoding
        return self._sheets[""]

    def table(self, layout: Layout | None = None, is_lenient: bool = False) -> Table:
        """If it `is_lenient`, it need not hold enough to learn from."""
        layout = layout or Layout()
        rows, sheet = self.rows(layout), self._sheet(layout)
        name = f"{self.name} [{sheet}]" if len(self.sheet_names) > 1 else self.name
        if not rows:
            raise FileProblem(_("{name}: it is empty.", name=name))
        body = Body(rows)
        if not is_lenient:
            _check_has_numbers(name, rows, body, self._notes(layout))
        header = find_header(name, rows, body, layout.header_row)
        above = [row for row in rows[: header.start] if row[0] < header.row]
        rows, left_out = without_asides(rows, header, body)
        if not rows:
            raise FileProblem(
                _(
                    "{name}: there is no data under the header in row {row}.",
                    name=name,
                    row=header.row,
                )
            )
        width = max(body.width, len(header.titles))
        ROWS.check(name, len(rows))
        CELLS.check(name, len(rows) * width)

        notes = self._notes(layout)
        is_numbered = any(map(read_number, header.titles))
        if layout.header_row is None and (is_numbered or any(body.count(c)[0] for _, c in above)):
            notes.append(_("Row {row} is taken as the header.", row=header.row))
        if header.has_row_names:
            notes.append(
                _("The header is one cell short, so the first column is taken as row names.")
            )
        if left_out:
            notes.append(_("Left out {rows}.", rows=joined(left_out[:MOST_NAMED], ", ")))
        if (more := len(left_out) - MOST_NAMED) > 0:
            notes.append(
                plural("Left out {count:,} more row.", "Left out {count:,} more rows.", more)
            )
        overfull = {
            index: len(cells)
            for index, (_, cells) in enumerate(rows)
            if len(cells) > width and any(cell != "" for cell in cells[width:])
        }
        for index in overfull:  # there is no telling which cell belongs to which column
            rows[index] = (rows[index][0], [])
        if not (columns := _columns(rows, header.titles, width)):
            raise FileProblem(
                _(
                    "{name}: there is no data under the header in row {row}.",
                    name=name,
                    row=header.row,
                )
            )
        return Table(
            self.name,
            name,
            columns,
            [number for number, _ in rows],
            Layout(sheet, header.row, self._encoding),
            overfull,
            notes,
            self._separator,
        )

    def _sheet(self, layout: Layout) -> str:
        if not layout.sheet:
            return next(iter(self.table_sheets + self.sheet_names), "")
        with suppress(StopIteration):
            wanted = layout.sheet.strip().casefold()
            return next(name for name in self._sheets if name.strip().casefold() == wanted)
        advice = did_you_mean(layout.sheet, self.sheet_names[:40])
        raise FileProblem(
            _(
                "{name}: it has no sheet {value}. {advice}",
                name=self.name,
                value=quoted(layout.sheet),
                advice=advice,
            )
        )

    def _notes(self, layout: Layout) -> list[Text]:
        if len(self.sheet_names) > 1 and not layout.sheet:
            others = ", ".join(map(quoted, self.table_sheets[1:MOST_NAMED]))
            notes = [_("Read from the sheet {sheet}.", sheet=quoted(self._sheet(layout)))]
            return notes + [_("There is a table in {sheets} too.", sheets=others)] * bool(others)
        if self._encoding in WINDOWS and not layout.encoding:
            return [
                _(
                    "Read as {script} text ({encoding}).",
                    script=WINDOWS[self._encoding],
                    encoding=self._encoding,
                )
            ]
        return []


def _check_has_numbers(name: str, rows: list[Row], body: Body, notes: list[Text]) -> None:
    """Columns whose words repeat will do as well."""
    if len(body.numeric) + len(body.worded) < 2:
        number, cells = rows[len(rows) // 2]
        others = [cell for i, cell in enumerate(cells) if i not in body.numeric and cell != ""]
        words = ", ".join(quoted(cell_text(cell)) for cell in others[:6])
        lack = _(
            "{name}: it needs two columns of numbers, or of words that repeat, but has {count}.",
            name=name,
            count=len(body.numeric) + len(body.worded),
        )
        example = _("In row {row}, these are not numbers: {words}.", row=number, words=words)
        raise FileProblem(joined([lack, example if words else NO_TEXT, *notes]))


def _columns(rows: list[Row], titles: list[str], width: int) -> list[Column]:
    columns: list[Column] = []
    seen: Counter[str] = Counter()
    for index in range(width):
        title = titles[index] if index < len(titles) else ""
        column = Column(title or f"column {index + 1}", column_of(rows, index))
        while seen[column.name.casefold()]:
            column.name += f" ({index + 1})"
        seen[column.name.casefold()] += 1
        # A numbering with no heading, as pandas and R add, is not data.
        is_index = index == 0 and bool(titles) and not title and column.is_row_count()
        if not is_index and column.cells.count("") < len(rows):
            columns.append(column)
    return columns
