"""The list of a table's odd cells, where each can be corrected, kept or skipped."""

from functools import partial

from pygame import FRect

from nnsim.files.tables.cells import cell_text
from nnsim.files.tables.importing import TableImport
from nnsim.files.tables.numbers import LARGEST
from nnsim.files.tables.values import OddCell, Oddity
from nnsim.game.kinds import Number
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Message
from nnsim.ui.effects import Effect
from nnsim.ui.layout import cells, columns, cut_bottom, cut_right, cut_top
from nnsim.ui.prompt import Prompt
from nnsim.ui.widgets import Pages, button

PITCH = theme.TARGET + 4


class OddCells:
    def __init__(self, work: TableImport) -> None:
        self._work, self.pages = work, Pages()

    def draw(self, ui: Ui, rect: FRect) -> None:
        work, answers = self._work, self._work.answers
        self._draw_answers_for_all(ui, cut_bottom(rect, theme.TARGET))
        across, down = max(1, int(rect.w // 205)), max(1, int((rect.h - PITCH) // PITCH))
        heading = cut_top(rect, theme.TARGET, 4)
        shown = self.pages.draw(ui, heading, work.odd, across * down)
        if len(shown) < len(work.odd):
            cut_right(heading, 220)
        first = (work.unanswered or work.odd)[0]
        ui.paragraph(_sentence(first), heading, colour=theme.LOSS, middle=True)
        waiting = set(work.unanswered)
        places = cells(cut_top(rect, down * PITCH - 4), across, down, 4)
        for place, cell in zip(places, shown, strict=False):
            value = answers.get(cell.place, cell.plain if cell.oddity is Oddity.FAR_OUT else None)
            label = f"Row {cell.row}: {cell.text[:9] or 'too long'}"
            is_open = cell in waiting or (value is not None and cell.place not in answers)
            if is_open and cell.likely is not None:
                label += f" → {cell.likely:.6g}?"
            elif not is_open and (value is None or value != cell.plain):
                label += " → skip" if value is None else f" → {value:.6g}"
            icon, tint = ("help", theme.LOSS) if is_open else ("tick", theme.GOOD)
            ask = partial(self._ask, cell)
            button(ui, place, label, ask, icon=icon, tint=tint, name=f"odd {cell.row}")

    def _draw_answers_for_all(self, ui: Ui, rect: FRect) -> None:
        """What has been answered one by one stays as it is, while any cell is left."""
        work, answers = self._work, self._work.answers
        left = [cell for cell in work.odd if cell.place not in answers] or work.odd
        likely = {cell: cell.likely for cell in left if cell.likely is not None}
        offers: dict[str, dict[OddCell, float | None]] = {
            "Use suggestions": dict(likely),
            "Keep as typed": {cell: cell.plain for cell in left if cell.plain is not None},
            "Skip these rows": dict.fromkeys(left),
        }
        offers = {label: values for label, values in offers.items() if values}
        for index, (place, label) in enumerate(
            zip(columns(rect, len(offers)), offers, strict=True)
        ):
            is_next = bool(work.unanswered) and index == 0 and label != "Keep as typed"
            button(ui, place, label, partial(work.answer, offers[label]), primary=is_next)

    def _ask(self, cell: OddCell) -> Effect:
        def give(value: float | None) -> Effect:
            return partial(self._work.answer, {cell: value})

        answers: list[tuple[str, Effect]] = [("Skip the row", give(None))]
        if cell.column and cell.column != self._work.choice.label:
            number = Number(-LARGEST, LARGEST)

            def typed(text: str) -> Effect:
                try:
                    return give(number.parse(text))
                except ValueError:
                    raise ValueError("Type a number, with no unit.") from None

            answers.append(("Type a number", Prompt(f"Row {cell.row}", typed, numeric=True)))
        for verb, value in (("Keep", cell.plain), ("Use", cell.likely)):
            if value is not None:
                answers.append((f"{verb} {cell_text(value)}", give(value)))
        column = f"\nColumn: {cell.column}" if cell.column else ""
        return Message("An odd cell", _sentence(cell) + column, answers)


def _sentence(cell: OddCell) -> str:
    what = f'Row {cell.row}: "{cell.text[:20]}"' if cell.column else f"Row {cell.row}"
    return f"{what} {cell.cause}" + (f" Is it {cell.likely:.10g}?" if cell.likely else "")
