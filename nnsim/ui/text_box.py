"""A box of text with a caret and a selection."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from nnsim.input.actions import Intent
from nnsim.messages import verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control, Drag
from nnsim.ui.geometry import inset
from nnsim.ui.styles import PROSE

TEXT_BOX = "text"  # the id of its control


@dataclass
class TextBox:
    """The selection runs from `anchor` to `caret`."""

    text: str
    longest: int
    caret: int = 0
    anchor: int = 0

    @property
    def selection(self) -> slice:
        return slice(*sorted((self.anchor, self.caret)))

    def move(self, place: int, selecting: bool = False) -> None:
        self.caret = min(max(place, 0), len(self.text))
        self.anchor = self.anchor if selecting else self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def insert(self, text: str) -> None:
        before, after = self.text[: self.selection.start], self.text[self.selection.stop :]
        text = "".join(filter(str.isprintable, re.sub(r"\s+", " ", text[:10_000])))
        text = (text if before else text.lstrip())[: max(self.longest - len(before + after), 0)]
        self.text = before + text + after
        self.move(len(before + text))

    def edit(self, intent: Intent, selecting: bool = False) -> bool:
        """Says whether the intent is one that a text box knows."""
        chosen = self.selection
        keeps_place = chosen.start < chosen.stop and not selecting
        match intent:
            case Intent.LEFT:
                self.move(chosen.start if keeps_place else self.caret - 1, selecting)
            case Intent.RIGHT:
                self.move(chosen.stop if keeps_place else self.caret + 1, selecting)
            case Intent.HOME | Intent.END:
                self.move(0 if intent is Intent.HOME else len(self.text), selecting)
            case Intent.DELETE | Intent.DELETE_AHEAD:
                if chosen.start == chosen.stop:
                    self.move(self.caret + (-1 if intent is Intent.DELETE else 1), True)
                self.insert("")
            case Intent.SELECT_ALL:
                self.select_all()
            case _:
                return False
        return True

    def draw(self, canvas: Canvas, rect: FRect, shown: str) -> None:
        """`shown` stands for the text, letter for letter."""
        canvas.card(rect, theme.POSITIVE, theme.WELL)
        room = inset(rect, 12, 6)

        def width(start: int, stop: int) -> float:
            return canvas.text_width(shown[start:stop], PROSE) - canvas.text_width("", PROSE)

        lines = _lines(shown, lambda start, stop: width(start, stop) <= room.w - 4)
        current = max(index for index, line in enumerate(lines) if line.start <= self.caret)
        count = max(1, int((room.h + 1) // PROSE.pitch))
        lines = lines[max(0, current + 1 - count) :][:count]
        top = room.centery - PROSE.pitch / 2 if count == 1 else room.y
        for index, line in enumerate(lines):
            row = FRect(room.x, top + index * PROSE.pitch, room.w + 8, PROSE.pitch)
            start, stop = max(self.selection.start, line.start), min(self.selection.stop, line.stop)
            if start < stop:
                lit = FRect(
                    row.x + width(line.start, start), row.y, width(start, stop), PROSE.pitch
                )
                canvas.rect(lit.clip(row), theme.mix(theme.WELL, theme.POSITIVE, 0.45))
            canvas.text(verbatim(shown[line.start : line.stop].rstrip()), row, PROSE)
            is_last = index + 1 == len(lines)
            if line.start <= self.caret < line.stop + is_last:
                x = min(row.x + width(line.start, self.caret), row.right)
                canvas.rect(FRect(x, row.y + 2, 2, PROSE.pitch - 4), theme.TEXT)

        def point(drag: Drag) -> None:
            line = lines[min(max(int((drag.spot.y - top) // PROSE.pitch), 0), len(lines) - 1)]
            offsets = map(partial(width, line.start), range(line.start, line.stop + 1))
            gaps = [abs(room.x + offset - drag.spot.x) for offset in offsets]
            self.move(line.start + gaps.index(min(gaps)), selecting=not drag.began)

        canvas.add(Control(TEXT_BOX, rect, drag=point, focusable=False))


def _lines(text: str, fits: Callable[[int, int], bool]) -> list[range]:
    """Breaks after a space where it can."""
    lines, start = [], 0
    for stop in range(1, len(text) + 1):
        if text[stop - 1] != " " and stop - start > 1 and not fits(start, stop):
            cut = text.rfind(" ", start, stop) + 1 or stop - 1
            lines.append(range(start, cut))
            start = cut
    return [*lines, range(start, len(text))]
