"""A one-minute tour of forward and backward."""

from nnsim.demos.training_loop import LoopStage, TrainingLoop
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.settings import Settings
from nnsim.input.actions import Intent
from nnsim.messages import Text, _
from nnsim.scenes.base import Scene, Services, page
from nnsim.ui import theme
from nnsim.ui.canvas import Screen
from nnsim.ui.effects import Call, Effect, Leave
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, OneLine
from nnsim.ui.layout import Column, Grow, Node, Pad, Rest, Row, Share, halves
from nnsim.ui.panel import panel
from nnsim.ui.styles import POSTER, PROSE, READING, SPACIOUS
from nnsim.ui.widgets import Button

CAPTIONS = (
    (_("It guesses"), _("Green signals run forward, and out comes a colour."), theme.FORWARD),
    (_("It checks"), _("Every red ring is a mistake. So many!"), theme.LOSS),
    (_("It finds who to blame"), _("The mistakes flow back to each link."), theme.BACKWARD),
    (_("It adjusts"), _("Every link changes a tiny bit."), theme.POSITIVE),
    (_("Again and again"), _("Watch the red rings vanish."), theme.TEXT),
    (_("It has learned!"), _("Nobody told it the rule. It found it."), theme.ACCENT),
)


class Tour(Scene):
    name = "tour"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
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
        self.services.frame.animating |= was_playing
        return None

    def on_intent(self, intent: Intent) -> Effect:
        return (
            Call(self.loop.advance)
            if intent in (Intent.START, Intent.NEXT_PAGE)
            else super().on_intent(intent)
        )

    def update(self, frame: Frame) -> None:
        self.loop.update(frame)

    def layout(self, screen: Screen) -> Node:
        loop, is_over = self.loop, self.loop.stage is LoopStage.TRAINED
        figures = halves(
            Pad(loop.network.layout(), 30), loop.field.layout(), screen.upright, (4, 3), 24
        )
        footer = _footer(
            loop.status(), Call(loop.restart), Leave() if is_over else Call(loop.advance), is_over
        )
        count = _("{number} of {count}", number=loop.stage + 1, count=len(LoopStage))
        bar = Pad(OneLine(count, PROSE, theme.DIM, "right"), 16)
        return page(
            _("How does it learn?"),
            bar,
            Pad(Column(_words(loop.stage), Rest(figures), footer), 24, 8),
        )


@panel
def _words(stage: LoopStage) -> Node:
    heading, line, colour = CAPTIONS[stage]
    return Column(
        Label(heading, POSTER.strong, colour, "centre"),
        Label(line, SPACIOUS, align="centre"),
        gap=0,
    )


@panel
def _footer(status: Text, restart: Effect, onward: Effect, is_over: bool) -> Node:
    return Row(
        Grow(Button("again", _("Again"), restart, icon="reset", style=READING.strong), 2),
        Share(Label(status, PROSE, theme.DIM, "centre"), 5),
        Grow(
            Button(
                "next",
                _("Done") if is_over else _("Next"),
                onward,
                primary=True,
                style=READING.strong,
            ),
            2,
        ),
    )
