"""Lets someone say how a table is to be read, and shows what each choice gives."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath

from nnsim.dialogs.column_choices import ColumnChoices, pick
from nnsim.dialogs.odd_cells import OddCells
from nnsim.files.problems import FileProblem
from nnsim.files.tables.cells import MAX_TITLE_ROWS, cell_text
from nnsim.files.tables.cells import Row as CellRow
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import Layout
from nnsim.files.text import ENCODINGS
from nnsim.game.data import Data
from nnsim.game.importance import giveaway, telling_slice
from nnsim.game.own_words import shortened
from nnsim.input.actions import Intent
from nnsim.messages import Text, _, joined, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Answer, Dialog, MessageBox, dialog_box
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.figures.axes import WithAxes, axis_names
from nnsim.ui.figures.keys import answer_key, name_in_room
from nnsim.ui.figures.plane import Dots, scatter
from nnsim.ui.labels import Label
from nnsim.ui.layout import (
    AtLeast,
    Card,
    Column,
    Middle,
    Node,
    Pad,
    Rest,
    Row,
    Share,
    Stack,
    halves,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, BUTTON
from nnsim.ui.widgets import Button, choices

SHOWN_ROWS, SHOWN_COLUMNS = 3, 7


class TablePreview(Dialog):
    def __init__(self, work: TableImport, use: Effect) -> None:
        self._work, self._use = work, use
        self._shows_odd, self._columns = True, ColumnChoices(work)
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
        options = Column(
            self._source(), Rest(self._columns.layout(work.table)) if work.table else None, gap=4
        )
        middle = halves(options, self._result(), screen.upright, (1, 1), 20)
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
        elif work.data and (warning := _warning(work.data)):
            text, colour = joined([warning, *work.notes]), theme.LOSS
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
            source = pick(
                "encoding",
                _("Encoding"),
                ENCODINGS,
                encoding,
                lambda name: work.lay_out(replace(asked, encoding=name)),
            )
        else:
            sheets = _as_named(work.file.sheet_names)
            sheet = found.sheet or next(iter(sheets), "")
            source = pick(
                "sheet", _("Sheet"), sheets, sheet, lambda name: work.lay_out(Layout(name))
            )
        numbers = {0: _("none")} | {row[0]: verbatim(row[0]) for row in self._raw_rows()}
        header = pick(
            "header-row",
            _("Header row"),
            numbers,
            found.header_row or 0,
            lambda number: work.lay_out(replace(asked, header_row=number)),
        )
        return Row(Share(source, 3), Share(header, 2))

    def _top_cells(self) -> Node:
        """The top of the table; or, while none is found, of the file."""
        table, choice = self._work.table, self._work.choice
        if table:
            chosen = (*choice.inputs, choice.answer)
            kept = sorted(
                table.columns,
                key=lambda each: (each.name != choice.answer, each.name not in chosen),
            )[:SHOWN_COLUMNS]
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


_warning = lru_cache(maxsize=1)(giveaway)


def _column(cells: tuple[str, ...], is_chosen: bool) -> Node:
    colour, title = (theme.TEXT, BUTTON) if is_chosen else (theme.DIM, BODY)
    lines = (name_in_room(cell, BODY if row else title, colour) for row, cell in enumerate(cells))
    return Column(*lines, gap=3)


@panel
def _plot(data: Data) -> Node:
    """Two of its inputs."""
    well, slice = Card(Node(), border=theme.WELL, fill=theme.WELL), telling_slice(data)
    axes, flat = data.plane_axes(slice), slice.flat(data.train + data.test, len(data.class_names))
    key = answer_key(data)
    return Column(
        Rest(WithAxes(Stack(well, axis_names(data, axes), scatter(Dots(flat))), axes)), Pad(key, 40)
    )


def _as_named(names: Iterable[str]) -> dict[str, Text]:
    return {name: verbatim(name) for name in names}
