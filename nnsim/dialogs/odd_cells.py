"""The list of a table's odd cells, where each can be corrected, kept or skipped."""

from dataclasses import dataclass

from nnsim.files.tables.cells import cell_text
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.numbers import LARGEST
from nnsim.files.tables.values import OddCell, Oddity
from nnsim.game.kinds import Number
from nnsim.messages import NO_TEXT, Text, _, joined, local, verbatim
from nnsim.ui import theme
from nnsim.ui.dialogs import Answer, MessageBox
from nnsim.ui.effects import Call, Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import Column, Node, Rest, flow
from nnsim.ui.paging import PagedGrid
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Button

ACROSS = 3


@dataclass
class OddCells:
    work: TableImport

    def layout(self) -> Node:
        work, waiting = self.work, set(self.work.unanswered)
        first = Label(_sentence((work.unanswered or work.odd)[0]), colour=theme.LOSS)
        cells = PagedGrid(
            "odd-cells",
            len(work.odd),
            lambda i: self._cell(work.odd[i], work.odd[i] in waiting),
            ACROSS,
            footer=[first],
        )
        return Column(Rest(cells), self._answers_for_all())

    def _cell(self, cell: OddCell, is_waiting: bool) -> Node:
        answers = self.work.answers
        value = answers.get(cell.place, cell.plain if cell.oddity is Oddity.FAR_OUT else None)
        label = _("Row {row}: {text}", row=cell.row, text=cell.text[:9] or _("too long"))
        is_open, becomes = is_waiting or (value is not None and cell.place not in answers), NO_TEXT
        if is_open and cell.likely is not None:
            becomes = verbatim(local(f"{cell.likely:.6g}?"))
        elif not is_open and (value is None or value != cell.plain):
            becomes = _("skip") if value is None else verbatim(local(f"{value:.6g}"))
        icon, tint = ("help", theme.LOSS) if is_open else ("tick", theme.GOOD)
        id = f"odd-{cell.row}-{cell.column}"
        return Button(
            id, joined([label, becomes], " → "), Call(self._ask, cell), icon=icon, tint=tint
        )

    def _answers_for_all(self) -> Node:
        """What has been answered one by one stays as it is, while any cell is left."""
        work, answers = self.work, self.work.answers
        left = [cell for cell in work.odd if cell.place not in answers] or work.odd
        likely: dict[OddCell, float | None] = {c: c.likely for c in left if c.likely is not None}
        typed: dict[OddCell, float | None] = {c: c.plain for c in left if c.plain is not None}
        offers = (
            ("use-suggestions", _("Use suggestions"), likely, True),
            ("keep-as-typed", _("Keep as typed"), typed, False),
            ("skip-these-rows", _("Skip these rows"), dict.fromkeys(left), not (likely or typed)),
        )
        return flow(
            Button(id, label, Call(work.answer, values), primary=is_best and bool(work.unanswered))
            for id, label, values, is_best in offers
            if values
        )

    def _ask(self, cell: OddCell) -> Effect:
        def give(value: float | None) -> Effect:
            return Call(self.work.answer, {cell: value})

        def typed(text: str) -> Effect:
            try:
                return give(Number(-LARGEST, LARGEST).parse(text))
            except ValueError:
                raise ValueError(_("Type a number, with no unit.")) from None

        answers = [Answer("skip-the-row", _("Skip the row"), give(None))]
        if self.work.selection and cell.column in self.work.selection.number_names:
            ask = Prompt(_("Row {row}", row=cell.row), typed, numeric=True)
            answers.append(Answer("type-a-number", _("Type a number"), ask))
        for id, label, value in (
            ("keep", _("Keep {value}"), cell.plain),
            ("use", _("Use {value}"), cell.likely),
        ):
            if value is not None:
                answers.append(Answer(id, label.of(value=cell_text(value)), give(value)))
        column = _("Column: {name}", name=cell.column) if cell.column else NO_TEXT
        return MessageBox(_("An odd cell"), joined([_sentence(cell), column], "\n"), answers)


def _sentence(cell: OddCell) -> Text:
    what = _("Row {row}: {cause}", row=cell.row, cause=cell.cause) if cell.column else cell.cause
    return joined([what, _("Is it {value:.10g}?", value=cell.likely) if cell.likely else NO_TEXT])
