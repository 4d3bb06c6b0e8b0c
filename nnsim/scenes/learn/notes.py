"""A page's formulas and table, filled with the exhibit's live numbers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from string import Template

from pygame import FRect

from nnsim.files.lessons import Page
from nnsim.messages import Text, authored, verbatim
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call
from nnsim.ui.formula import TERM_COLOURS, Formula
from nnsim.ui.layout import Card, Column, Grow, Middle, Node, Pad, Row, Share, Stack, Unseen
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, LEAD, PROSE, READING, SPACIOUS, STORY, Display, Style
from nnsim.ui.theme import Colour

VALUE = re.compile(r"\$\w+")
UNSEEN = re.compile(r"<\w+:|[>{}^_]|\\frac")


@dataclass(frozen=True)
class Term:
    name: str


@dataclass(frozen=True)
class Notes:
    page: Page
    values: tuple[tuple[str, str | Text], ...]
    colours: tuple[tuple[str, Colour], ...]  # of the terms that can be lit
    active_row: int | None
    light: Callable[[str], None]

    @classmethod
    def of(cls, page: Page, exhibit: Exhibit, light: Callable[[str], None]) -> "Notes":
        values, colours = tuple(exhibit.values().items()), tuple(exhibit.colours().items())
        return cls(page, values, colours, exhibit.active_row, light)


def _style(page: Page) -> Style:
    """By how much the page holds. A line that is still too long is broken."""
    if Display.text_size > 100:
        return BODY
    if page.table:
        return LEAD if len(page.table) > 6 else STORY
    longest = max(
        len(UNSEEN.sub("", VALUE.sub("0.00", markup)).strip()) for markup in page.formulas
    )
    return PROSE if longest > 46 else READING if longest > 40 else SPACIOUS


def note_lines(notes: Notes) -> list[Node]:
    page, values, lightable = notes.page, dict(notes.values), dict(notes.colours)
    colours, style = {**TERM_COLOURS, **lightable}, _style(notes.page)

    def on_term(canvas: Canvas, term: str, place: FRect) -> None:
        if term in lightable:
            id, light = f"term-{term}-{place.x:.0f}-{place.y:.0f}", Call(notes.light, term)
            canvas.add(Control(id, place, light, focusable=False, about=Term(term)))

    def cell(markup: str) -> Node:
        filled = Template(str(authored(markup))).safe_substitute(values)
        return Formula(verbatim(filled), style, colours, on_term=on_term)

    def row(index: int, cells: list[str]) -> Node:
        shares = [1, *page.shares] if page.shares else [1] * len(cells)
        # The first column is as wide as its longest cell, and the others share what is left.
        first = Stack(cell(cells[0]), *(Unseen(cell(other[0])) for other in page.table))
        rest = (
            Share(cell(markup), share) for markup, share in zip(cells[1:], shares[1:], strict=True)
        )
        line = Row(first, *rest, gap=18)
        if index == notes.active_row:
            return Card(line, 8, 1, theme.ACCENT, theme.RAISED)
        return Pad(line, 8, 1)

    lines = [row(index, cells) for index, cells in enumerate(page.table)]
    lines += [Pad(cell(markup), 8, 0 if page.table else 7) for markup in page.formulas]
    return lines


@panel
def notes_panel(notes: Notes) -> Node:
    lines = note_lines(notes)
    spaced = Column(*map(Grow, lines), gap=0) if notes.page.table else Middle(Column(*lines, gap=2))
    return Card(spaced, 2, 4, theme.WELL, theme.WELL)
