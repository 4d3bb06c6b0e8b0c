"""What is on the tiles of the level map."""

import re
from collections.abc import Callable

from pygame import FRect

from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.plane import thumbnail
from nnsim.ui.labels import Label, icon, stars
from nnsim.ui.layout import (
    SPRING,
    AtLeast,
    Column,
    Grow,
    Node,
    Pad,
    Picture,
    Rest,
    Row,
    Share,
    Wide,
)
from nnsim.ui.panel import panel
from nnsim.ui.styles import BODY, LEAD, PROSE, SPACIOUS, STORY, Style
from nnsim.ui.theme import Colour


def _is_large(rect: FRect) -> bool:
    """Then it has room for the first sentence of the story."""
    return rect.w > 240 and rect.h > 150


def _beside(picture: Node, words: Callable[[FRect, Style], Node]) -> Node:
    """A square picture, and words in a style that suits the tile's size."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        if rect.w > rect.h:
            side = min(rect.h, rect.w * 0.36)
            style = SPACIOUS if _is_large(rect) else LEAD
            Row(Wide(picture, side), Share(words(rect, style)), gap=10).draw(canvas, rect)
        else:
            side = min(rect.w, rect.h * 0.45)
            style = PROSE if _is_large(rect) else BODY
            Column(AtLeast(picture, 0, side), Rest(words(rect, style)), gap=6).draw(canvas, rect)

    return Pad(Picture(draw), 10, 8)


@panel
def other_face(name: Text, picture: str, colour: Colour) -> Node:
    """For a pack, or a file with mistakes."""
    return _beside(icon(picture, 48, colour), lambda _rect, style: Label(name, style))


@panel
def level_face(level: Level, number: int, earned: int, earlier: int) -> Node:
    data = level.data

    def words(rect: FRect, style: Style) -> Node:
        is_large = _is_large(rect)
        opening = verbatim(re.split(r"(?<=[.!?]) ", str(data.say(level.brief)))[0])
        return Column(
            Label(_("Level {number}", number=number), Style(style.size - 2), theme.DIM),
            Grow(Label(data.say(level.title), style.strong if is_large else style), 1 - is_large),
            Label(opening, STORY, theme.DIM) if is_large else None,
            SPRING if is_large else None,
            Row(stars(style.size * 1.2, earned, len(level.goals), earlier)),
            gap=0,
        )

    return _beside(thumbnail(data.train if len(data.train) else data.test), words)
