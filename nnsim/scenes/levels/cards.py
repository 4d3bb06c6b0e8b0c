"""The dialogs before and after a level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nnsim.game.levels import goals
from nnsim.game.levels.level import Level
from nnsim.game.settings import SPECS
from nnsim.input.actions import Intent
from nnsim.messages import Text, _, joined
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.dialogs import Answer, Dialog, answer_row, dialog_box
from nnsim.ui.effects import Close, Effect, Leave
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, stars
from nnsim.ui.layout import SPRING, Node, Pad, Row, Share, Stack, Wide
from nnsim.ui.paging import Paged
from nnsim.ui.particles import Particles, sparks
from nnsim.ui.styles import LEAD, PROSE, STORY

STAR_SECONDS = 0.4
STAR_SIZE = 84
CONTROL_NAMES = {name: spec.label for name, spec in SPECS.items()} | {
    "seed": _("New weights"),
    "draw": _("Add points"),
    "erase": _("Erase points"),
    "switch_off": _("Switch off"),
}


@dataclass(eq=False)
class Briefing(Dialog):
    level: Level
    answers: Sequence[Answer]

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent is Intent.START else super().on_intent(intent)

    def layout(self, screen: Screen) -> Node:
        level, say = self.level, self.level.data.say
        unlocked = joined(
            (name for key, name in CONTROL_NAMES.items() if key in level.unlocked), ", "
        )
        notes = [
            _("You can change: {controls}.", controls=unlocked)
            if unlocked
            else _("Just press Start.")
        ]
        if level.budgets:
            notes.append(_("Limits: {limits}", limits=goals.in_words(level.budgets)))
        if level.judges_at_end:
            notes.append(_("It is judged only after all of its steps. Reset gives them back."))
        if level.grouping:
            notes.append(
                _("The groups: {names}.", names=joined(level.grouping.names(level.data), "; "))
            )
        aims = (
            Row(
                Wide(stars(22, count, count), 88), Share(Label(goals.in_words(goal), STORY)), gap=12
            )
            for count, goal in enumerate(level.goals, 1)
        )
        story = Label(say(level.brief), PROSE) if level.brief else None
        small = Label(joined(notes, "\n"), LEAD, theme.DIM)
        words = Paged("message", story, *aims, small, gap=10)
        return dialog_box(say(level.title), words, Node(), answer_row(self.answers))


def against_par(level: Level, measures: goals.Measures, bests: Mapping[str, int]) -> Text:
    """For a win with every star."""

    def line(key: str, par: float) -> Text:
        count = int(measures[key] or 0)
        text = _("{name}: {count:,}. Par is {par:,.0f}, and your best is {best:,}.")
        if count <= par:
            text = (
                _("{name}: {count:,}, under par!")
                if count < par
                else _("{name}: {count:,}, on par!")
            )
        best = min(count, bests.get(key, count))
        return text.of(name=goals.CONDITIONS[key].label, count=count, par=par, best=best)

    return joined((line(*each) for each in level.par.items()), "\n")


@dataclass(eq=False)
class Verdict(Dialog):
    level: Level
    earned: int
    missed: Text  # what stands in the way of the next star
    par: Text
    answers: Sequence[Answer]
    opened: float
    lit: int = 0
    particles: Particles = field(default_factory=Particles)

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.START:
            return Close(self.answers[-1].then)
        return Close(Leave()) if intent is Intent.BACK else None

    def update(self, frame: Frame) -> None:
        if self.lit < self.earned:
            frame.animating = True
            if frame.time - self.opened > self.lit * STAR_SECONDS:
                place = ((self.lit + 0.5) / len(self.level.goals), 0.5)
                self.particles.burst(frame, place, theme.ACCENT, 30, 320)
                self.lit += 1
        self.particles.update(frame)

    def layout(self, screen: Screen) -> Node:
        level, missed = self.level, self.missed
        title, text = _("Not this time"), missed
        note = _("Your settings are kept. Change something, and try again.")
        if self.earned:
            title, text = _("Solved!") if missed else _("Perfect!"), level.data.say(level.debrief)
            note = joined([_("The next star was missed."), missed]) if missed else self.par
        won = Stack(stars(STAR_SIZE, self.lit, len(level.goals)), sparks(self.particles.flying))
        words = Paged(
            "message", Label(text, PROSE, align="centre"), Label(note, LEAD, theme.LOSS, "centre")
        )
        return dialog_box(
            title,
            Pad(Row(SPRING, won, SPRING), 0, 6),
            words,
            Node(),
            answer_row(self.answers),
            closable=False,
        )
