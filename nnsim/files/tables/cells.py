"""Cells and rows as a file holds them, and the limits on how many there can be."""

from collections.abc import Iterable
from typing import NamedTuple

from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.messages import Text, _

SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".data", ".dat", ".xlsx", ".xlsm", ".xls", ".ods")
LARGEST = 50 * MEGABYTE
MAX_ROWS = 200_000
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000  # empty ones included
MAX_LINES = 1_048_576  # likewise; it is as many as a spreadsheet has
MAX_TITLE_ROWS = 50

Cell = str | float
Row = tuple[int, list[Cell]]  # its number as an editor shows it, and its cells


def cell_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


class Limit(NamedTuple):
    most: int
    text: Text

    def check(self, name: object, count: int) -> None:
        if count > self.most:
            raise FileProblem(self.text.of(name=name, most=self.most))


ROWS = Limit(MAX_ROWS, _("{name}: it has more than the limit of {most:,} rows."))
COLUMNS = Limit(MAX_COLUMNS, _("{name}: it has more than the limit of {most:,} columns."))
CELLS = Limit(
    MAX_CELLS, _("{name}: it has more than the limit of {most:,} cells, counting empty ones.")
)
LINES = Limit(
    MAX_LINES, _("{name}: it has more than the limit of {most:,} rows, counting empty ones.")
)


def filled_rows(name: str, rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something. It stops at the first one that passes a limit."""
    kept, cell_count = [], 0
    for row in rows:
        cells = row[1]
        cell_count += len(cells)
        CELLS.check(name, cell_count)
        if cells.count("") < len(cells):
            if len(cells) > MAX_COLUMNS and any(cell != "" for cell in cells[MAX_COLUMNS:]):
                COLUMNS.check(name, len(cells))
            del cells[MAX_COLUMNS:]
            kept.append(row)
            ROWS.check(name, len(kept) - MAX_TITLE_ROWS)
    return kept
