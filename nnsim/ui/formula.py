"""Sets formulas from a little markup.

z_{A}  x^{2}      subscript, superscript
\\frac{a}{b}       fraction
<name:text>       a term, which the caller can colour and point at
⊙                 drawn, since the typeface lacks it
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from pygame import FRect

from nnsim.messages import Text
from nnsim.ui import fonts, theme
from nnsim.ui.canvas import SHARES, Align, Canvas, Written
from nnsim.ui.geometry import box
from nnsim.ui.layout import Node, Widths
from nnsim.ui.styles import BODY, STORY, Style
from nnsim.ui.theme import Colour

TOKEN = re.compile(r"_\{|\^\{|\\frac\{|<[\w.-]+:|[{}>⊙]|[^_^\\<>{}⊙]+|.")
SCRIPT = 0.7
Sizes = tuple[int, int]  # in pixels: of the formula, and the least for its scripts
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
class Run:
    pieces: list[Piece] = field(default_factory=list)
    width: float = 0
    plain: str = ""  # the formula as one line of ordinary text

    def put(self, row: "Run", x: float, y: float) -> None:
        self.pieces += [replace(piece, x=piece.x + x, y=piece.y + y) for piece in row.pieces]
        self.width = max(self.width, x + row.width)


def _read(tokens: Iterator[str], size: int, least: int, term: str) -> Run:
    """Lays out tokens up to the next closing bracket."""
    row = Run()
    for token in tokens:
        if token in "}>":
            break
        if token in ("_{", "^{"):
            script = _read(tokens, max(round(size * SCRIPT), least), least, term)
            row.put(script, row.width, size * (0.28 if token == "_{" else -0.3))
            row.plain += token[0] + script.plain
        elif token == "\\frac{":
            top = _read(tokens, max(round(size * 0.9), least), least, term)
            next(tokens)
            bottom = _read(tokens, max(round(size * 0.9), least), least, term)
            left, width = row.width, max(top.width, bottom.width) + size * 0.2
            row.put(top, left + (width - top.width) / 2, -size * 0.6)
            row.put(bottom, left + (width - bottom.width) / 2, size * 0.62)
            row.put(Run([Piece(FRACTION_BAR, 0, size * 0.05, width, size, term)], width), left, 0)
            row.plain += f"{top.plain}/{bottom.plain}"
        elif token[0] == "<" and token[-1] == ":":
            inner = _read(tokens, size, least, token[1:-1])
            row.put(inner, row.width, 0)
            row.plain += inner.plain
        else:
            width = size * 0.75 if token == "⊙" else fonts.width(token, size, False)
            row.put(Run([Piece(token, 0, 0, width, size, term)], width), row.width, 0)
            row.plain += token
    return row


@lru_cache(maxsize=300)
def _layout(markup: str, pixels: Sizes) -> Run:
    return _read(iter(TOKEN.findall(markup)), *pixels, "")


def _breaks(markup: str) -> Iterator[tuple[int, str, str]]:
    """Each space where a line may end, with the markup that closes and reopens the terms there."""
    opened: list[str] = []
    for match in TOKEN.finditer(markup):
        token = match[0]
        if token[-1] == "{" or (token[0] == "<" and token[-1] == ":"):
            opened.append(token)
        elif token in "}>":
            opened = opened[:-1]
        elif all(each[0] == "<" for each in opened):
            for space in re.finditer(" +", token):
                if markup[: match.start() + space.start()].strip():
                    yield match.start() + space.start(), ">" * len(opened), "".join(opened)


@lru_cache(maxsize=300)
def _lines(markup: str, pixels: Sizes, room: int) -> tuple[str, ...]:
    """Breaks before an equals sign or after a comma, if that fills a third of the line."""
    if _layout(markup, pixels).width <= room:
        return (markup,)
    options = [
        (markup[:at] + closing, reopening + markup[at:].lstrip(), width)
        for at, closing, reopening in _breaks(markup)
        if (width := _layout(markup[:at] + closing, pixels).width) <= room
    ]
    if not options:
        return (markup,)
    natural = [o for o in options if o[2] > room / 3 and (o[0][-1] == "," or o[1][:1] == "=")]
    first, rest, _width = (natural or options)[-1]
    return first, *_lines(rest, pixels, room)


def _pitch(markup: str, size: float) -> float:
    return size * (2.5 if "\\frac" in markup else 1.45)


@dataclass
class Formula(Node):
    """`on_term` is told where each term is drawn."""

    markup: Text
    style: Style = STORY
    colours: Mapping[str, Colour] = field(default_factory=lambda: TERM_COLOURS)
    align: Align = "left"
    on_term: Callable[[Canvas, str, FRect], None] | None = None

    def widths(self, canvas: Canvas) -> Widths:
        width = (_layout(str(self.markup), self._sizes(canvas)).width + 1) / canvas.scale
        return min(width, 5 * self.style.size), width

    def height(self, canvas: Canvas, width: float) -> float:
        return sum(_pitch(line, self.style.size) for line in self._wrapped(canvas, width))

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        y = rect.centery - self.height(canvas, rect.w) / 2
        for line in self._wrapped(canvas, rect.w):
            place = FRect(rect.x, y, rect.w, _pitch(line, self.style.size))
            self._draw_line(canvas, line, place)
            y = place.bottom

    def _sizes(self, canvas: Canvas) -> Sizes:
        return canvas.px(self.style.size), canvas.px(BODY.size)

    def _wrapped(self, canvas: Canvas, width: float) -> tuple[str, ...]:
        return _lines(str(self.markup), self._sizes(canvas), round(width * canvas.scale))

    def _draw_line(self, canvas: Canvas, markup: str, rect: FRect) -> None:
        scale, size = canvas.scale, self.style.size
        row = _layout(markup, self._sizes(canvas))
        left = rect.x + (rect.w - row.width / scale) * SHARES[self.align]
        for piece in row.pieces:
            colour, width = self.colours.get(piece.term, theme.TEXT), piece.width / scale
            centre = (left + piece.x / scale + width / 2, rect.centery + piece.y / scale)
            if piece.text == FRACTION_BAR:
                canvas.rect(box(centre, width, size / 16), colour)
            elif piece.text == "⊙":
                canvas.icon("odot", centre, width, colour)
            else:
                canvas.stamp(fonts.render(piece.text, piece.size, False, colour), centre)
            if piece.term and self.on_term:
                self.on_term(canvas, piece.term, box(centre, width, piece.size * 1.2 / scale))
        place = FRect(left, rect.y + 0.2 * size, row.width / scale, rect.h - 0.4 * size)
        if row.plain:
            canvas.drawing.written.append(Written(row.plain, place, place.w > rect.w + 1, size))
