"""A page's formulas and table, filled with the exhibit's live numbers."""

from string import Template

from pygame import FRect

from nnsim.files.lessons import Page
from nnsim.scenes.learn.exhibit import Exhibit
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.controls import Control
from nnsim.ui.effects import assign
from nnsim.ui.formula import TERM_COLOURS, formula, formula_height, formula_width
from nnsim.ui.layout import columns, cut_top, inset

LARGEST = 32


def draw_notes(ui: Ui, rect: FRect, page: Page, exhibit: Exhibit) -> None:
    values, lightable = exhibit.values(), exhibit.colours()
    colours = {**TERM_COLOURS, **lightable}
    lines = [*page.table, *([markup] for markup in page.formulas)]
    lines = [[Template(markup).substitute(values) for markup in line] for line in lines]
    ui.rect(inset(rect, -10, 0), theme.WELL, theme.RADIUS)
    rect = inset(rect, 4, 6)
    heights = [max(formula_height(cell, 1) for cell in line) for line in lines]
    size = min(22 if page.table else LARGEST, int(rect.h / sum(heights)))
    if not page.table:  # one size for all the lines
        widest = max(formula_width(ui, markup, LARGEST) for (markup,) in lines)
        size = min(size, int(LARGEST * rect.w / widest) // 2 * 2)
    spare = min(30, (rect.h - size * sum(heights)) / len(lines))
    cut_top(rect, (rect.h - size * sum(heights) - spare * len(lines)) / 2, 0)
    terms: list[tuple[str, FRect]] = []
    for index, (line, height) in enumerate(zip(lines, heights, strict=True)):
        row = cut_top(rect, height * size + spare, 0)
        if index == exhibit.active_row and page.table:
            ui.rect(inset(row, -10, 0), theme.RAISED, 8)
            ui.rect(inset(row, -10, 0), theme.ACCENT, 8, 2)
        places = columns(row, page.shares or len(line)) if len(line) > 1 else [row]
        for place, markup in zip(places, line, strict=True):
            terms += formula(ui, markup, place, size, colours)

    was_pointing = False
    for index, (term, place) in enumerate(terms):
        if term in lightable:
            control = Control(
                f"term {term} {index}", place, assign(exhibit, "lit", term), focusable=False
            )
            if ui.add(control) is not None:
                ui.animating |= exhibit.lit != term
                exhibit.lit, was_pointing = term, True
    # A tap leaves the term lit; a mouse takes the light with it.
    if exhibit.lit and not was_pointing and "mouse" in ui.input.hands:
        exhibit.lit, ui.animating = "", True
