"""Lets someone say how a table is to be read, and shows what each choice gives."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import TypeVar

from pygame import FRect

from nnsim.dialogs.odd_cells import OddCells
from nnsim.files.problems import FileProblem
from nnsim.files.tables import choice as choosing
from nnsim.files.tables.cells import MAX_TITLE_ROWS, Row, cell_text
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import Layout, Table
from nnsim.files.text import ENCODINGS
from nnsim.input.actions import Intent
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, Message, dialog_frame
from nnsim.ui.effects import Close, Effect, assign
from nnsim.ui.figures.axes import draw_axis_names, draw_ticks, field_area
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import cells, columns, cut_bottom, cut_right, cut_top, halves, rows
from nnsim.ui.widgets import button, choices, stepper

SHOWN_ROWS, SHOWN_COLUMNS = 3, 7
T = TypeVar("T")


class TablePreview(Dialog):
    def __init__(self, work: TableImport, use: Effect) -> None:
        self._work, self._use = work, use
        self._plane, self._odd_cells = Plane(), OddCells(work)
        self._shows_odd = True
        self._answers_before = work.answers

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.BACK and self._work.answers != self._answers_before:
            answers: list[tuple[str, Effect]] = [("Drop them", Close()), ("Carry on", None)]
            return Message("Drop your corrections?", "The table is not in use yet.", answers)
        return self._odd_cells.pages.on_intent(intent) or super().on_intent(intent)

    def draw(self, ui: Ui) -> None:
        work = self._work
        title = f"What should it learn from {PurePath(work.file.name).name}?"
        inside = dialog_frame(ui, title, 1200, 1150 if ui.upright else 696)
        self._draw_cells(ui, cut_top(inside, 26 * (SHOWN_ROWS + 1), 10))
        self._draw_footer(ui, cut_bottom(inside, 110 if ui.upright else 66))
        options, result = halves(inside, (1, 1) if ui.upright else (4, 5), 20)
        source, *others = rows(options, 5, 4)
        self._draw_layout(ui, source)
        if work.table:
            self._draw_choice(ui, others, work.table)
        if work.odd:
            tabs = {True: f"Odd cells: {len(work.odd):,}", False: "Points"}
            show = partial(assign, self, "_shows_odd")
            choices(ui, cut_top(result, theme.TARGET), tabs, self._shows_odd, show)
        if work.odd and self._shows_odd:
            self._odd_cells.draw(ui, result)
        elif data := work.data:
            area = self._plane.rect = field_area(result, data.axes)
            ui.rect(area, theme.WELL, 6)
            draw_ticks(ui, area, data.axes)
            draw_axis_names(ui, area, data.axes)
            self._plane.draw_points(ui, data.train + data.test)

    def _draw_footer(self, ui: Ui, rect: FRect) -> None:
        work = self._work
        use = Close(self._use) if work.data and not work.unanswered else None
        button(ui, cut_bottom(cut_right(rect, 200, 16), 52), "Use these points", use, primary=True)
        if work.unanswered:
            text, colour = (
                "Correct or skip the odd cells first. Press one to see its choices.",
                theme.LOSS,
            )
        elif work.data:
            text, colour = " ".join([work.data.description, *work.notes]), theme.TEXT
        else:
            text, colour = work.problem[:1].upper() + work.problem[1:], theme.WRONG
        ui.paragraph(text, rect, colour=colour, middle=True)

    def _raw_rows(self) -> list[Row]:
        with suppress(FileProblem):
            return self._work.file.rows(self._work.layout)[:MAX_TITLE_ROWS]
        return []

    def _draw_layout(self, ui: Ui, rect: FRect) -> None:
        work, (left, right) = self._work, columns(rect, (3, 2))
        asked, found = work.layout, work.table.layout if work.table else work.layout
        if work.file.is_text:
            encoding = asked.encoding or work.file.guessed_encoding
            encoding = next((name for name in ENCODINGS if encoding.startswith(name)), "utf-8")
            _pick(
                ui, left, "Encoding", ENCODINGS, encoding,
                lambda name: work.lay_out(replace(asked, encoding=name)),
            )  # fmt: skip
        else:
            sheets = {name: name for name in work.file.sheet_names}
            sheet = found.sheet or next(iter(sheets), "")
            _pick(ui, left, "Sheet", sheets, sheet, lambda name: work.lay_out(Layout(name)))
        numbers = {0: "none"} | {number: str(number) for number, _ in self._raw_rows()}
        _pick(
            ui, right, "Header row", numbers, found.header_row or 0,
            lambda number: work.lay_out(replace(asked, header_row=number)),
        )  # fmt: skip

    def _draw_choice(self, ui: Ui, places: list[FRect], table: Table) -> None:
        choice, choose = self._work.choice, self._work.choose
        numbers = {column.name: column.name for column in choosing.number_columns(table)}
        labels = {column.name: column.name for column in choosing.label_columns(table)}
        classes = {name: name for name in choosing.classes_on_offer(table, choice.label)}
        first, second = choice.classes
        others = {name: name for name in [*classes, choosing.REST] if name != first}

        def choose_first(name: str) -> None:
            choose(replace(choice, classes=(name, first if name == second else second)))

        across, upward, colour, pair = places
        left, right = columns(pair, 2)
        for place, label, offered, value, chosen in (
            (across, "Across", numbers, choice.x, lambda name: choose(replace(choice, x=name))),
            (upward, "Upward", numbers, choice.y, lambda name: choose(replace(choice, y=name))),
            (colour, "Colour by", labels, choice.label,
             lambda name: choose(choosing.with_label(table, choice, name))),
            (left, "First class", classes, first, choose_first),
            (right, "Second class", others, second,
             lambda name: choose(replace(choice, classes=(first, name)))),
        ):  # fmt: skip
            _pick(ui, place, label, offered, value, chosen)

    def _draw_cells(self, ui: Ui, rect: FRect) -> None:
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
            top = [row for _, row in self._raw_rows()[: SHOWN_ROWS + 1]]
            count = min(max(map(len, top), default=1), SHOWN_COLUMNS)
            shown = [(False, [row[i] if i < len(row) else "" for row in top]) for i in range(count)]
        ui.rect(rect, theme.WELL, 6)
        grid = cells(rect.inflate(-16, 0), len(shown), SHOWN_ROWS + 1, 4)
        for index, (is_chosen, column) in enumerate(shown):
            for row, cell in enumerate(column):
                place, colour = (
                    grid[row * len(shown) + index],
                    theme.TEXT if is_chosen else theme.DIM,
                )
                ui.text(cell_text(cell), place, colour=colour, bold=is_chosen and row == 0)


def _pick(
    ui: Ui, rect: FRect, label: str, offered: Mapping[T, str], value: T, choose: Callable[[T], None]
) -> None:
    def turn(way: int) -> Effect:
        values = list(offered) or [value]
        index = values.index(value) + way if value in values else 0
        return partial(choose, values[index % len(values)])

    stepper(ui, cut_top(rect, 68), label, offered.get(value, str(value)), turn)
