"""Makes data of a table's chosen columns and classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import PurePath

import numpy as np

from nnsim.core.heads import MAX_CLASSES, MAX_INPUTS
from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import cell_text
from nnsim.files.tables.choice import MOST_CLASSES, REST, Choice, find_column
from nnsim.files.tables.columns import Column, class_key
from nnsim.files.tables.fitting import MOST_WORDS, can_be_input, width_of
from nnsim.files.tables.numbers import is_error
from nnsim.files.tables.table import Table
from nnsim.files.tables.values import OddCell, Oddity, Values
from nnsim.game.data import Data, Extent, Tally, count_classes
from nnsim.game.inputs import Fit, Given
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.messages import Text, _, joined, verbatim

MISSING_WORD, OTHER_WORD, ODD_WORD = -1, -2, -3
MOST_NAMED = 8  # left-out columns in a note

# What someone has said of odd cells, by their place: a value, or None to skip the row.
Answers = Mapping[tuple[int, str], float | None]


@dataclass
class Words:
    """A column's cells as indices into `names`, or as the reason why they have none."""

    column: Column
    names: tuple[str, ...]
    indices: list[int]

    @classmethod
    def read(cls, table: Table, column: Column, wanted: tuple[str, ...] = ()) -> "Words":
        keys = _class_keys(table, column, wanted) if wanted else list(column.classes)
        is_lone = len(wanted) > 0 and len(keys) == 1
        numbers = dict.fromkeys(column.classes, 1 if is_lone else OTHER_WORD)
        numbers |= {key: index for index, key in enumerate(keys)}
        by_cell = {
            cell: ODD_WORD if is_error(cell) else numbers.get(class_key(cell), MISSING_WORD)
            for cell in set(column.cells)
        }
        names = (*(column.spellings[key] for key in keys), *[REST] * is_lone)
        return cls(column, names, [by_cell[cell] for cell in column.cells])

    def odd(self, table: Table) -> list[OddCell]:
        rows = (row for row, index in enumerate(self.indices) if index == ODD_WORD)
        texts = ((table.row_numbers[row], cell_text(self.column.cells[row])) for row in rows)
        cause = _("{cell} is a spreadsheet's error.")
        return [
            OddCell(row, self.column.name, text, Oddity.ERROR, cause.of(cell=quoted(text)))
            for row, text in texts
        ]


