"""Sets formulas from a little markup.

z_{A}  x^{2}      subscript, superscript
\\frac{a}{b}       fraction
<name:text>       a term, which the caller can colour and point at
⊙                 drawn, since the typeface lacks it
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pygame import FRect

from nnsim.ui import fonts, theme
from nnsim.ui.canvas import SHARES, Align, Canvas, Written
from nnsim.ui.layout import box
from nnsim.ui.theme import Colour

TOKEN = re.compile(r"_\{|\^\{|\\frac\{|<[\w.-]+:|[{}>⊙]|[^_^\\<>{}⊙]+|.")
SCRIPT = 0.7
FRACTION_BAR = "―"
TERM_COLOURS = {
    "forward": theme.FORWARD,
    "backward": theme.BACKWARD,
    "loss": theme.LOSS,
    "weight": theme.POSITIVE,
    "bias": theme.NEGATIVE,
    "dim": theme.DIM,
}


@dataclass(frozen=True)
class Piece:
    """A run of text or a fraction bar: its left end and its middle height, in pixels."""

    text: str
    x: float
    y: float
    width: float
    size: int
    term: str


@dataclass
class Row:
    pieces: list[Piece] = field(default_factory=list)
    width: float = 0
    plain: str = ""  # the formula as one line of ordinary text

    def put(self, row: "Row", x: float, y: float) -> None:
        self.pieces += [replace(piece, x=piece.x + x, y=piece.y + y) for piece in row.pieces]
        self.width = max(self.width, x + row.width)


def _read(tokens: Iterator[str], size: int, term: str) -> Row:
    """Lays out tokens up to the next closing bracket."""
    row = Row()
    for token in tokens:
        if token in "}>":
            break
        if token in ("_{", "^{"):
            script = _read(tokens, round(size * SCRIPT), term)
            row.put(script, row.width, size * (0.28 if token == "_{" else -0.3))
            row.plain += token[0] + script.plain
        elif token == "\\frac{":
            top = _read(tokens, round(size * 0.9), term)
            next(tokens)
            bottom = _read(tokens, round(size * 0.9), term)
            left, width = row.width, max(top.width, bottom.width) + size * 0.2
            row.put(top, left + (width - top.width) / 2, -size * 0.6)
            row.put(bottom, left + (width - bottom.width) / 2, size * 0.62)
            row.put(Row([Piece(FRACTION_BAR, 0, size * 0.05, width, size, term)], width), left, 0)
            row.plain += f"{top.plain}/{bottom.plain}"
        elif token[0] == "<" and token[-1] == ":":
            inner = _read(tokens, size, token[1:-1])
            row.put(inner, row.width, 0)
            row.plain += inner.plain
        else:
            width = size * 0.75 if token == "⊙" else fonts.width(token, size, False)
            row.put(Row([Piece(token, 0, 0, width, size, term)], width), row.width, 0)
            row.plain += token
    return row


@lru_cache(maxsize=300)
def _layout(markup: str, pixels: int) -> Row:
    return _read(iter(TOKEN.findall(markup)), pixels, "")


def formula_width(canvas: Canvas, markup: str, size: float) -> float:
    return _layout(markup, canvas.px(size)).width / canvas.scale


def formula_height(markup: str, size: float) -> float:
    return size * (2.5 if "\\frac" in markup else 1.45)


def formula(
    canvas: Canvas,
    markup: str,
    rect: FRect,
    size: float = theme.LARGE,
    colours: Mapping[str, Colour] = TERM_COLOURS,
    align: Align = "left",
) -> list[tuple[str, FRect]]:
    """Draws a formula, shrunk to fit if need be, and returns where its terms are."""
    scale, pixels = canvas.scale, canvas.px(size)
    row = _layout(markup, pixels)
    while row.width > rect.w * scale and pixels > canvas.px(size * 0.6):
        pixels = min(
            pixels - 1, max(int(pixels * rect.w * scale / row.width), canvas.px(size * 0.6))
        )
        row = _layout(markup, pixels)
    left = rect.x + (rect.w - row.width / scale) * SHARES[align]
    terms = []
    for piece in row.pieces:
        colour = colours.get(piece.term, theme.TEXT)
        centre = (left + (piece.x + piece.width / 2) / scale, rect.centery + piece.y / scale)
        if piece.text == FRACTION_BAR:
            canvas.rect(box(centre, piece.width / scale, size / 16), colour)
        elif piece.text == "⊙":
            canvas.icon("odot", centre, piece.width / scale, colour)
        else:
            canvas.stamp(fonts.render(piece.text, piece.size, False, colour), centre)
        if piece.term:
            terms.append((piece.term, box(centre, piece.width / scale, piece.size * 1.2 / scale)))
    height = formula_height(markup, pixels / scale) - 0.4 * pixels / scale
    place = FRect(left, rect.centery - height / 2, row.width / scale, height)
    canvas.written.append(Written(row.plain, place, place.w > rect.w + 1))
    return terms
