"""The card beside a level's picture: its task, or its win."""

from collections.abc import Mapping
from dataclasses import dataclass

from nnsim.game.levels import goals
from nnsim.game.levels.level import Level
from nnsim.messages import Text, _, joined
from nnsim.panels.goals import GoalProps, goal_lines
from nnsim.ui import theme
from nnsim.ui.dialogs import Answer
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, stars
from nnsim.ui.layout import AtLeast, Card, Column, Middle, Node, Pad, Row, Share, Stack
from nnsim.ui.paging import Paged
from nnsim.ui.panel import panel
from nnsim.ui.particles import Particles, sparks
from nnsim.ui.styles import DIALOG_TITLE, LEAD, Display
from nnsim.ui.widgets import Button

STAR_SECONDS = 0.4


@panel
def task_card(props: GoalProps, news: Text) -> Node:
    level = props.level
    brief = Pad(Label(level.data.say(level.brief), LEAD), 0, 3) if level.brief else None
    said = Pad(Label(news, colour=theme.LOSS), 0, 3) if news else None
    parts = [brief, *goal_lines(props), said]
    if news and Display.text_size > 100:  # it may take two pages, and the briefing has been read
        parts = [said, *goal_lines(props), brief]
    return Card(Paged("task", *parts, gap=0, is_main=False), 14, 8)


def against_par(level: Level, measures: goals.Measures, bests: Mapping[str, int]) -> Text:
    """For a win with every star."""

    def line(key: str, par: float) -> Text:
        count = int(measures[key] or 0)
        text = _("{name}: {count:,}. Par, the best that we know, is {par:,.0f}. Yours is {best:,}.")
        if count < par:
            text = _("{name}: {count:,}. That beats par, the best that we knew!")
        elif count == par:
            text = _("{name}: {count:,}. That is par, the best that we know!")
        best = min(count, bests.get(key, count))
        return text.of(name=goals.CONDITIONS[key].label, count=count, par=par, best=best)

    return joined(line(*each) for each in level.par.items())


@dataclass(frozen=True)
class Win:
    level: Level
    earned: int
    note: Text  # what stands in the way of the next star, or the par
    answers: tuple[Answer, ...]  # the last is the one to press next
    question: Text  # one that must be answered before the debrief gives it away


@panel
def _win_card(win: Win, lit: int) -> Node:
    level = win.level
    title = _("Perfect!") if win.earned == len(level.goals) > 1 else _("Solved!")
    buttons = (
        Button(id, label, then, primary=id == win.answers[-1].id, style=LEAD.strong)
        for id, label, then, _closes in win.answers
    )
    top = Row(
        stars(40, lit, len(level.goals)),
        Share(Label(title, DIALOG_TITLE)),
        *(Middle(AtLeast(button, 130, 48)) for button in buttons),
    )
    debrief = Label(level.data.say(level.debrief), LEAD) if level.debrief else None
    if win.question:
        debrief = Label(win.question, LEAD.strong)
    note = Label(win.note, colour=theme.LOSS) if win.note else None
    return Card(
        Column(top, Paged("win", debrief, note, gap=4, is_main=False)), 14, 10, theme.ACCENT
    )


class WinCard:
    """Its stars light up one by one."""

    def __init__(self, win: Win, opened: float) -> None:
        self.win, self._opened = win, opened
        self._lit, self._particles = 0, Particles()

    def update(self, frame: Frame) -> None:
        if self._lit < self.win.earned:
            frame.animating = True
            if frame.time - self._opened > self._lit * STAR_SECONDS:
                place = (0.05 + 0.062 * self._lit, 0.2)
                self._particles.burst(frame, place, theme.ACCENT, 30, 260)
                self._lit += 1
        self._particles.update(frame)

    def layout(self) -> Node:
        return Stack(_win_card(self.win, self._lit), sparks(self._particles.flying))

    def size(self) -> Node:
        """A panel as large as it, which does not change."""
        return _win_card(self.win, 0)
