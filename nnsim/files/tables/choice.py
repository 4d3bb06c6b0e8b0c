"""Which columns and classes of a table to learn."""

from collections import Counter
from dataclasses import dataclass, replace

from nnsim.core.heads import MAX_CLASSES
from nnsim.files.problems import FileProblem
from nnsim.files.tables.columns import Column, class_key
from nnsim.files.tables.fitting import usual_inputs, why_private
from nnsim.files.tables.table import Table
from nnsim.game.kinds import did_you_mean, quoted
from nnsim.messages import Text, _, joined, verbatim

MOST_CLASSES = 50  # that a column of classes is recognised by
MOST_ON_OFFER = 1000
REST = "rest"
ANSWER_HEADINGS = ("target", "label", "class", "outcome", "answer", "result")


class Unsettled(FileProblem):
    """The table can be read in several ways, and someone has to choose."""


@dataclass(frozen=True)
class Choice:
    """Columns by name or number. The answer is a `label` with classes, or a `target` number.

    `x` and `y` are another way to give two `inputs`. With no `classes`, all are used, and one
    alone is set against the rest.
    """

    x: str = ""
    y: str = ""
    label: str = ""
    classes: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    target: str = ""
    left_out: tuple[tuple[str, Text], ...] = ()  # the columns that were passed over, and why

    @property
    def answer(self) -> str:
        return self.label or self.target


def label_columns(table: Table) -> list[Column]:
    """Those that hold a few classes; or, if none does, those whose words repeat."""
    for most in (MOST_CLASSES, len(table.row_numbers)):
        if labels := [column for column in table.columns if column.has_classes(most)]:
            break
    return labels


def answer_columns(table: Table) -> list[Column]:
    most = len(table.row_numbers)
    return [column for column in table.columns if column.is_numbers or column.has_classes(most)]


def find_column(table: Table, wanted: str) -> Column:
    key = class_key(wanted)
    for column in table.columns:
        if class_key(column.name) == key:
            return column
    if key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(table.columns):
        return table.columns[int(key) - 1]
    advice = did_you_mean(wanted, [column.name for column in table.columns[:40]])
    text = _("{name}: it has no column {value}. {advice}")
    raise FileProblem(text.of(name=table.name, value=quoted(wanted), advice=advice))


def _names(columns: list[Column]) -> str:
    return ", ".join(column.name for column in columns[:40])


def settle(
    table: Table, choice: Choice, spelling: str = "--{}", is_format_1: bool = False
) -> Choice:
    """Fills in what can only be one way. `spelling` is how the user would name each option.

    Level format 1 always has two inputs, takes any numbers for them, and takes NA for missing.
    """
    flags = {name: spelling.format(name) for name in vars(choice)}
    for first, second in (
        ("target", "label"),
        ("target", "classes"),
        ("inputs", "x"),
        ("inputs", "y"),
    ):
        if getattr(choice, first) and getattr(choice, second):
            text = _("{first} and {second} do not go together.")
            raise FileProblem(text.of(first=flags[first], second=flags[second]))
    inputs = choice.inputs or tuple(filter(None, (choice.x, choice.y)))
    if not inputs and choice.answer and not is_format_1:
        choice = with_usual_inputs(table, choice)
    elif choice.inputs or choice.target:
        given = [find_column(table, name) for name in inputs]
        label = choice.label if choice.answer else _only_label(table, choice, given, 0, flags).name
        choice = Choice(label=label, classes=choice.classes, inputs=inputs, target=choice.target)
    else:
        choice = _on_the_plane(table, choice, flags, is_format_1)
    if choice.label:
        _check_classes(table, choice, flags, is_format_1)
    return choice


def with_usual_inputs(table: Table, choice: Choice) -> Choice:
    inputs, left_out = usual_inputs(table, find_column(table, choice.answer))
    reasons = tuple((column.name, why) for column, why in left_out.items())
    return replace(choice, inputs=tuple(column.name for column in inputs), left_out=reasons)


def _on_the_plane(table: Table, choice: Choice, flags: dict[str, str], takes_any: bool) -> Choice:
    """With two columns of numbers, of which one or both may be given."""
    axes = [find_column(table, name) if name else None for name in (choice.x, choice.y)]
    given, missing = [axis for axis in axes if axis], axes.count(None)
    numbers = [c for c in table.columns if c.is_numbers and (takes_any or not why_private(c))]
    label = _only_label(table, choice, given, missing, flags, numbers)
    spare = [column for column in numbers if column not in (*given, label)]
    if missing and len(spare) > missing:
        raise _unsettled(table, flags)
    x, y = (axis or spare.pop(0) for axis in axes)
    return Choice(label=label.name, classes=choice.classes, inputs=(x.name, y.name))


