"""Finds the header among a sheet's first rows."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import MAX_TITLE_ROWS, Cell, Row, cell_text
from nnsim.files.tables.columns import SAMPLE, Column, class_key, mostly_numbers
from nnsim.files.tables.numbers import is_error, is_missing, read_number
from nnsim.messages import _

ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time"}


def column_of(rows: list[Row], index: int) -> list[Cell]:
    return [cells[index] if index < len(cells) else "" for _, cells in rows]


class Body:
    """What the rows of data look like, judged from a sample of a sheet."""

    def __init__(self, rows: list[Row]) -> None:
        # Titles and notes can outnumber a short table's rows, but they hold no two numbers.
        sample = rows[:: len(rows) // SAMPLE + 1]
        numbered = [row for row in sample if _numbers_in(row[1][:50]) >= 2]
        is_stray = 10 * len(numbered) < sum(_filled(cells) >= 2 for _, cells in sample)
        sample = sample if is_stray else numbered or sample
        self.width = Counter(len(cells) for _, cells in sample).most_common(1)[0][0]
        self.columns = [Column("", column_of(sample, i)) for i in range(self.width)]
        self.numeric = [i for i, column in enumerate(self.columns) if mostly_numbers(column.cells)]
        self.classes = {
            index: Counter(map(class_key, column.cells))
            for index, column in enumerate(self.columns)
            if index not in self.numeric or column.has_classes(10)
        }

    @property
    def worded(self) -> list[int]:
        """The columns whose words repeat."""
        others = (index for index in range(self.width) if index not in self.numeric)
        return [index for index in others if self.columns[index].has_classes(20)]

    def count(self, cells: list[Cell]) -> tuple[int, int]:
        """The numbers and the words that a row has in the columns of numbers."""
        filled = [cells[i] for i in self.numeric if i < len(cells) and not is_missing(cells[i])]
        numbers = _numbers_in(filled)
        return numbers, len(filled) - numbers - sum(map(is_error, filled))

    def has_class(self, cells: list[Cell]) -> bool:
        """Whether a row has a word that other rows have in that column too."""
        return any(
            counts[class_key(cells[index])] > 1
            for index, counts in self.classes.items()
            if index < len(cells) and cells[index] != ""
        )

    def holds_names(self, index: int) -> bool:
        """Whether a column has another word in nearly every row."""
        names = set(self.classes.get(index, ())) - {""}
        return index not in self.numeric and 2 * len(names) > len(self.columns[0].cells)

    def is_whole(self, cells: list[Cell]) -> bool:
        """Whether a row has no word among its numbers, and words where the others have them."""
        words = [i for i in self.classes if i not in self.numeric and any(self.columns[i].cells)]
        numbers, strays = self.count(cells)
        has_words = any(i < len(cells) and cells[i] != "" for i in words) or not words
        return numbers >= min(2, len(self.numeric)) and not strays and has_words


def _numbers_in(cells: list[Cell]) -> int:
    return sum(read_number(cell) is not None for cell in cells)


@dataclass(frozen=True)
class Header:
    row: int  # its number in the file; 0 if there is none
    titles: list[str]
    start: int  # the index of the first row below it
    has_row_names: bool = False


def find_header(name: str, rows: list[Row], body: Body, wanted: int | None) -> Header:
    """`wanted` is the row that the user chose, with 0 for none."""
    if wanted is None:
        at = _guess(rows, body)
    elif wanted == 0:
        return Header(0, [], 0)
    elif (at := next((i for i, row in enumerate(rows) if row[0] == wanted), None)) is None:
        raise FileProblem(
            _(
                "{name}: row {wanted} is empty, so it cannot be the header.",
                name=name,
                wanted=wanted,
            )
        )
    if at is None:
        return Header(0, [], 0)
    titles, start = _texts(rows[at]), at + 1
    if at and rows[at - 1][0] + 1 == rows[at][0]:
        titles = _under_groups(_texts(rows[at - 1]), titles)
    below = _texts(rows[start]) if start < len(rows) else []
    if len(below) > 1 and set(below) <= ORANGE_TYPES and {"c", "continuous"} & set(below):
        raise FileProblem(
            _(
                "{name}: this is Orange's format, with column types in row {row}. Delete the two "
                "rows under the header.",
                name=name,
                row=rows[start][0],
            )
        )
    if _is_units(below, body):
        units = [text.strip("()[]") for text in below[: len(titles)]]
        pairs = zip_longest(titles, units, fillvalue="")
        titles, start = [_with_unit(title, unit) for title, unit in pairs], start + 1
    has_row_names = len(titles) == body.width - 1 and _starts_with_row_names(body)
    return Header(rows[at][0], [""] * has_row_names + titles, start, has_row_names)


def _texts(row: Row) -> list[str]:
    return [" ".join(cell_text(cell).split()) for cell in row[1]]


def _guess(rows: list[Row], body: Body) -> int | None:
    """The fullest row of words above the data, or else a first row whose numbers are names."""
    top = [cells for _, cells in rows[: MAX_TITLE_ROWS + 1]]
    if not body.numeric:
        fullest = max(range(len(top)), key=lambda i: (len(top[i]) <= body.width, _filled(top[i])))
        return next((i for i in range(fullest) if 2 * _filled(top[i]) > body.width), fullest)
    first = next((i for i, cells in enumerate(top) if body.is_whole(cells)), len(top))
    worded = [
        i
        for i, cells in enumerate(top[:first])
        if body.count(cells)[1] >= max(min(2, len(body.numeric)), body.count(cells)[0] + 1)
    ]
    worded = [i for i in worded if not body.has_class(top[i])] or worded
    for at in range(min(first + 1, len(top))):
        if _is_numbered_header(top[at], body) and all(
            _filled(top[i]) < _filled(top[at]) for i in worded
        ):
            return at
    return max(
        worded,
        key=lambda i: (len(top[i]) <= body.width, _filled(top[i]), len(top[i])),
        default=None,
    )


def _filled(cells: list[Cell]) -> int:
    return len(cells) - cells.count("")


def _is_numbered_header(cells: list[Cell], body: Body) -> bool:
    """As in "town,2019,2020,coast": different whole numbers, and a class that no other row has."""
    values = [reading.value for reading in map(read_number, cells) if reading]
    if len(cells) != body.width or not values or len(set(values)) < len(values):
        return False
    if not all(value.is_integer() for value in values):
        return False
    labels = {
        index: counts
        for index, counts in body.classes.items()
        if sum(count > 1 for count in counts.values()) >= 2
        and sum(count == 1 for count in counts.values()) <= 1
    }
    return bool(labels) and all(
        not is_missing(cells[index]) and counts[class_key(cells[index])] <= 1
        for index, counts in labels.items()
    )


def _under_groups(upper: list[str], titles: list[str]) -> list[str]:
    """Joins two rows of headings, where each upper one spans the columns up to the next."""
    named = list(filter(None, titles))
    fills_a_gap = "" in upper and any(a and not b for a, b in zip(upper, titles, strict=False))
    is_needed = len(set(named)) < len(named) or fills_a_gap
    if len(upper) != len(titles) or sum(map(bool, upper)) < 2 or not is_needed:
        return titles
    joined, group = [], ""
    for above, title in zip(upper, titles, strict=True):
        joined.append(f"{above or group} {title}".strip() if title else above)
        group = (above or group) if title else ""
    return joined


def _with_unit(title: str, unit: str) -> str:
    return title if unit in ("", "-") or title.endswith(f"({unit})") else f"{title} ({unit})"


def _is_units(texts: list[str], body: Body) -> bool:
    """Whether a second row of words gives units. If it also has a class, it is a flawed row."""
    numbers, words = body.count(list(texts))
    others = [t for i, t in enumerate(texts) if i not in body.numeric and not is_missing(t)]
    return words >= 2 - ("-" in texts) and not numbers and all(text[0] in "([" for text in others)


def _starts_with_row_names(body: Body) -> bool:
    """R leaves them out of the header. Remarks in a last column with no heading are not that."""
    first = body.columns[0]
    texts = list(map(cell_text, first.cells))
    is_names = not first.is_numbers or (all(map(str.isdecimal, texts)) and len(body.numeric) > 2)
    last = body.columns[-1].cells
    return is_names and len(set(texts)) == len(texts) and 10 * last.count("") <= len(last)
