"""Which columns and classes of a table to learn, and the data that they give."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np

from nnsim.core.points import Points
from nnsim.files.disk import FileProblem
from nnsim.files.tables.numbers import is_missing, marks_used, read_number, thousands_marks
from nnsim.files.tables.table import SAMPLE, Column, Table, cell_text, class_name
from nnsim.game.data import Data
from nnsim.game.kinds import did_you_mean, quoted

MOST_CLASSES = 50
REST = "rest"


class Unsettled(FileProblem):
    """The table can be read in several ways, and someone has to choose."""


@dataclass(frozen=True)
class Choice:
    """Columns by name or number. One class alone is set against all the rest."""

    x: str = ""
    y: str = ""
    label: str = ""
    classes: tuple[str, ...] = ()


def number_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if column.is_numbers]


def label_columns(table: Table) -> list[Column]:
    return [column for column in table.columns if column.has_classes(MOST_CLASSES)]


def find_column(table: Table, wanted: str) -> Column:
    key = class_name(wanted).casefold()
    for column in table.columns:
        if class_name(column.name).casefold() == key:
            return column
    if key.isdecimal() and 1 <= int(key) <= len(table.columns):
        return table.columns[int(key) - 1]
    advice = did_you_mean(wanted, [column.name for column in table.columns[:40]])
    raise FileProblem(f"{table.name}: it has no column {quoted(wanted)}. {advice}")


def _names(columns: list[Column]) -> str:
    return ", ".join(column.name for column in columns[:40]) or "none"


def settle(table: Table, choice: Choice, spelling: str = "--{}") -> Choice:
    """Fills in what can only be one way. `spelling` is how the user would name each option."""
    x_flag, y_flag, label_flag, classes_flag = map(spelling.format, ("x", "y", "label", "classes"))
    axes = [find_column(table, name) if name else None for name in (choice.x, choice.y)]
    others = [column for column in table.columns if column not in axes]

    def spare(label: Column) -> list[Column]:
        return [column for column in others if column.is_numbers and column is not label]

    labels = [find_column(table, choice.label)] if choice.label else label_columns(table)
    labels = [
        label for label in labels if label not in axes and len(spare(label)) >= axes.count(None)
    ]
    if not labels:
        raise FileProblem(
            f"{table.name}: it needs two columns of numbers, and a third with 2 to {MOST_CLASSES} "
            f"classes. Its columns are: {_names(table.columns)}."
        )
    if choice.classes:
        wanted = class_name(choice.classes[0]).casefold()
        likely = [label for label in labels if wanted in label.classes] or labels
    else:
        likely = [label for label in labels if len(label.classes) == 2] or labels
    if len(table.columns) == 3:
        likely = likely[-1:]
    label = likely[0]
    if len(likely) > 1 or (None in axes and len(spare(label)) > axes.count(None)):
        described = [f"{c.name} ({', '.join(list(c.classes.values())[:6])})" for c in labels[:12]]
        raise Unsettled(
            f"{table.name}: choose its columns.\n"
            f"  {x_flag} and {y_flag}: {_names(number_columns(table))}\n"
            f"  {label_flag}: {'; '.join(described)}\n"
            f"  {classes_flag}: two of the label's classes, or one to set against the rest"
        )
    unused = spare(label)
    x, y = (axis or unused.pop(0) for axis in axes)
    if x is y:
        raise FileProblem(f"{table.name}: {x.name} cannot be both {x_flag} and {y_flag}.")
    classes = list(label.classes.values())
    if len(classes) < 2:
        raise FileProblem(f"{table.name}: column {label.name} needs two classes at least.")
    if not choice.classes and len(classes) > 2:
        raise Unsettled(
            f"{table.name}: column {label.name} has {len(classes)} classes: "
            f"{', '.join(classes[:MOST_CLASSES])}. With {classes_flag}, choose two of them, "
            "or one to set against the rest."
        )
    return Choice(x.name, y.name, label.name, choice.classes or tuple(classes))


def first_guess(table: Table) -> Choice:
    """Somewhere for the preview to start from."""
    labels = [c for c in label_columns(table) if len(number_columns(table)) - c.is_numbers >= 2]
    label = min(
        labels,
        key=lambda column: (len(column.classes) > 10, column.is_numbers, len(column.classes)),
    )
    x, y, *_ = sorted(
        (column for column in number_columns(table) if column is not label), key=Column.is_row_count
    )
    return with_label(table, Choice(x.name, y.name), label.name)


def with_label(table: Table, choice: Choice, label: str) -> Choice:
    return replace(
        choice, label=label, classes=tuple(find_column(table, label).classes.values())[:2]
    )


def _class_of_cells(
    table: Table, label: Column, wanted: tuple[str, ...]
) -> tuple[list[int], tuple[str, str]]:
    """For each row 0 or 1, −1 if its class is missing, or 2 if it is of neither; and the names."""
    keys = [class_name(name).casefold() for name in wanted]
    if keys[1:] == [REST] and REST not in label.classes:
        keys.pop()
    for key, name in zip(keys, wanted, strict=False):
        if key not in label.classes:
            advice = did_you_mean(name, list(label.classes.values())[:MOST_CLASSES])
            raise FileProblem(f"{table.name}: {label.name} has no class {quoted(name)}. {advice}")
    if len(keys) > 2 or len(set(keys)) < len(keys):
        raise FileProblem(f"{table.name}: choose two different classes, or one against the rest.")
    numbers = {key: keys.index(key) if key in keys else len(keys) for key in label.classes}
    by_cell = {cell: numbers.get(class_name(cell).casefold(), -1) for cell in set(label.cells)}
    first, second, *_ = [*(label.classes[key] for key in keys), REST]
    return [by_cell[cell] for cell in label.cells], (first, second)


def _numbers(table: Table, column: Column, rows: list[int]) -> tuple[list[float], str]:
    """The values in these rows, and the axis's name."""

    def refuse(row: int, cause: str) -> FileProblem:
        place = f"row {table.row_numbers[row]}, column {column.name.removeprefix('column ')}"
        return FileProblem(f"{table.name}: {place}: {quoted(cell_text(column.cells[row]))} {cause}")

    readings = []
    for row in rows:
        if (reading := read_number(column.cells[row])) is None:
            raise refuse(row, "is not a number.")
        readings.append(reading)
    unit = next((reading.unit for reading in readings if reading.unit), "")
    nearby = (read_number(cell) for other in number_columns(table) for cell in other.cells[:SAMPLE])
    groups = thousands_marks(readings, marks_used(nearby))
    values = []
    for row, reading in zip(rows, readings, strict=True):
        if reading.unit not in ("", unit):
            raise refuse(row, f"is not in {unit}, as the cells above it are.")
        if reading.unsure and reading.unsure not in groups:
            raise refuse(
                row,
                (
                    "could be thousands or decimals. "
                    "Write it without separators, or with a decimal point."
                ),
            )
        values.append(round(reading.value * 1000) if groups.get(reading.unsure) else reading.value)
    return values, f"{column.name} ({unit})" if unit else column.name


def load_data(table: Table, choice: Choice, seed: int) -> Data:
    """`choice` must be settled."""
    x, y, label = (find_column(table, name) for name in (choice.x, choice.y, choice.label))
    if len({x, y, label}) < 3:
        raise FileProblem(f"{table.name}: choose three different columns.")
    classes, names = _class_of_cells(table, label, choice.classes)
    wanted = [row for row, number in enumerate(classes) if number != 2]
    rows = [
        r
        for r in wanted
        if classes[r] >= 0 and not (is_missing(x.cells[r]) or is_missing(y.cells[r]))
    ]
    labels = np.array([classes[row] for row in rows], np.int8)
    for number, name in enumerate(names):
        if number not in labels:
            raise FileProblem(
                f"{table.name}: no row of class {name} has both {x.name} and {y.name}."
            )
    (xs, x_name), (ys, y_name) = _numbers(table, x, rows), _numbers(table, y, rows)
    points = Points(np.column_stack([xs, ys]).astype(np.float64), labels)
    title = PurePath(table.name).stem
    return Data.from_table(title, points, (x_name, y_name), names, len(wanted) - len(rows), seed)
