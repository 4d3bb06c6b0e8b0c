"""Cells and rows as a file holds them, and the limits on how many there can be."""

from collections.abc import Iterable

from nnsim.files.problems import MEGABYTE, FileProblem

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


def check_limit(name: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise FileProblem(f"{name}: it has more than the limit of {limit:,} {things}.")


def filled_rows(name: str, rows: Iterable[Row]) -> list[Row]:
    """The rows that hold something. It stops at the first one that passes a limit."""
    kept, cell_count = [], 0
    for row in rows:
        cells = row[1]
        cell_count += len(cells)
        if cell_count > MAX_CELLS:
            check_limit(name, cell_count, MAX_CELLS, "cells")
        if cells.count("") < len(cells):
            if len(cells) > MAX_COLUMNS and any(cell != "" for cell in cells[MAX_COLUMNS:]):
                check_limit(name, len(cells), MAX_COLUMNS, "columns")
            del cells[MAX_COLUMNS:]
            kept.append(row)
            if len(kept) > MAX_ROWS + MAX_TITLE_ROWS:
                check_limit(name, len(kept), MAX_ROWS, "rows")
    return kept
