"""A pack in chapters, as a road that runs through its levels."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from pygame import FRect

from nnsim.files.levels.packs import Entry
from nnsim.files.levels.progress import Progress
from nnsim.game.levels.level import Level
from nnsim.messages import NO_TEXT, Text, _, verbatim
from nnsim.scenes.levels.faces import level_picture, opening
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas
from nnsim.ui.controls import Control
from nnsim.ui.effects import Call, Effect
from nnsim.ui.geometry import box, inset
from nnsim.ui.labels import Label, icon, stars
from nnsim.ui.layout import AtLeast, Card, Column, Middle, Node, Picture, Rest, Row, Share, Wide
from nnsim.ui.paging import page_of
from nnsim.ui.styles import BODY, BUTTON, HEADING, LEAD, TITLE, roomier
from nnsim.ui.widgets import Button

ACROSS, DOWN = 8, 8
NAME_WIDTH, CARD_WIDTH, CARD_HEIGHT = 190, 330, 240
Opening = Callable[[Entry], Effect]


class Stretch(NamedTuple):
    """One row of the road. Only a chapter's first has its name."""

    name: Text
    is_solved: bool
    levels: list[Level]


def journey(
    progress: Progress, pointed: Entry | None, opens: Opening, upright: bool
) -> tuple[Node, int]:
    """And its number of pages."""
    rows = [
        Stretch(
            NO_TEXT if start else chapter[0].data.say(chapter[0].chapter),
            progress.has_solved(chapter),
            chapter[start : start + ACROSS],
        )
        for chapter in progress.chapters
        for start in range(0, len(chapter), ACROSS)
    ]
    pages, upcoming = ceil(len(rows) / DOWN), progress.upcoming

    def draw(canvas: Canvas, rect: FRect) -> None:
        first = page_of(canvas, str(progress.pack.path), pages) * DOWN
        shown = rows[first : first + DOWN]
        height = min(rect.h / len(shown), 130)
        for index, stretch in enumerate(shown):
            room = FRect(rect.x, rect.y + index * height, rect.w, height)
            _draw_stretch(canvas, room, stretch, progress, upcoming, opens)

    entry = pointed if pointed in progress.pack.entries else upcoming
    card = _card(progress, entry, opens, upright)
    if upright:
        return Column(AtLeast(card, 0, CARD_HEIGHT), Rest(Picture(draw))), pages
    return Row(Share(Picture(draw)), Wide(card, CARD_WIDTH), gap=16), pages


def _draw_stretch(
    canvas: Canvas,
    room: FRect,
    stretch: Stretch,
    progress: Progress,
    upcoming: Entry | None,
    opens: Opening,
) -> None:
    name_width = roomier(NAME_WIDTH, 0.5)
    pitch = (room.w - name_width) / ACROSS
    side = min(room.h - 25, pitch - 14, 84)
    y, left = room.centery - 8, room.x + name_width + pitch / 2
    if stretch.name:
        sign = icon("flag", 22, theme.GOOD if stretch.is_solved else theme.FAINT)
        name = Label(stretch.name, HEADING, theme.GOOD if stretch.is_solved else theme.TEXT)
        Row(sign, Share(name)).draw(canvas, FRect(room.x, y - 36, name_width - 4, 72))
    for place, level in enumerate(stretch.levels[:-1]):
        colour = theme.ACCENT if progress.has_solved([level]) else theme.BORDER
        canvas.rect(FRect(left + place * pitch, y - 2, pitch, 4), colour)
    for place, level in enumerate(stretch.levels):
        number, standing = progress.pack.levels.index(level) + 1, progress.found[level]
        entry, tile = progress.pack.entries[number - 1], box((left + place * pitch, y), side)
        target = box((tile.centerx, room.centery), pitch - 4, room.h - 2)
        is_next = entry is upcoming
        control = Control(f"level-{number}", target, Call(opens, entry), about=entry)
        lift = canvas.add(control)
        if is_next:
            canvas.glow(tile.center, side, theme.ACCENT, 0.4)
        level_picture(level).draw(canvas, tile)
        rim = theme.WHITE if lift > 0.5 else theme.ACCENT if is_next else theme.BORDER
        canvas.rect(inset(tile, -2), rim, 8, 3 if is_next else 2)
        canvas.chip(
            verbatim(number), (tile.x - 4, tile.y + 9), BODY, theme.TEXT, canvas.screen.rect
        )
        won = stars(14, standing.stars, len(level.goals), standing.earlier_stars)
        won.draw(canvas, box((tile.centerx, tile.bottom + 10), side, 14))


def _play(progress: Progress, shown: Entry, opens: Opening) -> Node:
    """Always for the next level: another one's card goes as the pointer leaves its tile."""
    if not (upcoming := progress.upcoming):
        return Node()
    named = _("Next: level {number}", number=progress.pack.entries.index(upcoming) + 1)
    label = _("Play") if shown is upcoming else named
    return Button("play", label, Call(opens, upcoming), icon="play", primary=True, style=HEADING)


def _card(progress: Progress, entry: Entry | None, opens: Opening, upright: bool) -> Node:
    if not (entry and (level := entry.level)):
        text = Label(_("Every star is yours!"), TITLE, theme.ACCENT, "centre")
        return Card(Middle(Column(stars(64, 3), text)), 18, 16, theme.ACCENT)
    number, standing = progress.pack.levels.index(level) + 1, progress.found[level]
    is_next = entry is progress.upcoming
    heading = (_("Next: level {number}") if is_next else _("Level {number}")).of(number=number)
    won = stars(24, standing.stars, len(level.goals), standing.earlier_stars)
    words = Column(
        Row(Share(Label(heading, BUTTON, theme.DIM)), won),
        Label(level.data.say(level.title), TITLE),
        Rest(Label(opening(level), LEAD, theme.DIM)),
        AtLeast(_play(progress, entry, opens), 0, 52),
        gap=4,
    )
    if upright:
        return Card(Row(Wide(level_picture(level), CARD_HEIGHT - 32), Share(words), gap=18), 18, 16)
    return Card(Column(AtLeast(level_picture(level), 0, 270), Rest(words), gap=12), 18, 16)
