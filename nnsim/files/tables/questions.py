"""Reads a table of examples to ask a network about. Its columns are matched by name."""

from dataclasses import dataclass

from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import MAX_TITLE_ROWS, cell_text
from nnsim.files.tables.columns import Column, class_key
from nnsim.files.tables.loading import answered, overfull_rows
from nnsim.files.tables.table import Layout, Table, TableFile
from nnsim.files.tables.values import OddCell, Oddity, Values
from nnsim.game.asking import Example
from nnsim.game.data import Data
from nnsim.game.inputs import Input
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.messages import Text, _


@dataclass(frozen=True)
class Questions:
    table: Table
    examples: list[Example | None]  # one for each row; None where it has an odd cell
    odd: list[OddCell]


def read_questions(file: TableFile, layout: Layout, data: Data) -> Questions:
    table = file.table(_with_header(file, layout, data), is_lenient=True)
    odd, columns = overfull_rows(table), []
    overfull = {cell.row for cell in odd}
    for input in data.inputs:
        read = _words if input.words else _numbers
        values, flawed = read(table, _column_for(table, input), input)
        columns.append(values)
        odd += [cell for cell in flawed if cell.row not in overfull]
    rows = range(len(table.row_numbers))
    examples: list[Example | None] = [
        [each[row] for each in columns] if all(row in each for each in columns) else None
        for row in rows
    ]
    return Questions(table, examples, sorted(odd, key=lambda cell: cell.row))


def _keys(input: Input) -> set[str]:
    return {class_key(input.heading), class_key(input.name)}


def _with_header(file: TableFile, layout: Layout, data: Data) -> Layout:
    """A row or two give a guess little to go on, but the names that are wanted are known."""
    if layout.header_row is None:
        for number, cells in file.rows(layout)[:MAX_TITLE_ROWS]:
            if all(_keys(input) & set(map(class_key, cells)) for input in data.inputs):
                return Layout(layout.sheet, number, layout.encoding)
    return layout


def _column_for(table: Table, input: Input) -> Column:
    if found := [column for column in table.columns if class_key(column.name) in _keys(input)]:
        return found[0]
    advice = did_you_mean(input.heading, [column.name for column in table.columns[:40]])
    text = _(
        "{name}: row {row} has no column {value} with values, and the network needs it. {advice}"
    )
    row, value = table.layout.header_row or 1, quoted(input.heading)
    raise FileProblem(text.of(name=table.name, row=row, value=value, advice=advice))


def _flaw(table: Table, column: Column, row: int, cause: Text) -> OddCell:
    text = cell_text(column.cells[row])
    return OddCell(table.row_numbers[row], column.name, text, Oddity.UNREADABLE, cause)


Read = tuple[dict[int, float] | dict[int, str], list[OddCell]]  # by the row's index


def _numbers(table: Table, column: Column, input: Input) -> Read:
    filled = [row for row, is_filled in enumerate(column.is_filled) if is_filled]
    values = Values.read(table, column, filled, input.axes[0].measure)
    odd = [cell for cell in values.odd.values() if cell.oddity is not Oddity.FAR_OUT]
    gaps = (row for row, is_filled in enumerate(column.is_filled) if not is_filled)
    return answered(values, {}), odd + [
        _flaw(table, column, row, _("It has no value.")) for row in gaps
    ]


def _words(table: Table, column: Column, input: Input) -> Read:
    known = {class_key(word): word for word in input.words}
    by_cell = {cell: known.get(class_key(cell)) for cell in set(column.cells)}
    words = {row: word for row, cell in enumerate(column.cells) if (word := by_cell[cell])}
    causes = {
        cell: _(
            "Training never saw {value}. {advice}",
            value=quoted(cell_text(cell)),
            advice=did_you_mean(cell, input.words),
        )
        if cell != ""
        else _("It has no value.")
        for cell, word in by_cell.items()
        if word is None
    }
    rows = (row for row in range(len(column.cells)) if row not in words)
    return words, [_flaw(table, column, row, causes[column.cells[row]]) for row in rows]
