"""A high-score table."""

from pygame import FRect

from nnsim.storage.scores import PLACES, HighScore
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.layout import columns, cut_top, inset, rows


def draw_high_scores(
    ui: Ui, rect: FRect, title: str, table: list[HighScore], latest: str = ""
) -> None:
    ui.panel(rect)
    inside = inset(rect, 24, 12)
    size = min(30, int(inside.h / (PLACES + 2) * 0.7))
    ui.text(title, cut_top(inside, size * 1.8, 0), size, theme.ACCENT, "centre", True)
    for index, row in enumerate(rows(inside, PLACES, 0)):
        entry = table[index] if index < len(table) else None
        colour = (
            theme.FAINT if entry is None else theme.ACCENT if entry.id == latest else theme.TEXT
        )
        place, name, score = columns(row, (1, 3, 3))
        ui.text(str(index + 1), place, size, theme.DIM)
        ui.text(entry.initials if entry else "· · ·", name, size, colour, bold=True)
        ui.text(f"{entry.score:,}" if entry else "", score, size, colour, "right")
