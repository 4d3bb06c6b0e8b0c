"""The list of lessons."""

from math import ceil

from nnsim.dialogs.players import player_button, who_is_playing
from nnsim.files.lessons import lessons
from nnsim.messages import _, authored, joined, verbatim
from nnsim.scenes.base import Scene, page
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.destinations import ToLesson
from nnsim.ui.effects import Effect
from nnsim.ui.labels import Label
from nnsim.ui.layout import SPRING, Node, Pad, Row, grid
from nnsim.ui.styles import STORY, TITLE
from nnsim.ui.widgets import tile


class LessonMenu(Scene):
    name = "learn"

    @property
    def address(self) -> str:
        return "learn"

    def enter(self) -> Effect:
        roster = self.services.storage.roster
        has_others = set(roster.players()) - {roster.key}
        return who_is_playing(roster) if has_others and not roster.has_chosen else None

    def layout(self, screen: Screen) -> Node:
        roster = self.services.storage.roster
        done = [name for name in lessons() if name in roster.current.lessons]
        upcoming = next((name for name in lessons() if name not in done), "")
        tiles = []
        for number, (name, lesson) in enumerate(lessons().items(), 1):
            picture, colour = ("tick", theme.GOOD) if name in done else ("book", theme.POSITIVE)
            title = joined([verbatim(f"{number}."), authored(lesson.title)])
            tiles.append(
                tile(
                    f"lesson-{number}",
                    title,
                    authored(lesson.summary),
                    picture,
                    ToLesson(name),
                    colour,
                    name == upcoming,
                    TITLE,
                )
            )
        across = 1 if screen.upright else 2
        count = Label(
            _("{done} of {count} finished", done=len(done), count=len(tiles)), STORY, theme.DIM
        )
        bar = Row(SPRING, count, player_button(roster), gap=16)
        return page(
            _("Learn"), bar, Pad(grid(tiles, across, 10, ceil(len(tiles) / across)), 16, 12)
        )
