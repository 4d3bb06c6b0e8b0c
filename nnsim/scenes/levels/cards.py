"""The dialogs before and after a level."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nnsim.game.levels import goals
from nnsim.game.levels.level import Level
from nnsim.game.settings import SPECS
from nnsim.input.actions import Intent
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.dialogs import Dialog, button_row, dialog_frame
from nnsim.ui.effects import Close, Effect, Leave
from nnsim.ui.layout import cut_bottom, cut_left, cut_top
from nnsim.ui.particles import Particles
from nnsim.ui.widgets import stars

WIDTH = 760
STAR_SECONDS = 0.4
CONTROL_NAMES = {name: spec.label for name, spec in SPECS.items()} | {
    "seed": "New weights",
    "draw": "Add points",
    "erase": "Erase points",
    "switch_off": "Switch off",
}


@dataclass
class Briefing(Dialog):
    level: Level
    buttons: Sequence[tuple[str, Effect]]

    def on_intent(self, intent: Intent) -> Effect:
        return Close() if intent is Intent.START else super().on_intent(intent)

    def draw(self, ui: Ui) -> None:
        level = self.level
        unlocked = ", ".join(name for key, name in CONTROL_NAMES.items() if key in level.unlocked)
        notes = f"You can change: {unlocked}." if unlocked else "Just press Start."
        notes += f"\nLimits: {goals.in_words(level.budgets).lower()}" if level.budgets else ""
        sentences = [goals.in_words(goal) for goal in level.goals]
        story = ui.paragraph_height(level.brief, WIDTH - 48, 22) if level.brief else 0
        heights = [ui.paragraph_height(text, WIDTH - 148, 20) + 8 for text in sentences]
        small = ui.paragraph_height(notes, WIDTH - 48, 18)
        inside = dialog_frame(ui, level.title, WIDTH, 186 + story + sum(heights) + small)
        button_row(
            ui, cut_bottom(inside, 52), [(label, Close(then)) for label, then in self.buttons]
        )
        ui.paragraph(level.brief, cut_top(inside, story, 14), 22)
        for count, (sentence, height) in enumerate(zip(sentences, heights, strict=True), 1):
            row = cut_top(inside, height, 0)
            stars(ui, cut_left(row, 88, 12).center, 22, count, count)
            ui.paragraph(sentence, row, 20, middle=True)
        ui.paragraph(notes, inside, 18, theme.DIM, middle=True)


@dataclass
class Verdict(Dialog):
    level: Level
    earned: int
    missed: str  # what stands in the way of the next star
    buttons: Sequence[tuple[str, Effect]]
    opened: float
    lit: int = 0
    particles: Particles = field(default_factory=Particles)

    def on_intent(self, intent: Intent) -> Effect:
        if intent is Intent.START:
            return Close(self.buttons[-1][1])
        return Close(Leave()) if intent is Intent.BACK else None

    def draw(self, ui: Ui) -> None:
        level, earned, missed = self.level, self.earned, self.missed
        text = level.debrief if earned else missed
        note = (
            f"The next star was missed. {missed}"
            if earned and missed
            else ""
            if earned
            else "Your settings are kept. Change something, and try again."
        )
        heights = [
            ui.paragraph_height(each, WIDTH - 48, size) for each, size in ((text, 22), (note, 18))
        ]
        title = "Not this time" if not earned else "Solved!" if missed else "Perfect!"
        inside = dialog_frame(ui, title, WIDTH, 280 + sum(heights), closable=False)
        button_row(
            ui, cut_bottom(inside, 52), [(label, Close(then)) for label, then in self.buttons]
        )
        centre = cut_top(inside, 96).center
        if self.lit < earned:
            ui.animating = True
            if ui.time - self.opened > self.lit * STAR_SECONDS:
                spot = (centre[0] + (self.lit - (len(level.goals) - 1) / 2) * 92, centre[1])
                self.particles.burst(ui, spot, theme.ACCENT, 30, 320)
                self.lit += 1
        stars(ui, centre, 84, self.lit, len(level.goals))
        ui.paragraph(text, cut_top(inside, heights[0]), 22, align="centre")
        ui.paragraph(note, inside, 18, theme.LOSS, "centre", middle=True)
        self.particles.draw(ui)
