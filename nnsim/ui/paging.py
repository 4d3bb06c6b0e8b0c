"""What is too long for its room is shown a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.effects import TurnPage
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import SPRING, AtLeast, Column, FirstFit, Grow, Node, Picture, Rest, Row, grid
from nnsim.ui.styles import roomier
from nnsim.ui.theme import GAP, TARGET
from nnsim.ui.widgets import Button

PLACE = _("{number} of {count}")


def page_of(canvas: Canvas, id: str, count: int) -> int:
    return min(int(canvas.look(("page", id))), max(count - 1, 0))


def page_buttons(id: str, count: int, name: str = "page", words: Text = PLACE) -> Node | None:
    """None if there is only one page. A second pair on one screen needs another `name`."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        page = page_of(canvas, id, count)
        back, on = (
            Button(
                f"{name}-{side}",
                NO_TEXT,
                TurnPage(id, to) if 0 <= to < count else None,
                icon=side,
                shortcut=key,
            )
            for side, to, key in (
                ("left", page - 1, Intent.PREVIOUS_PAGE),
                ("right", page + 1, Intent.NEXT_PAGE),
            )
        )
        where = OneLine(words.of(number=page + 1, count=count), colour=theme.DIM, align="centre")
        whole = Row(AtLeast(back, 56), Grow(where), AtLeast(on, 56))
        FirstFit(whole, Row(Grow(back), Grow(on))).draw(canvas, rect)

    return Picture(draw, roomier(236, 0.4), TARGET) if count > 1 else None


class Paged(Column):
    """A column that breaks between its children, and between the lines of a label.

    One that can share a screen with another is not `is_main`, so that their buttons differ.
    """

    weight = 1

    def __init__(
        self, id: str, *children: Node | None, gap: float = GAP, is_main: bool = True
    ) -> None:
        super().__init__(*children, gap=gap)
        self.id, self._buttons_name = id, "page" if is_main else id

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if self.height(canvas, rect.w) <= rect.h + 1:
            super().draw(canvas, rect)
            return
        pages, room = [list[Node]()], rect.h - TARGET - 4
        left = room
        for child in self.children:
            is_long = type(child) is Label and child.height(canvas, rect.w) > room / 2
            for piece in (
                child.lines(canvas, rect.w) if isinstance(child, Label) and is_long else [child]
            ):
                height = piece.height(canvas, rect.w)
                if height > left and pages[-1]:
                    pages, left = [*pages, []], room
                pages[-1].append(piece)
                left -= height
            pages[-1].append(AtLeast(Node(), 0, min(self.gap, max(left, 0))))
            left -= self.gap
        shown = Column(*pages[page_of(canvas, self.id, len(pages))], gap=0)
        Column(
            Rest(shown), Row(SPRING, page_buttons(self.id, len(pages), self._buttons_name)), gap=4
        ).draw(canvas, rect)


@dataclass
class PagedGrid(Node):
    """Cells of one height, made only for the page that is shown, above a row for buttons."""

    id: str
    count: int
    cell: Callable[[int], Node]
    across: int
    cell_height: float = TARGET
    footer: Sequence[Node | None] = ()
    buttons_name: str = "page"
    weight = 1

    def _pitch(self, canvas: Canvas, width: float) -> float:
        """Larger text may make the cells higher than was asked for."""
        needed = self.cell(0).height(canvas, width / self.across - 6) if self.count else 0
        return max(self.cell_height, needed) + 6

    def _foot(self, canvas: Canvas, width: float) -> float:
        return max(Row(*self.footer).height(canvas, width - 2 * GAP), TARGET)

    def height(self, canvas: Canvas, width: float) -> float:
        return (
            ceil(self.count / self.across) * self._pitch(canvas, width)
            + self._foot(canvas, width)
            + 2
        )

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        down = max(1, int((rect.h - self._foot(canvas, rect.w)) / self._pitch(canvas, rect.w)))
        size = self.across * down
        pages = ceil(self.count / size)
        first = page_of(canvas, self.id, pages) * size
        shown = range(first, min(first + size, self.count))
        cells = [AtLeast(self.cell(index), 0, self.cell_height) for index in shown]
        footer = Row(*self.footer, SPRING, page_buttons(self.id, pages, self.buttons_name))
        Column(Rest(grid(cells, self.across, 6)), footer, gap=0).draw(canvas, rect)
