"""The list of lessons."""

from math import ceil

from nnsim.dialogs.players import player_button, who_is_playing
from nnsim.files.lessons import lessons
from nnsim.scenes.base import Scene, page
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Go
from nnsim.ui.layout import cells, inset
from nnsim.ui.widgets import tile


class LessonMenu(Scene):
    def enter(self, argument: None) -> Effect:
        roster = self.shell.storage.roster
        has_others = set(roster.players()) - {roster.key}
        return who_is_playing(roster) if has_others and not roster.has_chosen else None

    def draw(self, ui: Ui) -> None:
        bar, room = page(ui, "Learn")
        roster = self.shell.storage.roster
        player_button(ui, bar, roster)
        done = [name for name in lessons() if name in roster.current.lessons]
        ui.text(
            f"{len(done)} of {len(lessons())} finished", inset(bar, 16, 0), 20, theme.DIM, "right"
        )
        upcoming = next((name for name in lessons() if name not in done), "")
        across = 1 if ui.upright else 2
        places = cells(inset(room, 16, 12), across, ceil(len(lessons()) / across), 14)
        for number, (place, lesson) in enumerate(zip(places, lessons().values(), strict=False), 1):
            icon, colour = ("tick", theme.GOOD) if lesson.name in done else ("book", theme.POSITIVE)
            title, effect = f"{number}. {lesson.title}", Go("lesson", lesson.name)
            tile(
                ui,
                place,
                title,
                lesson.summary,
                icon,
                effect,
                colour=colour,
                primary=lesson.name == upcoming,
                size=30,
            )
