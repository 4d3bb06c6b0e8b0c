"""Gets the rows out of text with commas, semicolons, tabs, bars or spaces between its cells."""

import csv
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from nnsim.files.problems import MEGABYTE, FileProblem
from nnsim.files.tables.cells import LINES, MAX_COLUMNS, Row, filled_rows
from nnsim.files.tables.numbers import read_number
from nnsim.messages import _

SEPARATORS = ",;\t| "
LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
LONGEST_LINE = 1 * MEGABYTE
ARFF = re.compile(r"^@relation\s", re.IGNORECASE | re.MULTILINE)


def read_delimited(name: str, text: str) -> tuple[list[Row], str]:
    """The rows that hold something, and the separator."""
    LINES.check(name, max(map(text.count, "\r\n")))
    start = text[:200_000]
    if ARFF.search(start):
        raise FileProblem(
            _("{name}: this is Weka's ARFF format. In Weka, save it as CSV.", name=name)
        )
    # Judge the separator by the body of the table, past any title and short of any footnote.
    lines = [line.strip(" ")[:1000] for line in start.splitlines() if line.strip()][:60]
    sample = lines[len(lines) // 3 : -1] if len(lines) > 6 else lines
    separator = _separator(sample)
    if separator == "\t" and all(map(_has_spaced_numbers, sample)):
        text, separator = text.replace("\t", " "), " "
    rows = filled_rows(name, _rows(name, text, separator))
    return [row for row in rows if any(row[1])], separator


def _separator(sample: list[str]) -> str:
    from clevercsv import Sniffer

    dialect = Sniffer().sniff(re.sub("[ \0]+", " ", "\n".join(sample)), delimiters=list(SEPARATORS))
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","


def _has_spaced_numbers(line: str) -> bool:
    """Whether spaces part some of the line's numbers, though tabs part other cells."""
    return any(
        len(words := cell.split()) > 1 and all(map(read_number, words)) and not read_number(cell)
        for cell in line.split("\t")
    )


def _lines(name: str, text: str) -> Iterator[str]:
    for line in LINE.finditer(text):
        if line.end() - line.start() > LONGEST_LINE:
            raise FileProblem(
                _(
                    "{name}: a row is longer than the limit of {max_columns:,} columns or 1 MB.",
                    name=name,
                    max_columns=MAX_COLUMNS,
                )
            )
        yield line[0]


def _rows(name: str, text: str, separator: str) -> Iterator[tuple[int, list[Any]]]:
    reader = csv.reader(_lines(name, text), delimiter=separator, skipinitialspace=True)
    line, tidied = 0, lru_cache(maxsize=50_000)(str.strip)  # cells that are alike share memory
    try:
        for cells in reader:
            if reader.line_num > line + 1 and any(_holds_rows(cell, separator) for cell in cells):
                raise FileProblem(
                    _(
                        "{name}: row {line} has a quotation mark that is never closed.",
                        name=name,
                        line=line + 1,
                    )
                )
            yield line + 1, list(map(tidied, cells))
            line = reader.line_num
    except csv.Error as error:
        raise FileProblem(
            _("{name}: row {line} cannot be read: {error}.", name=name, line=line + 1, error=error)
        ) from None


def _holds_rows(cell: str, separator: str) -> bool:
    """Whether a cell of several lines has swallowed rows of the table, as a note would not."""
    lines = cell.splitlines()[1:]
    return any(line.count(separator) >= 2 and len(re.findall(r"\d+", line)) >= 2 for line in lines)
