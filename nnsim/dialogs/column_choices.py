"""The part of a table's preview that says what to predict, and from which columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from pygame import FRect

from nnsim.core.heads import MAX_CLASSES
from nnsim.files.tables import choice as choosing
from nnsim.files.tables.columns import Column as TableColumn
from nnsim.files.tables.fitting import can_be_input, why_unfit
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.table import Table
from nnsim.game.own_words import shortened
from nnsim.messages import NO_TEXT, Text, _, headed, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.figures.labels import fitting
from nnsim.ui.layout import Column, Node, Picture, Rest, Row, Share
from nnsim.ui.paging import PagedGrid
from nnsim.ui.styles import BUTTON
from nnsim.ui.widgets import Button, caption, choices, stepper

T = TypeVar("T")


def pick(
    id: str, label: Text, offered: Mapping[T, Text], value: T, choose: Callable[[T], None]
) -> Node:
    def turn(way: int) -> Effect:
        values = list(offered) or [value]
        index = values.index(value) + way if value in values else 0
        return Call(choose, values[index % len(values)])

    return stepper(id, caption(label), offered.get(value, verbatim(value)), turn)


def _tick(id: str, name: str, is_on: bool, effect: Effect, hint: Text = NO_TEXT) -> Node:
    def draw(canvas: Canvas, rect: FRect) -> None:
        text = verbatim(fitting(canvas, name, BUTTON, rect.w - 40))
        icon, tint = ("tick", theme.GOOD) if is_on else ("ring", theme.FAINT)
        button = Button(
            id, text, effect, icon=icon, chosen=is_on, tint=tint, hint=hint, one_line=True
        )
        button.draw(canvas, rect)

    return Picture(draw)


@dataclass(eq=False)
class ColumnChoices:
    work: TableImport
    shows_classes: bool = False

    def layout(self, table: Table) -> Node:
        choice = self.work.choice
        answers = {c.name: verbatim(shortened(c.name, 34)) for c in choosing.answer_columns(table)}
        answer, kind = choosing.find_column(table, choice.answer), None
        if answer.is_numbers and answer.has_classes(MAX_CLASSES):  # it may be either
            kinds = {False: _("classes"), True: _("a number")}
            kind = Share(pick("as", _("As"), kinds, bool(choice.target), self._predict_as), 2)
        top = Row(
            Share(pick("predict", _("Predict"), answers, answer.name, self._predict), 5), kind
        )
        on_classes = self.shows_classes and bool(choice.label)
        inputs = _("Inputs: {count}", count=len(choice.inputs))
        tabs = [("inputs", inputs, Call(self._show, False), not on_classes)]
        if choice.label:
            count = len(self.work.data.class_names) if self.work.data else len(self._classes(table))
            tabs.append(
                ("classes", _("Classes: {count}", count=count), Call(self._show, True), on_classes)
            )
        ticks = self._class_ticks(table) if on_classes else self._input_ticks(table, answer)
        return Column(top, choices(tabs), Rest(ticks), gap=6)

    def _show(self, shows_classes: bool) -> None:
        self.shows_classes = shows_classes

    def _predict(self, name: str, as_number: bool | None = None) -> None:
        """What was the answer becomes an input, if it is fit to be one."""
        table, old = self.work.table, self.work.choice
        assert table
        was = choosing.find_column(table, old.answer)
        wanted = {*old.inputs, *([] if why_unfit(was) else [was.name])}
        inputs = tuple(column.name for column in table.columns if column.name in wanted)
        self.work.choose(choosing.with_answer(table, replace(old, inputs=inputs), name, as_number))

    def _predict_as(self, as_number: bool) -> None:
        self._predict(self.work.choice.answer, as_number)

    def _input_ticks(self, table: Table, answer: TableColumn) -> Node:
        chosen = self.work.choice.inputs
        columns = [column for column in self.work.by_fitness if column is not answer]

        def tick(index: int) -> Node:
            column = columns[index]
            effect: Effect = Call(self._toggle_input, column.name)
            if not can_be_input(column):
                effect = Toast(_("An input needs numbers, or a few words that repeat."))
            name, why = column.name[:200], why_unfit(column)
            hint = headed(name, why) if why else verbatim(name)
            return _tick(f"input-{column.name}", column.name, column.name in chosen, effect, hint)

        return PagedGrid("inputs", len(columns), tick, 2)

    def _toggle_input(self, name: str) -> None:
        table, old = self.work.table, self.work.choice
        assert table
        wanted = set(old.inputs) ^ {name}
        inputs = tuple(column.name for column in table.columns if column.name in wanted)
        left_out = tuple(each for each in old.left_out if each[0] != name)
        self.work.choose(replace(old, inputs=inputs, left_out=left_out))

    def _classes(self, table: Table) -> list[str]:
        choice = self.work.choice
        return list(choice.classes or choosing.find_column(table, choice.label).classes.values())

    def _class_ticks(self, table: Table) -> Node:
        offered, chosen = (
            choosing.classes_on_offer(table, self.work.choice.label),
            self._classes(table),
        )

        def tick(index: int) -> Node:
            name = offered[index]
            after = tuple(each for each in offered if (each in chosen) != (each == name))
            effect: Effect = Call(self.work.choose, replace(self.work.choice, classes=after))
            if not 1 <= len(after) <= MAX_CLASSES:
                text = _("Tick up to {most} classes. One alone is set against the rest.")
                effect = Toast(text.of(most=MAX_CLASSES))
            return _tick(f"class-{name}", name, name in chosen, effect)

        return PagedGrid("classes", len(offered), tick, 2)
