"""What is on the tiles of the level map."""

import re
from collections.abc import Callable

from pygame import FRect

from nnsim.files.lessons import Lesson
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, authored, verbatim
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.figures.plane import Dots, on_plane, thumbnail
from nnsim.ui.figures.sight import draw_pixels
from nnsim.ui.figures.things import draw_thing, draw_things
from nnsim.ui.geometry import inset, square_in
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


def opening(level: Level) -> Text:
    return verbatim(re.split(r"(?<=[.!?]) ", str(level.data.say(level.brief)))[0])


@panel
def level_picture(level: Level) -> Node:
    """Its pattern; or, where that would be too small to see, one of its things."""
    data = level.data
    points = data.train if len(data.train) > 12 or not len(data.test) else data.test

    def draw(canvas: Canvas, room: FRect) -> None:
        rect = square_in(room)
        if data.is_of_pictures:
            draw_pixels(canvas, inset(rect, 2), points.xy[-1], smooth=True)
        elif level.course:
            canvas.rect(rect, theme.WELL, 6)
            for size in (0.42, 0.29, 0.16):
                canvas.circle(
                    rect.center, rect.w * size, theme.mix(theme.GOOD, theme.WELL, 2 * size)
                )
            canvas.icon(
                "flag", rect.move(rect.w * 0.1, -rect.h * 0.16).center, rect.w * 0.45, theme.WHITE
            )
        elif level.story and rect.w > 240:
            canvas.rect(rect, theme.WELL, 6)
            draw_things(
                canvas, inset(rect, 10), Dots(on_plane(points)[: round(rect.w / 10)]), level.story
            )
        elif level.story:
            canvas.rect(rect, theme.WELL, 6)
            draw_thing(canvas, rect.center, rect.w * 0.8, level.story, points.xy[0, :2].tolist())
        else:
            thumbnail(points).draw(canvas, rect)

    return Picture(draw)


@panel
def other_face(name: Text, picture: str, colour: Colour) -> Node:
    """For a pack, or a file with mistakes."""
    return _beside(icon(picture, 48, colour), lambda _rect, style: Label(name, style))


@panel
def level_face(level: Level, number: int, earned: int, earlier: int) -> Node:
    data = level.data

    def words(rect: FRect, style: Style) -> Node:
        is_large = _is_large(rect)
        return Column(
            Label(_("Level {number}", number=number), style.scaled(0.9), theme.DIM),
            Grow(Label(data.say(level.title), style.strong if is_large else style), 1 - is_large),
            Label(opening(level), STORY, theme.DIM) if is_large else None,
            SPRING if is_large else None,
            Row(stars(style.size * 1.2, earned, len(level.goals), earlier)),
            gap=0,
        )

    return _beside(level_picture(level), words)


@panel
def lesson_face(lesson: Lesson, is_read: bool) -> Node:
    def words(rect: FRect, style: Style) -> Node:
        is_large = _is_large(rect)
        return Column(
            Label(_("Lesson"), style.scaled(0.9), theme.DIM),
            Label(authored(lesson.title), style.strong if is_large else style),
            Label(authored(lesson.summary), STORY, theme.DIM) if is_large else None,
            gap=0,
        )

    return _beside(
        icon("tick", 48, theme.GOOD) if is_read else icon("book", 48, theme.POSITIVE), words
    )
