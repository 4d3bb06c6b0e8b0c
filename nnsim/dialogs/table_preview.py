"""Lets someone say how a table is to be read, and shows what each choice gives."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath
from typing import TypeVar

from nnsim.dialogs.odd_cells import OddCells
from nnsim.files.problems import FileProblem
from nnsim.files.tables import choice as choosing
from nnsim.files.tables.cells import MAX_TITLE_ROWS, cell_text
from nnsim.files.tables.cells import Row as CellRow
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import Layout, Table
from nnsim.files.text import ENCODINGS
from nnsim.game.data import Data, shortened
from nnsim.input.actions import Intent
from nnsim.messages import Text, _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Answer, Dialog, MessageBox, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.figures.axes import WithAxes, axis_names
from nnsim.ui.figures.plane import Dots, scatter
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import AtLeast, Card, Column, Middle, Node, Rest, Row, Share, Stack, halves
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON
from nnsim.ui.widgets import Button, caption, choices, stepper

SHOWN_ROWS, SHOWN_COLUMNS = 3, 7
T = TypeVar("T")


class TablePreview(Dialog):
    def __init__(self, work: TableImport, use: Effect) -> None:
        self._work, self._use = work, use
        self._shows_odd = True
        self._answers_before = work.answers

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.BACK and self._work.answers != self._answers_before:
            answers = [
                Answer("drop-them", _("Drop them"), Close()),
                Answer("carry-on", _("Carry on")),
            ]
            return MessageBox(
                _("Drop your corrections?"), _("The table is not in use yet."), answers
            )
        return super().on_intent(intent)

    def layout(self, screen: Screen) -> Node:
        work = self._work
        title = _(
            "What should it learn from {name}?", name=shortened(PurePath(work.file.name).name, 40)
        )
        options = Column(self._source(), *self._choices(work.table) if work.table else (), gap=4)
        middle = halves(options, self._result(), screen.upright, (4, 5), 20)
        return dialog_box(
            title, self._top_cells(), Rest(middle), self._footer(), width=1200, tall=True
        )

    def _show_odd(self, shows_odd: bool) -> None:
        self._shows_odd = shows_odd

    def _result(self) -> Node:
        work, tabs, body = self._work, None, Node()
        if work.odd:
            tabs = choices(
                [
                    (
                        "odd-cells",
                        _("Odd cells: {count:,}", count=len(work.odd)),
                        Call(self._show_odd, True),
                        self._shows_odd,
                    ),
                    ("points", _("Points"), Call(self._show_odd, False), not self._shows_odd),
                ]
            )
        if work.odd and self._shows_odd:
            body = OddCells(work).layout()
        elif work.data:
            body = _plot(work.data)
        return Column(tabs, Rest(body))

    def _footer(self) -> Node:
        work = self._work
        text, colour = work.problem, theme.WRONG
        if work.unanswered:
            text = _("Correct or skip the odd cells first. Press one to see its choices.")
            colour = theme.LOSS
        elif work.data:
            text, colour = joined([work.data.description, *work.notes]), theme.TEXT
        use = Close(self._use) if work.data and not work.unanswered else None
        button = Middle(
            AtLeast(Button("use-these-points", _("Use these points"), use, primary=True), 200, 52)
        )
        return Row(Share(Label(text, colour=colour)), button, gap=16)

    def _raw_rows(self) -> list[CellRow]:
        with suppress(FileProblem):
            return self._work.file.rows(self._work.layout)[:MAX_TITLE_ROWS]
        return []

    def _source(self) -> Node:
        work = self._work
        asked, found = work.layout, work.table.layout if work.table else work.layout
        if work.file.is_text:
            encoding = asked.encoding or work.file.guessed_encoding
            encoding = next((name for name in ENCODINGS if encoding.startswith(name)), "utf-8")
            source = _pick(
                "encoding",
                _("Encoding"),
                ENCODINGS,
                encoding,
                lambda name: work.lay_out(replace(asked, encoding=name)),
            )
        else:
            sheets = _as_named(work.file.sheet_names)
            sheet = found.sheet or next(iter(sheets), "")
            source = _pick(
                "sheet", _("Sheet"), sheets, sheet, lambda name: work.lay_out(Layout(name))
            )
        numbers = {0: _("none")} | {row[0]: verbatim(row[0]) for row in self._raw_rows()}
        header = _pick(
            "header-row",
            _("Header row"),
            numbers,
            found.header_row or 0,
            lambda number: work.lay_out(replace(asked, header_row=number)),
        )
        return Row(Share(source, 3), Share(header, 2))

    def _choices(self, table: Table) -> list[Node]:
        choice, choose = self._work.choice, self._work.choose
        numbers = _as_named(column.name for column in choosing.number_columns(table))
        labels = _as_named(column.name for column in choosing.label_columns(table))
        classes = _as_named(choosing.classes_on_offer(table, choice.label))
        first, second = choice.classes
        others = classes | {choosing.REST: _("rest")}
        others.pop(first, None)

        def choose_first(name: str) -> None:
            choose(replace(choice, classes=(name, first if name == second else second)))

        def choose_second(name: str) -> None:
            choose(replace(choice, classes=(first, name)))

        return [
            _pick(
                "across",
                _("Across"),
                numbers,
                choice.x,
                lambda name: choose(replace(choice, x=name)),
            ),
            _pick(
                "upward",
                _("Upward"),
                numbers,
                choice.y,
                lambda name: choose(replace(choice, y=name)),
            ),
            _pick(
                "colour-by",
                _("Colour by"),
                labels,
                choice.label,
                lambda name: choose(choosing.with_label(table, choice, name)),
            ),
            Row(
                Share(_pick("first-class", _("First class"), classes, first, choose_first)),
                Share(_pick("second-class", _("Second class"), others, second, choose_second)),
            ),
        ]

    def _top_cells(self) -> Node:
        """The top of the table; or, while none is found, of the file."""
        table, choice = self._work.table, self._work.choice
        if table:
            chosen = (choice.x, choice.y, choice.label)
            kept = sorted(table.columns, key=lambda each: each.name not in chosen)[:SHOWN_COLUMNS]
            shown = [
                (each.name in chosen, [each.name, *each.cells[:SHOWN_ROWS]])
                for each in table.columns
                if each in kept
            ]
        else:
            top = [row[1] for row in self._raw_rows()[: SHOWN_ROWS + 1]]
            count = min(max(map(len, top), default=1), SHOWN_COLUMNS)
            shown = [(False, [row[i] if i < len(row) else "" for row in top]) for i in range(count)]
        columns = (
            Share(_column(tuple(map(cell_text, cells)), is_chosen)) for is_chosen, cells in shown
        )
        return Card(Row(*columns), 8, 4, theme.WELL, theme.WELL)


def _column(cells: tuple[str, ...], is_chosen: bool) -> Node:
    colour, title = (theme.TEXT, BUTTON) if is_chosen else (theme.DIM, BODY)
    lines = (
        OneLine(verbatim(cell), BODY if row else title, colour) for row, cell in enumerate(cells)
    )
    return Column(*lines, gap=3)


@panel
def _plot(data: Data) -> Node:
    well = Card(Node(), border=theme.WELL, fill=theme.WELL)
    return WithAxes(Stack(well, axis_names(data), scatter(Dots(data.train + data.test))), data.axes)


def _as_named(names: Iterable[str]) -> dict[str, Text]:
    return {name: verbatim(name) for name in names}


def _pick(
    id: str, label: Text, offered: Mapping[T, Text], value: T, choose: Callable[[T], None]
) -> Node:
    def turn(way: int) -> Effect:
        values = list(offered) or [value]
        index = values.index(value) + way if value in values else 0
        return Call(choose, values[index % len(values)])

    return stepper(id, caption(label), offered.get(value, verbatim(value)), turn)
