"""Lets the player choose a table's columns and classes, and shows what each choice gives."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath

from pygame import FRect

from nnsim.files.disk import FileProblem
from nnsim.files.tables import choice as choosing
from nnsim.files.tables.table import Table, cell_text
from nnsim.game.data import Data
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, dialog_frame
from nnsim.ui.effects import Close, Effect
from nnsim.ui.figures.plane import Plane
from nnsim.ui.layout import cells, columns, cut_bottom, cut_right, cut_top, halves, rows, square_in
from nnsim.ui.widgets import button, stepper

SHOWN_ROWS, SHOWN_COLUMNS = 4, 8


class TablePreview(Dialog):
    def __init__(self, table: Table, seed: int, use: Callable[[Data], Effect]) -> None:
        self._table, self._seed, self._use = table, seed, use
        self._plane = Plane()
        self._choose(choosing.first_guess(table))

    def _choose(self, choice: choosing.Choice) -> None:
        self._choice = choice
        self._data: Data | None = None
        try:
            self._data = choosing.load_data(self._table, choice, self._seed)
            self._note = self._data.description
        except FileProblem as problem:
            self._note = str(problem).removeprefix(f"{self._table.name}: ")

    def _options(self) -> dict[str, tuple[str, list[str], Callable[[str], choosing.Choice]]]:
        """By label: the value now, the values on offer, and the choice that one leads to."""
        table, choice = self._table, self._choice
        numbers = [column.name for column in choosing.number_columns(table)]
        labels = [column.name for column in choosing.label_columns(table)]
        classes = list(choosing.find_column(table, choice.label).classes.values())
        first, second = choice.classes
        return {
            "Across": (choice.x, numbers, lambda name: replace(choice, x=name)),
            "Upward": (choice.y, numbers, lambda name: replace(choice, y=name)),
            "Colour by": (choice.label, labels, partial(choosing.with_label, table, choice)),
            "First class": (
                first,
                classes,
                lambda name: replace(choice, classes=(name, first if name == second else second)),
            ),
            "Second class": (
                second,
                [name for name in dict.fromkeys([*classes, choosing.REST]) if name != first],
                lambda name: replace(choice, classes=(first, name)),
            ),
        }

    def _turn(self, label: str, way: int) -> Effect:
        value, offered, chosen = self._options()[label]
        index = offered.index(value) + way if value in offered else 0
        return lambda: self._choose(chosen(offered[index % len(offered)]))

    def draw(self, ui: Ui) -> None:
        title = f"What should it learn from {PurePath(self._table.name).name}?"
        inside = dialog_frame(ui, title, 1000, 680)
        self._draw_cells(ui, cut_top(inside, 26 * (SHOWN_ROWS + 1), 12))
        footer = cut_bottom(inside, 48)
        use = Close(self._use(self._data)) if self._data else None
        button(ui, cut_right(footer, 200), "Use these points", use, primary=True)
        ui.paragraph(
            self._note, footer, colour=theme.DIM if self._data else theme.WRONG, middle=True
        )
        options, picture = halves(inside, (3, 2), 20)
        top, middle, bottom = rows(options, 3, 16)
        places = [*columns(top, 2), middle, *columns(bottom, 2)]
        for place, (label, (value, _, _)) in zip(places, self._options().items(), strict=True):
            stepper(ui, cut_top(place, 72), label, value, partial(self._turn, label))
        self._plane.rect = square_in(picture)
        ui.rect(self._plane.rect, theme.WELL, 6)
        if self._data:
            self._plane.draw_points(ui, self._data.train + self._data.test)

    def _draw_cells(self, ui: Ui, rect: FRect) -> None:
        chosen = (self._choice.x, self._choice.y, self._choice.label)
        everything = self._table.columns
        kept = sorted(everything, key=lambda column: column.name not in chosen)[:SHOWN_COLUMNS]
        shown = [column for column in everything if column in kept]
        ui.rect(rect, theme.WELL, 6)
        grid = cells(rect.inflate(-16, 0), len(shown), SHOWN_ROWS + 1, 4)
        for index, column in enumerate(shown):
            colour = theme.TEXT if column.name in chosen else theme.FAINT
            texts = [column.name, *map(cell_text, column.cells[:SHOWN_ROWS])]
            for row, text in enumerate(texts):
                ui.text(text, grid[row * len(shown) + index], theme.SMALL, colour, bold=row == 0)
