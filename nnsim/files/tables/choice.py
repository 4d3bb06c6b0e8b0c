"""Which columns and classes of a table to learn."""

from dataclasses import dataclass, replace

from nnsim.files.problems import FileProblem
from nnsim.files.tables.columns import Column, class_key
from nnsim.files.tables.table import Table
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.messages import _, joined, verbatim

MOST_CLASSES = 50
MOST_ON_OFFER = 1000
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
    """Those that hold a few classes; or, if none does, those whose words repeat."""
    for most in (MOST_CLASSES, len(table.row_numbers)):
        if labels := [column for column in table.columns if column.has_classes(most)]:
            break
    return labels


def find_column(table: Table, wanted: str) -> Column:
    key = class_key(wanted)
    for column in table.columns:
        if class_key(column.name) == key:
            return column
    if key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(table.columns):
        return table.columns[int(key) - 1]
    advice = did_you_mean(wanted, [column.name for column in table.columns[:40]])
    raise FileProblem(
        _(
            "{name}: it has no column {value}. {advice}",
            name=table.name,
            value=quoted(wanted),
            advice=advice,
        )
    )


def _names(columns: list[Column]) -> str:
    return ", ".join(column.name for column in columns[:40])


def settle(table: Table, choice: Choice, spelling: str = "--{}", asks_of_na: bool = True) -> Choice:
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
            _(
                "{name}: it needs two columns of numbers, and a third with classes that repeat. "
                "Its columns are: {names}.",
                name=table.name,
                names=_names(table.columns),
            )
        )
    if choice.classes:
        wanted = class_key(choice.classes[0])
        likely = [label for label in labels if wanted in label.spellings] or labels
    else:
        likely = [label for label in labels if len(label.classes) == 2] or labels
    if len(table.columns) == 3:
        likely = likely[-1:]
    label = likely[0]
    if len(likely) > 1 or (None in axes and len(spare(label)) > axes.count(None)):
        described = [f"{c.name} ({', '.join(list(c.classes.values())[:6])})" for c in labels[:12]]
        lines = [
            _("{name}: choose its columns.", name=table.name),
            _("  {x} and {y}: {names}", x=x_flag, y=y_flag, names=_names(number_columns(table))),
            verbatim(f"  {label_flag}: {'; '.join(described)}"),
            _(
                "  {flag}: two of the label's classes, or one to set against the rest",
                flag=classes_flag,
            ),
        ]
        raise Unsettled(joined(lines, "\n"))
    unused = spare(label)
    x, y = (axis or unused.pop(0) for axis in axes)
    if x is y:
        raise FileProblem(
            _(
                "{name}: {column} cannot be both {x_flag} and {y_flag}.",
                name=table.name,
                column=x.name,
                x_flag=x_flag,
                y_flag=y_flag,
            )
        )
    classes = list(label.classes.values())
    if asks_of_na and not choice.classes and label.may_have_class_na:
        raise Unsettled(
            _(
                "{name}: many rows of column {column} say NA, which may be a class or mean "
                "that it is missing. With {classes_flag}, choose two of: {names}.",
                name=table.name,
                column=label.name,
                classes_flag=classes_flag,
                names=", ".join([*classes[:MOST_CLASSES], "NA"]),
            )
        )
    if len(classes) < 2 and not choice.classes:
        raise FileProblem(
            _(
                "{name}: column {column} needs two classes at least.",
                name=table.name,
                column=label.name,
            )
        )
    if not choice.classes and len(classes) > 2:
        raise Unsettled(
            _(
                "{name}: column {column} has {count} classes: {names}. With {classes_flag}, "
                "choose two of them, or one to set against the rest.",
                name=table.name,
                column=label.name,
                count=len(classes),
                names=", ".join(classes[:MOST_CLASSES]),
                classes_flag=classes_flag,
            )
        )
    return Choice(x.name, y.name, label.name, choice.classes or tuple(classes))


def first_guess(table: Table) -> Choice:
    """Somewhere for the preview to start from: measurements, rather than IDs or codes."""
    numbers = number_columns(table)
    labels = [column for column in label_columns(table) if len(numbers) - column.is_numbers >= 2]
    label = min(
        reversed(labels or table.columns),
        key=lambda c: (not labels or len(c.classes) > 10, c.is_numbers, labels and len(c.classes)),
    )
    others = [column for column in table.columns if column is not label] or [label]
    ranked = sorted(others, key=lambda c: (not c.is_numbers, c.is_identifier(), c.has_classes(10)))
    return with_label(table, Choice(ranked[0].name, ranked[:2][-1].name), label.name)


def with_label(table: Table, choice: Choice, label: str) -> Choice:
    """Of a few classes, the first is set against the rest, which leaves no row out."""
    column = find_column(table, label)
    first, second, *more = [*column.classes.values(), REST, REST]
    if column.may_have_class_na:
        first, second = "NA", REST
    return replace(choice, label=label, classes=(first, REST if 2 < len(more) <= 10 else second))


def classes_on_offer(table: Table, label: str) -> list[str]:
    """With the words that usually mean missing, such as NA, at the end."""
    column = find_column(table, label)
    return list((column.classes | column.spellings).values())[:MOST_ON_OFFER]
