"""The celebration of a finished chapter, and of a finished pack."""

from collections.abc import Collection
from dataclasses import dataclass, field

from nnsim.files.levels.progress import Progress
from nnsim.game.levels.level import Level
from nnsim.input.actions import Intent
from nnsim.messages import Text, _
from nnsim.scenes.levels.faces import level_picture
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Answer, Dialog, answer_row, dialog_box
from nnsim.ui.effects import Close, Effect
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, icon, stars
from nnsim.ui.layout import SPRING, AtLeast, Column, Node, Pad, Row, Stack, Wide
from nnsim.ui.particles import Fireworks, sparks
from nnsim.ui.styles import PROSE, SIGN

MOST_SHOWN = 8


@dataclass(eq=False)
class Milestone(Dialog):
    title: Text
    name: Text
    text: Text
    progress: Progress
    groups: list[list[Level]]  # a picture for each
    then: Effect = None
    _fireworks: Fireworks = field(default_factory=lambda: Fireworks(9))

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.then) if intent in (Intent.START, Intent.BACK) else None

    def update(self, frame: Frame) -> None:
        self._fireworks.update(frame)

    def layout(self, screen: Screen) -> Node:
        def picture(levels: list[Level]) -> Node:
            earned, possible = self.progress.stars(levels)
            won = stars(18, 3 * earned // possible) if levels[1:] else stars(18, earned, possible)
            return Wide(Column(AtLeast(level_picture(levels[-1]), 0, 72), won, gap=4), 72)

        name = Row(SPRING, icon("flag", 48, theme.GOOD, 0.5), Label(self.name, SIGN), SPRING)
        pictures = Row(SPRING, *map(picture, self.groups[:MOST_SHOWN]), SPRING, gap=10)
        body = Column(name, pictures, Label(self.text, PROSE, align="centre"), gap=20)
        return dialog_box(
            self.title,
            Stack(Pad(body, 0, 16), sparks(self._fireworks.flying)),
            answer_row([Answer("carry-on", _("Carry on"), self.then)]),
            closable=False,
        )


def milestone(
    before: Progress, now: Progress, level: Level, read: Collection[str]
) -> Milestone | None:
    """What a win at this level has completed. `read` names the lessons that are finished."""
    if any(lesson.name not in read for _place, lesson in now.pack.lessons):
        return None
    pack, levels, chapters = now.pack, now.pack.levels, now.chapters
    earned, possible = now.stars(levels)
    highlights = chapters or [[each] for each in levels]
    if pack.is_listed and now.has_solved(levels) and not before.has_solved(levels):
        text = _("You have {earned} of {count} stars. When you are done, press Hand in results.")
        text = text.of(earned=earned, count=possible)
        return Milestone(_("Journey complete!"), pack.title, text, now, highlights)
    if len(levels) > 1 and before.stars(levels)[0] < earned == possible:
        text = _("All {count} stars are yours. There is nothing left here that you cannot do!")
        return Milestone(_("Every star!"), pack.title, text.of(count=earned), now, highlights)
    if len(levels) > 1 and now.has_solved(levels) and not before.has_solved(levels):
        text = _(
            "You have solved every level, with {earned} of {count} stars. Can you get them all?"
        )
        text = text.of(earned=earned, count=possible)
        return Milestone(_("Journey complete!"), pack.title, text, now, highlights)
    chapter = next((each for each in chapters if level in each), None)
    if not chapter or before.has_solved(chapter) or not now.has_solved(chapter):
        return None
    earned, possible = now.stars(chapter)
    text = _("You won {earned} of its {count} stars.", earned=earned, count=possible)
    if later := chapters[chapters.index(chapter) + 1 :]:
        text = _("You won {earned} of its {count} stars. Next comes {chapter}.")
        text = text.of(earned=earned, count=possible, chapter=level.data.say(later[0][0].chapter))
    name = level.data.say(level.chapter)
    return Milestone(_("Chapter complete!"), name, text, now, [[each] for each in chapter])