@dataclass
class Selection:
    """The rows that a settled choice picks, with their odd cells."""

    table: Table
    choice: Choice
    odd: list[OddCell] = field(default_factory=list)

    def __post_init__(self) -> None:
        table, choice = self.table, self.choice
        self._inputs = [find_column(table, name) for name in choice.inputs]
        self._answer = find_column(table, choice.answer)
        self._check_columns()
        self.words = {c: Words.read(table, c) for c in self._inputs if not c.is_numbers}
        if choice.label:
            self.words[self._answer] = Words.read(table, self._answer, choice.classes)
        numbers = [c for c in (*self._inputs, self._answer) if c not in self.words]
        self.number_names = {column.name for column in numbers}
        is_whole = np.ones(len(table.row_numbers), bool)
        for words in self.words.values():
            is_whole &= np.array(words.indices) >= 0
        for column in numbers:
            is_whole &= column.is_filled
        self._rows: list[int] = np.flatnonzero(is_whole).tolist()
        self._values = {column: Values.read(table, column, self._rows) for column in numbers}
        self.odd += overfull_rows(table)
        self.odd += [cell for words in self.words.values() for cell in words.odd(table)]
        self.odd += [cell for values in self._values.values() for cell in values.odd.values()]
        self.odd.sort(key=lambda cell: cell.row)

    def _check_columns(self) -> None:
        name, inputs = self.table.name, self._inputs
        if not inputs:
            text = _("{name}: no column is an input yet.", name=name)
            raise FileProblem(joined([text, *self._left_out()]))
        for column in inputs:
            if column is self._answer or inputs.count(column) > 1:
                text = _("{name}: column {column} is chosen twice.")
                raise FileProblem(text.of(name=name, column=column.name))
            if not can_be_input(column):
                text = _(
                    "{name}: column {column} cannot be an input. It needs numbers, or from 2 to "
                    "{most} words that repeat."
                )
                raise FileProblem(text.of(name=name, column=column.name, most=MOST_WORDS))
        if (count := sum(map(width_of, inputs))) > MAX_INPUTS:
            text = _("{name}: these columns make {count} inputs, and the limit is {most}.")
            raise FileProblem(text.of(name=name, count=count, most=MAX_INPUTS))
        if self.choice.target and not self._answer.is_numbers:
            text = _("{name}: column {column} holds words, so it can be a class but not a number.")
            raise FileProblem(text.of(name=name, column=self._answer.name))

    @property
    def _other_rows(self) -> int:
        return self.words[self._answer].indices.count(OTHER_WORD) if self.choice.label else 0

    @property
    def notes(self) -> list[Text]:
        converted = _("Cells converted to {unit}: {conversions:,}.")
        notes = [
            converted.of(unit=each.unit, conversions=each.conversions)
            for each in self._values.values()
            if each.conversions and each.unit
        ]
        if others := self._other_rows:
            notes.append(_("Rows of other classes, left out: {others:,}.", others=others))
        return self.table.notes + self._left_out() + self._gaps + notes

    @cached_property
    def _gaps(self) -> list[Text]:
        """Names the first rows that lack a value, so that they can be found in the sheet."""
        table, columns = self.table, [*self._inputs, self._answer]
        lacking = (column.is_filled for column in columns if not all(column.is_filled))
        rows = (row for row, filled in enumerate(zip(*lacking, strict=True)) if not all(filled))
        numbers = [str(table.row_numbers[row]) for row in islice(rows, MOST_NAMED + 1)]
        numbers[MOST_NAMED:] = ["…"] * (len(numbers) > MOST_NAMED)
        return [_("Rows that lack a value: {rows}.", rows=", ".join(numbers))] * bool(numbers)

    def _left_out(self) -> list[Text]:
        named = [
            joined([verbatim(name[:40]), verbatim(" ("), why, verbatim(")")], "")
            for name, why in self.choice.left_out[:MOST_NAMED]
        ]
        more = [verbatim("…")] * (len(self.choice.left_out) > MOST_NAMED)
        return [_("Columns left out: {columns}.", columns=joined(named + more, ", "))] * bool(named)

    def unanswered(self, answers: Answers) -> list[OddCell]:
        """The odd cells that stand in the way. Skipping a row answers all of its cells."""
        skipped = {row for (row, _), value in answers.items() if value is None}
        return [
            cell
            for cell in self.odd
            if cell.oddity is not Oddity.FAR_OUT
            and cell.place not in answers
            and cell.row not in skipped
        ]

    def data(self, seed: int, answers: Answers | None = None, fit_all: Fit | None = None) -> Data:
        """Rows with a cell that is still unanswered are skipped."""
        numbers = {c: answered(values, answers or {}) for c, values in self._values.items()}
        rows = sorted(set(self._rows).intersection(*numbers.values()))

        def given(column: Column) -> Given:
            if words := self.words.get(column):
                return Given(column.name, np.array(words.indices)[rows], words.names)
            values, own = self._values[column], np.array([numbers[column][row] for row in rows])
            heading = column.name if values.label != column.name else ""
            return Given(values.label, own, (), heading, values.unit)

        inputs, answer = list(map(given, self._inputs)), given(self._answer)
        counts = (
            count_classes(answer.values.astype(int), len(answer.words))
            if answer.words
            else (len(rows),)
        )
        if not all(counts):
            text = _("{name}: no row has a value in every chosen column.")
            if answer.words:
                text = _("{name}: no row of class {label} has a value in every chosen column.")
                text = text.of(label=answer.words[counts.index(0)])
            raise FileProblem(text.of(name=self.table.name))
        extents = tuple(
            Extent(column.name, None, None)
            if each.words
            else Extent(column.name, float(each.values.min()), float(each.values.max()))
            for column, each in zip(self._inputs, inputs, strict=True)
        )
        tally = Tally(counts, len(self.table.row_numbers) - self._other_rows - len(rows), extents)
        title = "".join(filter(str.isprintable, PurePath(self.table.file).stem))
        return replace(Data.from_table(title, inputs, answer, seed, fit_all), tally=tally)


def overfull_rows(table: Table) -> list[OddCell]:
    cause = _(
        "row {row} has {count} cells, more than the table has columns. "
        "Is there a stray separator, or a decimal comma without quotes?"
    )
    numbered = ((table.row_numbers[row], count) for row, count in table.overfull.items())
    return [
        OddCell(row, "", "", Oddity.OVERFULL, cause.of(row=row, count=n)) for row, n in numbered
    ]


def skipping(cells: list[OddCell]) -> Answers:
    return dict.fromkeys(cell.place for cell in cells)


def answered(values: Values, answers: Answers) -> dict[int, float]:
    numbers = dict(values.numbers) if values.odd else values.numbers
    for row, cell in values.odd.items():
        unasked = cell.plain if cell.oddity is Oddity.FAR_OUT else None
        if (value := answers.get(cell.place, unasked)) is not None:
            numbers[row] = value
    return numbers


def _class_keys(table: Table, label: Column, wanted: tuple[str, ...]) -> list[str]:
    keys = list(map(class_key, wanted))
    if keys[1:] == [REST] and REST not in label.classes:
        keys.pop()
    for key, name in zip(keys, wanted, strict=False):
        if key not in label.spellings:
            advice = did_you_mean(name, list(label.classes.values())[:MOST_CLASSES])
            text = _("{name}: {column} has no class {value}. {advice}")
            raise FileProblem(
                text.of(name=table.name, column=label.name, value=quoted(name), advice=advice)
            )
    if not len(set(keys)) == len(keys) <= MAX_CLASSES:
        text = _("{name}: choose up to {most} different classes, or one against the rest.")
        raise FileProblem(text.of(name=table.name, most=MAX_CLASSES))
    return keys
