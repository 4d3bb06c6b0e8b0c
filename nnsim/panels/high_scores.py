"""A high-score table."""

from nnsim.messages import Text, local, verbatim
from nnsim.storage.scores import PLACES, HighScore
from nnsim.ui import theme
from nnsim.ui.labels import Label, OneLine, number
from nnsim.ui.layout import Card, Column, Grow, Node, Row
from nnsim.ui.panel import panel
from nnsim.ui.styles import Style


@panel
def high_scores(title: Text, table: tuple[HighScore, ...], latest: str, style: Style) -> Node:
    """The entry whose id is `latest` is lit."""

    def line(index: int) -> Node:
        entry = table[index] if index < len(table) else None
        colour = (
            theme.FAINT if entry is None else theme.ACCENT if entry.id == latest else theme.TEXT
        )
        name = OneLine(verbatim(entry.initials if entry else "· · ·"), style.strong, colour)
        score = number(local(f"{entry.score:,}") if entry else "", style, colour)
        return Grow(
            Row(number(str(index + 1), style, theme.DIM, "0 ", "left"), Grow(name), score, gap=14)
        )

    heading = Grow(Label(title, style.strong, theme.ACCENT, "centre"))
    return Card(Column(heading, *map(line, range(PLACES)), gap=0), 24, 12)
