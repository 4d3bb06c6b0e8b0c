"""A one-minute tour of forward and backward."""

from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.settings import Settings
from nnsim.input.actions import Intent
from nnsim.scenes.base import Scene, Shell, page
from nnsim.scenes.training_loop import Stage, TrainingLoop
from nnsim.ui import theme
from nnsim.ui.context import Ui
from nnsim.ui.effects import Effect, Leave
from nnsim.ui.layout import columns, cut_bottom, cut_top, halves, inset, square_in
from nnsim.ui.widgets import button

CAPTIONS = (
    ("It guesses", "Green signals run forward, and out comes a colour.", theme.FORWARD),
    ("It checks", "Every red ring is a mistake. So many!", theme.LOSS),
    ("It finds who to blame", "The mistakes flow back to each link.", theme.BACKWARD),
    ("It adjusts", "Every link changes a tiny bit.", theme.POSITIVE),
    ("Again and again", "Watch the red rings vanish.", theme.TEXT),
    ("It has learned!", "Nobody told it the rule. It found it.", theme.ACCENT),
)


class Tour(Scene):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        settings = Settings(shape="circle", hidden=(5,), learning_rate=0.8)
        self.loop = TrainingLoop(
            settings, largest_box=72, stage_ticks=10 * TICKS_PER_SECOND, repeats=250
        )

    @property
    def is_moving(self) -> bool:
        return self.loop.playing

    @property
    def is_worth_watching(self) -> bool:
        return self.loop.playing

    def tick(self) -> Effect:
        was_playing = self.loop.playing
        self.loop.tick()
        self.shell.ui.animating |= was_playing
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return (
            self.loop.advance
            if intent in (Intent.START, Intent.NEXT_PAGE)
            else super().on_intent(intent)
        )

    def draw(self, ui: Ui) -> None:
        loop = self.loop
        bar, room = page(ui, "How does it learn?")
        ui.text(f"{loop.stage + 1} of {len(Stage)}", inset(bar, 16, 0), 22, theme.DIM, "right")
        room = inset(room, 24, 8)
        heading, line, colour = CAPTIONS[loop.stage]
        ui.text(heading, cut_top(room, 56, 0), 52, colour, "centre", True)
        ui.text(line, cut_top(room, 48), 32, align="centre")
        again, status, onward = columns(cut_bottom(room, 64), (2, 5, 2))
        button(ui, again, "Again", loop.restart, icon="reset", size=26)
        ui.text(loop.status(), status, 24, theme.DIM, "centre")
        is_over = loop.stage is Stage.TRAINED
        button(
            ui,
            onward,
            "Done" if is_over else "Next",
            Leave() if is_over else loop.advance,
            name="Next",
            primary=True,
            size=26,
        )
        network, field = halves(room, (4, 3) if not ui.upright else (1, 1), 24)
        loop.draw(ui, square_in(field), inset(network, 30, 0))
