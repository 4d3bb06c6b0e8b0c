"""Tells the rows of data from what else stands among them: titles, notes and totals."""

import re
from math import isclose

from nnsim.files.tables.cells import Cell, Row, cell_text
from nnsim.files.tables.headers import Body, Header, column_of
from nnsim.files.tables.numbers import read_number
from nnsim.game.kinds import quoted
from nnsim.messages import Text, _

SUMMARY = re.compile(
    r"(grand |sub-?)?totale?s?|sum(me|a|ma)?|somme|gesamt|totaal|razem|всього|разом|итого|合计|合計"
    r"|average|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio|середнє"
)
MOST_TOTALS = 20
SUMMARY_ROWS = 5  # at the foot of a table


def without_asides(rows: list[Row], header: Header, body: Body) -> tuple[list[Row], list[Text]]:
    """The rows of data, and a few words on each row that is left out."""
    repeated = [cells for number, cells in rows[: header.start] if number >= header.row]
    rows = [row for row in rows[header.start :] if row[1] not in repeated]
    filled = [i for i, (_, cells) in enumerate(rows) if _holds_numbers(cells, body)]
    first, last = (filled[0], filled[-1]) if filled else (0, len(rows))
    reasons = dict.fromkeys(_totals(rows, body, last), _("row {row} (a total: {words})"))
    for index in set(range(len(rows))) - set(filled):
        is_outside = index > last or (index < first and not header.row)
        if _is_note(rows[index], body, is_outside):
            reasons[index] = _("row {row} (a title or note: {words})")
    left_out = [reasons[i].of(row=rows[i][0], words=_words(rows[i])) for i in sorted(reasons)]
    return [row for index, row in enumerate(rows) if index not in reasons], left_out


def _holds_numbers(cells: list[Cell], body: Body) -> bool:
    return any(i < len(cells) and read_number(cells[i]) for i in body.numeric)


def _words(row: Row) -> str:
    cells = [cell for cell in row[1] if cell != ""]
    return quoted(cell_text(next((cell for cell in cells if not read_number(cell)), cells[0])))


def _is_note(row: Row, body: Body, is_outside: bool) -> bool:
    """For a row with no number. One that has a class is data, however flawed."""
    cells = row[1]
    if body.has_class(cells):
        return False
    filled = [index for index, cell in enumerate(cells) if cell != ""]
    is_lone = len(filled) == 1 and (is_outside or not body.holds_names(filled[0]))
    is_prose = " " in str(cells[0]) and len(cells) != body.width
    return is_lone or str(cells[0]).startswith("#") or (is_outside and is_prose)


def _totals(rows: list[Row], body: Body, last: int) -> list[int]:
    """Rows that sum up the others: by their arithmetic, or by a word at the table's foot."""
    worded: dict[int, list[Cell]] = {}  # each such row's cells, without the word
    for column in [i for i in range(body.width) if i not in body.numeric or i == 0][:20]:
        cells = column_of(rows, column)
        for word in {cell for cell in cells if isinstance(cell, str) and len(cell) < 16}:
            if SUMMARY.fullmatch(word.casefold().rstrip(":. ")):
                for index in (index for index, cell in enumerate(cells) if cell == word):
                    worded[index] = ["" if cell == word else cell for cell in rows[index][1]]
    found: list[int] = []
    start = 0
    for index in sorted(worded)[:MOST_TOTALS]:
        # A word that rows above have too is a class, such as an eclipse that is total.
        is_foot = index > last - SUMMARY_ROWS and not body.has_class(rows[index][1])
        if not body.has_class(worded[index]) and (
            is_foot or _adds_up(rows[start : index + 1], body)
        ):
            found.append(index)
            start = index + 1
    if last < len(rows) and not body.has_class(rows[last][1]) and _adds_up(rows[: last + 1], body):
        found.append(last)
    return found


def _adds_up(rows: list[Row], body: Body) -> bool:
    """Whether the last row holds the sums of those above it."""
    sums = 0
    for index in body.numeric[:6] if len(rows) > 2 else []:
        *above, foot = map(read_number, column_of(rows, index))
        total = sum(reading.value for reading in above if reading)
        sums += bool(foot and total and isclose(foot.value, total, rel_tol=0.005))
    return sums >= 2
