"""Reads a column's numbers in one unit, and finds the cells that someone should look at."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from statistics import median

import numpy as np

from nnsim.core.arrays import Array
from nnsim.files.tables.cells import cell_text
from nnsim.files.tables.columns import Column
from nnsim.files.tables.numbers import Reading, is_error, marks_used, read_number, thousands_marks
from nnsim.files.tables.table import Table
from nnsim.files.tables.units import converted, likeliest_unit, unit_in_heading
from nnsim.game.axes import Axis
from nnsim.game.kinds import quoted
from nnsim.messages import Text, _

FAR_OUT = 5  # times the spread of the middle four fifths of a column


class Oddity(Enum):
    UNREADABLE = auto()
    ERROR = auto()  # a spreadsheet's own, such as #DIV/0!
    AMBIGUOUS = auto()
    FAR_OUT = auto()  # it can be read, and is used as it stands unless someone says otherwise
    OVERFULL = auto()  # the whole row


@dataclass(frozen=True)
class OddCell:
    """`plain` is its value at first sight, and `likely` the one that fits its column better."""

    row: int  # its number in the file
    column: str
    text: str
    oddity: Oddity
    cause: Text
    plain: float | None = None
    likely: float | None = None

    @property
    def place(self) -> tuple[int, str]:
        return self.row, self.column

    @property
    def description(self) -> Text:
        if self.oddity is Oddity.OVERFULL:
            return self.cause
        column = self.column.removeprefix("column ")
        return _(
            "row {row}, column {column}: {cause}", row=self.row, column=column, cause=self.cause
        )


@dataclass
class Values:
    """A column's numbers in some of its rows, by the row's index. Odd cells have none."""

    table: Table
    column: Column
    numbers: dict[int, float] = field(default_factory=dict)
    odd: dict[int, OddCell] = field(default_factory=dict)
    unit: str = ""
    conversions: int = 0

    @classmethod
    def read(cls, table: Table, column: Column, rows: list[int], unit: str = "") -> "Values":
        """With `unit`, they are wanted in that one. Ticking another column reads none again."""
        if column.read[0] != (rows, unit):
            column.read = (rows, unit), cls(table, column, unit=unit)._read(rows)
        values: Values = column.read[1]
        return values

    def _read(self, rows: list[int]) -> "Values":
        column, readings = self.column, {}
        for row in rows:
            if reading := read_number(column.cells[row]):
                readings[row] = reading
            elif is_error(column.cells[row]):
                self._doubt(row, Oddity.ERROR, _("{cell} is a spreadsheet's error, not a number."))
            else:
                self._doubt(row, Oddity.UNREADABLE, _("{cell} is not a number."))
        self.numbers = {row: reading.value for row, reading in readings.items()}
        self._settle_thousands(readings)
        self._settle_units({row: readings[row].unit for row in self.numbers})
        self._find_far_out()
        return self

    @property
    def label(self) -> str:
        name = self.column.name
        return f"{name} ({self.unit})" if self.unit not in ("", unit_in_heading(name)) else name

    def _doubt(self, row: int, oddity: Oddity, cause: Text, likely: float | None = None) -> None:
        number, text = self.table.row_numbers[row], cell_text(self.column.cells[row])
        plain = self.numbers.pop(row, None)
        self.odd[row] = OddCell(
            number, self.column.name, text, oddity, cause.of(cell=quoted(text)), plain, likely
        )

    def _settle_thousands(self, readings: dict[int, Reading]) -> None:
        unsure = {row: reading for row, reading in readings.items() if reading.unsure}
        if not unsure:
            return
        everything = list(readings.values())
        groups = thousands_marks(everything, self.table.decimal_marks)
        if not groups.get(".", True) and not marks_used(everything):
            # 1.200 is a decimal, unless it stands among hundreds or has the look of a round price.
            is_round = all(round(reading.value * 1000) % 10 == 0 for reading in unsure.values())
            others = [abs(reading.value) for reading in everything if not reading.unsure]
            is_small = median(abs(reading.value) for reading in unsure.values()) * 20
            if median(others) > is_small if others else is_round and self.table.separator == ";":
                del groups["."]
        for row, reading in unsure.items():
            thousands = float(round(reading.value * 1000))
            if reading.unsure not in groups:
                cause = _("{cell} could be thousands or decimals. Write it without separators.")
                self._doubt(row, Oddity.AMBIGUOUS, cause, thousands)
            elif groups[reading.unsure]:
                self.numbers[row] = thousands

    def _settle_units(self, units: dict[int, str]) -> None:
        written = Counter(filter(None, units.values()))
        wanted, own = self.unit, unit_in_heading(self.column.name)
        if not written:
            self.unit = wanted or own
            return
        bare = {row: self.numbers[row] for row, unit in units.items() if not unit}
        commonest, heading = written.most_common(1)[0][0], wanted or own
        is_stated = bool(wanted) or converted(1, commonest, heading) is not None
        self.unit = heading if is_stated else commonest
        for row, unit in units.items():
            if unit not in ("", self.unit):
                if (value := converted(self.numbers[row], unit, self.unit)) is None:
                    self._doubt(
                        row,
                        Oddity.AMBIGUOUS,
                        _("{cell} is not in {unit}, as the others are.", unit=self.unit),
                    )
                else:
                    self.numbers[row], self.conversions = value, self.conversions + 1
        marked = {row: value for row, value in self.numbers.items() if units[row]}
        if self.unit == "%" and 0 < max(bare.values(), default=0) <= 1 < max(marked.values()):
            for row, value in bare.items():
                if value:
                    cause = _(
                        "{cell} could be {small:g}% or {large:g}%.", small=value, large=100 * value
                    )
                    self._doubt(row, Oddity.AMBIGUOUS, cause, round(100 * value, 10))
        elif bare and not is_stated:
            self._compare_sizes(bare, marked, len(written) > 1)

    def _compare_sizes(
        self, bare: dict[int, float], marked: dict[int, float], is_mixed: bool
    ) -> None:
        """1.70 m among 150 and 162: the numbers with no unit need not be in the others' unit."""
        few, many = (marked, bare) if len(marked) < len(bare) else (bare, marked)
        low, usual, high = map(float, np.quantile(np.abs(list(many.values())), [0.1, 0.5, 0.9]))
        strays = {row: v for row, v in few.items() if v and not low / 3 <= abs(v) <= high * 3}
        cause = _("{cell} seems to be in another unit than the rest.")
        if few is bare:
            for row, value in strays.items():
                self._doubt(row, Oddity.AMBIGUOUS, cause, _shifted(value, usual))
        elif strays or is_mixed:
            unit = likeliest_unit(median(marked.values()), self.unit, usual)
            for row, value in marked.items():
                self._doubt(row, Oddity.AMBIGUOUS, cause, converted(value, self.unit, unit))
                self.odd[row] = replace(self.odd[row], plain=_plain(self.column, row))
            self.unit, self.conversions = "", 0

    def _find_far_out(self) -> None:
        if len(self.numbers) < 10:
            return
        rows, values = list(self.numbers), np.array(list(self.numbers.values()))
        low, high = np.quantile(values, [0.1, 0.9], method="nearest")
        is_far = _beyond(values, low, high)
        if is_far.any():  # a long tail is no slip
            log = Axis.logarithmic("", values)
            is_far &= _beyond(log.bend(values), log.bend(low), log.bend(high), FAR_OUT / 2)
        is_far = _in_another_unit(values) | (is_far if 10 * is_far.sum() <= len(values) else False)
        if is_far.any():
            low, usual, high = map(float, np.quantile(values[~is_far], [0.1, 0.5, 0.9]))
            for index in np.flatnonzero(is_far):
                likely = _shifted(float(values[index]), usual)
                fits = likely is not None and not _beyond(np.array([likely]), low, high, 0.5).any()
                cause = _("{cell} is far from the rest.")
                self._doubt(rows[index], Oddity.FAR_OUT, cause, likely if fits else None)


def _plain(column: Column, row: int) -> float | None:
    reading = read_number(column.cells[row])
    return reading.value if reading else None


def _in_another_unit(values: Array) -> Array:
    """Up to a third of them, which would lie among the others if multiplied by 100 or 1000."""
    third, usual = len(values) // 3, np.median(values)
    is_far: Array = (values < usual / 20) | (values > usual * 20)
    near = values[~is_far]
    if values.min() > 0 and 0 < is_far.sum() <= third and near.max() < 5 * near.min():
        for factor in (100, 1000, 0.01, 0.001):
            if not _beyond(values[is_far] * factor, near.min(), near.max(), 0.5).any():
                return is_far
    return np.zeros(len(values), bool)


def _beyond(values: Array, low: float, high: float, spreads: float = FAR_OUT) -> Array:
    reach = spreads * (high - low) if high > low else np.inf
    is_far: Array = (values < low - reach) | (values > high + reach)
    return is_far


def _shifted(value: float, usual: float) -> float | None:
    """The value with its decimal mark moved to where it is most like the usual one."""
    if not 1e-9 < (value and usual / value) < 1e9:
        return None
    return float(f"{value * 10.0 ** round(np.log10(usual / value)):.12g}")