def _only_label(
    table: Table,
    choice: Choice,
    given: list[Column],
    missing: int,
    flags: dict[str, str],
    numbers: list[Column] | None = None,
) -> Column:
    """The one column of classes that leaves `missing` more of these numbers for inputs."""
    labels = [find_column(table, choice.label)] if choice.label else label_columns(table)
    spare = [column for column in numbers or () if column not in given]
    labels = [c for c in labels if c not in given and len(spare) - (c in spare) >= missing]
    if choice.classes:
        likely = [c for c in labels if class_key(choice.classes[0]) in c.spellings] or labels
    else:
        likely = [label for label in labels if len(label.classes) == 2] or labels
    if len(table.columns) == 3:
        likely = likely[-1:]
    if len(likely) != 1:
        raise _unsettled(table, flags)
    return likely[0]


def _unsettled(table: Table, flags: dict[str, str]) -> Unsettled:
    labels = label_columns(table)[:12]
    described = "; ".join(f"{c.name} ({', '.join(list(c.classes.values())[:6])})" for c in labels)
    numbers = _names([column for column in table.columns if column.is_numbers])
    lines = [
        _("{name}: choose its columns. Name the answer, with one of these:", name=table.name),
        _("  {label}, for a class: {names}", names=described or verbatim("–"), **flags),
        _("  {target}, for a number: {names}", names=numbers or verbatim("–"), **flags),
        _(
            "Every fitting column is then an input, unless you give {inputs}, or {x} and {y}.",
            **flags,
        ),
    ]
    usable = {*label_columns(table), *(column for column in table.columns if column.is_numbers)}
    if others := [c for c in table.columns if c not in usable and not why_private(c)][:6]:
        cells = (f"{c.name} ({quoted(c.cells[len(c.cells) // 2])})" for c in others)
        lines.append(_("These hold neither numbers nor classes: {names}", names=", ".join(cells)))
    return Unsettled(joined(lines, "\n"))


def _check_classes(table: Table, choice: Choice, flags: dict[str, str], is_format_1: bool) -> None:
    label = find_column(table, choice.label)
    classes = list(label.classes.values())
    values = {"name": table.name, "column": label.name, "flag": flags["classes"]}
    if choice.classes:
        return
    if label.may_have_class_na and not is_format_1:
        text = _(
            "{name}: many rows of column {column} say NA, which may be a class or mean that it is "
            "missing. With {flag}, choose among: {names}."
        )
        raise Unsettled(text.of(names=", ".join([*classes[:MOST_CLASSES], "NA"]), **values))
    if len(classes) < 2:
        raise FileProblem(_("{name}: column {column} needs two classes at least.", **values))
    if len(classes) > MAX_CLASSES:
        text = _(
            "{name}: column {column} has {count:,} classes: {names}. With {flag}, choose up to "
            "{most} of them, or one to set against the rest."
        )
        if label.is_numbers:
            text = _(
                "{name}: column {column} has {count:,} different numbers. Use {target} for it."
            )
        names = ", ".join(classes[:MOST_CLASSES])
        counts = {"count": len(classes), "most": MAX_CLASSES, "target": flags["target"]}
        raise Unsettled(text.of(names=names, **counts, **values))


def first_guess(table: Table) -> Choice:
    """Somewhere for the preview to start from. Answers tend to be words, and to stand at an end."""
    ends = (table.columns[-1], table.columns[0])

    def unlikeliness(column: Column) -> tuple[bool, ...]:
        is_named = column.name.casefold() in ANSWER_HEADINGS
        is_many = not column.is_numbers and len(column.classes) > MAX_CLASSES
        is_private = bool(why_private(column))
        return (
            not is_named,
            is_private,
            is_many,
            column.is_numbers,
            *(column is not e for e in ends),
        )

    answer = min(reversed(answer_columns(table) or table.columns), key=unlikeliness)
    return with_usual_inputs(table, with_answer(table, Choice(), answer.name))


def with_answer(table: Table, choice: Choice, name: str, as_number: bool | None = None) -> Choice:
    """Of too many classes, the commonest are taken."""
    column = find_column(table, name)
    inputs = tuple(each for each in choice.inputs if each != name)
    if (
        column.is_numbers and not column.has_classes(MAX_CLASSES)
        if as_number is None
        else as_number
    ):
        return Choice(inputs=inputs, target=name)
    classes = column.classes | ({"na": "NA"} if column.may_have_class_na else {})
    counts = Counter(map(class_key, column.cells[:10_000]))
    commonest = set(sorted(classes, key=lambda key: -counts[key])[:MAX_CLASSES])
    chosen = tuple(word for key, word in classes.items() if key in commonest)
    return Choice(inputs=inputs, label=name, classes=chosen)


def classes_on_offer(table: Table, label: str) -> list[str]:
    """With the words that usually mean missing, such as NA, at the end."""
    column = find_column(table, label)
    return list((column.classes | column.spellings).values())[:MOST_ON_OFFER]
