"""Makes data of a table's chosen columns and classes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

import numpy as np

from nnsim.core.arrays import Array
from nnsim.core.points import Points
from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import cell_text
from nnsim.files.tables.choice import MOST_CLASSES, REST, Choice, find_column
from nnsim.files.tables.columns import Column, class_key
from nnsim.files.tables.numbers import is_error, is_missing
from nnsim.files.tables.table import Table
from nnsim.files.tables.values import OddCell, Oddity, Values
from nnsim.game.axes import Axis
from nnsim.game.data import Data, Input, Tally, count_classes
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.messages import Text, _

MISSING_CLASS, OTHER_CLASS, ODD_CLASS = -1, 2, 3

# What someone has said of odd cells, by their place: a value, or None to skip the row.
Answers = Mapping[tuple[int, str], float | None]


@dataclass
class Selection:
    """The rows that a settled choice picks, with their odd cells."""

    table: Table
    choice: Choice
    odd: list[OddCell] = field(default_factory=list)

    def __post_init__(self) -> None:
        table, choice = self.table, self.choice
        x, y, label = (find_column(table, name) for name in (choice.x, choice.y, choice.label))
        if len({x, y, label}) < 3:
            raise FileProblem(_("{name}: choose three different columns.", name=table.name))
        self._classes, self.class_names = _class_of_cells(table, label, choice.classes)
        for row, count in table.overfull.items():
            cause = _(
                "row {row} has {count} cells, more than the table has columns. "
                "Is there a stray separator, or a decimal comma without quotes?",
                row=table.row_numbers[row],
                count=count,
            )
            self.odd.append(OddCell(table.row_numbers[row], "", "", Oddity.OVERFULL, cause))
        self._rows = []
        for row, number in enumerate(self._classes):
            if number == ODD_CLASS:
                place, text = (table.row_numbers[row], label.name), cell_text(label.cells[row])
                cause = _("{cell} is a spreadsheet's error.", cell=quoted(text))
                self.odd.append(OddCell(*place, text, Oddity.ERROR, cause))
            elif number in (0, 1) and not (is_missing(x.cells[row]) or is_missing(y.cells[row])):
                self._rows.append(row)
        self.values = [Values.read(table, column, self._rows) for column in (x, y)]
        self.odd += [cell for values in self.values for cell in values.odd.values()]
        self.odd.sort(key=lambda cell: cell.row)

    @property
    def notes(self) -> list[Text]:
        notes = [
            _(
                "Cells converted to {unit}: {conversions:,}.",
                unit=each.unit,
                conversions=each.conversions,
            )
            for each in self.values
            if each.conversions and each.unit
        ]
        if others := self._classes.count(OTHER_CLASS):
            notes.append(_("Rows of other classes, left out: {others:,}.", others=others))
        return self.table.notes + notes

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

    def data(
        self,
        seed: int,
        answers: Answers | None = None,
        fit: Callable[[str, Array], Axis] = Axis.fitted,
    ) -> Data:
        """Rows with a cell that is still unanswered are skipped."""
        table, (x, y) = self.table, self.values
        xs, ys = (_answered(values, answers or {}) for values in self.values)
        rows = [row for row in self._rows if row in xs and row in ys]
        labels = np.array([self._classes[row] for row in rows], np.int8)
        for number, name in enumerate(self.class_names):
            if number not in labels:
                raise FileProblem(
                    _(
                        "{name}: no row of class {label} has a number for both {x} and {y}.",
                        name=table.name,
                        label=name,
                        x=x.column.name,
                        y=y.column.name,
                    )
                )
        xy = np.array([[numbers[row] for row in rows] for numbers in (xs, ys)])
        inputs = tuple(
            Input(values.column.name, float(numbers.min()), float(numbers.max()))
            for values, numbers in zip(self.values, xy, strict=True)
        )
        skipped = len(self._classes) - self._classes.count(OTHER_CLASS) - len(rows)
        tally = Tally(count_classes(labels), skipped, inputs)
        axes = fit(x.label, xy[0]), fit(y.label, xy[1])
        title = "".join(filter(str.isprintable, PurePath(table.file).stem))
        return Data.from_table(title, Points(xy.T, labels), axes, self.class_names, tally, seed)


def skipping(cells: list[OddCell]) -> Answers:
    return dict.fromkeys(cell.place for cell in cells)


def _answered(values: Values, answers: Answers) -> dict[int, float]:
    numbers = dict(values.numbers)
    for row, cell in values.odd.items():
        unasked = cell.plain if cell.oddity is Oddity.FAR_OUT else None
        if (value := answers.get(cell.place, unasked)) is not None:
            numbers[row] = value
    return numbers


def _class_of_cells(
    table: Table, label: Column, wanted: tuple[str, ...]
) -> tuple[list[int], tuple[str, str]]:
    """For each row 0, 1 or the reason why it is neither; and the two names."""
    keys = list(map(class_key, wanted))
    if keys[1:] == [REST] and REST not in label.classes:
        keys.pop()
    for key, name in zip(keys, wanted, strict=False):
        if key not in label.spellings:
            advice = did_you_mean(name, list(label.classes.values())[:MOST_CLASSES])
            raise FileProblem(
                _(
                    "{name}: {column} has no class {value}. {advice}",
                    name=table.name,
                    column=label.name,
                    value=quoted(name),
                    advice=advice,
                )
            )
    if not 1 <= len(set(keys)) == len(keys) <= 2:
        raise FileProblem(
            _("{name}: choose two different classes, or one against the rest.", name=table.name)
        )
    numbers = dict.fromkeys(label.classes, len(keys)) | {key: i for i, key in enumerate(keys)}
    by_cell = {
        cell: ODD_CLASS if is_error(cell) else numbers.get(class_key(cell), MISSING_CLASS)
        for cell in set(label.cells)
    }
    first, second, *_more = [*(label.spellings[key] for key in keys), REST]
    return [by_cell[cell] for cell in label.cells], (first, second)
