"""A pack's levels, with the player's stars."""

from itertools import takewhile
from math import ceil
from pathlib import Path

from pygame import FRect

from nnsim.files.lessons import Lesson
from nnsim.files.levels.packs import Entry, Pack, campaign
from nnsim.files.levels.progress import FEW_LEVELS, Progress
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.messages import NO_TEXT, _, joined, plural, verbatim
from nnsim.scenes.base import Scene, Services, page
from nnsim.scenes.levels.faces import lesson_face, level_face, other_face
from nnsim.scenes.levels.journey import journey
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.destinations import Open, ToLesson, ToLevel
from nnsim.ui.dialogs import MessageBox
from nnsim.ui.effects import Call, Effect, Toast
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, icon, stars
from nnsim.ui.layout import SPRING, AtLeast, Column, Node, Pad, Picture, Rest, Row, Share, grid
from nnsim.ui.paging import page_buttons, page_of
from nnsim.ui.styles import HEADING, PROSE, SECTION
from nnsim.ui.widgets import Pressable

ACROSS, DOWN = 5, 4
Stop = Entry | Lesson | Path  # what a tile leads to; a path is that of a pack within this one


class LevelMap(Scene):
    name = "levels"
    links = False  # from its levels to the lessons

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.pack = campaign()
        self._ticks = 0
        self._seen: object = None
        self._pointed: Entry | None = None

    def show(self, pack: Pack | None, first: Entry | None = None) -> Effect:
        self.pack = pack or self.pack
        first = pack.entries[0] if pack and pack.is_lone else first
        return self._opening(first) if first else None

    def tick(self) -> Effect:
        self._ticks += 1
        player = self.services.storage.roster.current
        if player.results is not self._seen:  # as when a busy file has been read after all
            self._seen = player.results
            self.services.frame.animating |= bool(player.results)
        if self._ticks % TICKS_PER_SECOND:
            return None
        before, self.pack = self.pack, self.services.storage.reloaded(self.pack)
        return (
            None if self.pack.entries is before.entries else Toast(_("The levels were reloaded."))
        )

    def items(self) -> list[Stop]:
        return [*self.pack.entries]

    def bar_button(self) -> Node | None:
        return None

    def footer(self) -> list[Node]:
        return []

    def _opening(self, entry: Entry) -> Effect:
        if entry.level:
            return ToLevel(entry, self.pack, links=self.links)
        return MessageBox(_("This level has mistakes"), entry.problem)

    def update(self, frame: Frame) -> None:
        pointed = (each for each in frame.input.pointed_things() if isinstance(each, Entry))
        self._pointed = next(pointed, None)

    def layout(self, screen: Screen) -> Node:
        pack = self.pack
        progress = Progress.of(pack, self.services.storage.roster.current.results)
        if progress.chapters and len(self.items()) == len(pack.levels):
            body, pages = journey(progress, self._pointed, self._opening, screen.upright)
        else:
            body, pages = self._tiles(progress, screen)
        footer = Row(*self.footer(), SPRING, page_buttons(str(pack.path), pages))
        bar = Row(SPRING, _total(progress) if pack.levels else None, self.bar_button(), gap=20)
        return page(pack.title, bar, Pad(Column(Rest(body), footer), 8, 4))

    def _tiles(self, progress: Progress, screen: Screen) -> tuple[Node, int]:
        """And the number of pages."""
        pack, items, found = self.pack, self.items(), progress.found
        read, upcoming = self.services.storage.roster.current.lessons, progress.upcoming
        before = takewhile(lambda item: item is not upcoming, items)
        unread = (each for each in before if isinstance(each, Lesson) and each.name not in read)
        following = next(unread, upcoming)
        size, id = ACROSS * DOWN, str(pack.path)
        pages = ceil(len(items) / size)

        def tile(index: int) -> Node:
            item, name = items[index], f"level-{index + 1}"
            if isinstance(item, Lesson):
                face = lesson_face(item, item.name in read)
                return Pressable(face, name, ToLesson(item.name, True), item is following)
            if isinstance(item, Path):
                return Pressable(
                    other_face(verbatim(item.name), "folder", theme.DIM), name, Open(item)
                )
            face = other_face(
                _("Mistakes in {name}", name=Path(item.path).name), "close", theme.WRONG
            )
            if item.level:
                standing, number = found[item.level], pack.entries.index(item) + 1
                face = level_face(item.level, number, standing.stars, standing.earlier_stars)
            return Pressable(face, name, Call(self._opening, item), item is following)

        def draw(canvas: Canvas, rect: FRect) -> None:
            first = page_of(canvas, id, pages) * size
            tiles = [tile(index) for index in range(first, min(first + size, len(items)))]
            _arranged(tiles, items[first : first + size], not pack.is_listed, screen.upright).draw(
                canvas, rect
            )

        how = _("No levels here yet. Make one under Teacher, My levels.")
        empty = joined([how, self.services.storage.levels_advice], "\n")
        body = Picture(draw) if items else Pad(Label(empty, PROSE, theme.DIM, "centre"), 60, 60)
        return body, pages


def _arranged(tiles: list[Node], items: list[Stop], has_chapters: bool, upright: bool) -> Node:
    """A few levels get large tiles. More go in columns, under their chapters' names."""
    if len(tiles) <= FEW_LEVELS:
        across = 2 if upright or len(tiles) <= 4 else 3
        return grid(tiles, across, 14, max(2, ceil(len(tiles) / across)))
    columns, last = [], ""
    for start in range(0, ACROSS * DOWN, DOWN):
        first, heading = items[start] if start < len(items) else None, NO_TEXT
        if (
            has_chapters
            and isinstance(first, Entry)
            and first.level
            and first.level.chapter != last
        ):
            last, heading = first.level.chapter, first.level.data.say(first.level.chapter)
        label = AtLeast(Pad(Label(heading, HEADING, theme.POSITIVE), 6), 0, 56 if upright else 30)
        cells = [*tiles[start : start + DOWN], *[Node()] * DOWN][:DOWN]
        columns.append(Share(Column(label, Rest(Column(*map(Rest, cells))), gap=4)))
    return Row(*columns, gap=12)


def _total(progress: Progress) -> Node:
    earned, possible = progress.stars(progress.pack.levels)
    parts = [
        icon("star", 26, theme.ACCENT),
        Label(_("{number} of {count}", number=earned, count=possible), SECTION),
    ]
    standings = progress.found.values()
    if earlier := sum(max(each.earlier_stars - each.stars, 0) for each in standings):
        text = plural("{count} on an earlier version", "{count} on an earlier version", earlier)
        parts[:0] = [stars(22, 0, 1, 1), Label(text, colour=theme.DIM), Node()]
    return Row(*parts)
