"""What both games share: the front page, pausing, the countdown and the high scores."""

from functools import partial

from pygame import FRect

from nnsim.game.arcade.initials import check_initials
from nnsim.game.playback import TICKS_PER_SECOND
from nnsim.game.settings import SEED
from nnsim.input.actions import Intent
from nnsim.messages import NO_TEXT, Text, _, joined, verbatim
from nnsim.panels.high_scores import high_scores
from nnsim.scenes.base import Scene, Services, page
from nnsim.storage.scores import HighScore
from nnsim.ui import theme
from nnsim.ui.canvas import Canvas, Screen
from nnsim.ui.dialogs import OK, Answer, MessageBox
from nnsim.ui.effects import Call, Close, Effect
from nnsim.ui.frame import Frame
from nnsim.ui.labels import Label, icon
from nnsim.ui.layout import AtLeast, Card, Column, Grow, Node, Pad, Picture, Row, Share, halves
from nnsim.ui.panel import panel
from nnsim.ui.prompt import Prompt
from nnsim.ui.styles import BANNER, LEAD, LOGO, READING
from nnsim.ui.widgets import Button


class Interval(MessageBox):
    """A break in play. However it is closed, its last answer is what follows."""

    closable = False

    def on_intent(self, intent: Intent) -> Effect:
        return Close(self.answers[-1].then) if intent in (Intent.START, Intent.BACK) else None


class ArcadeGame(Scene):
    title = NO_TEXT
    rules: tuple[tuple[str, theme.Colour, Text], ...] = ()  # an icon, its colour and a sentence

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.is_playing = False
        self.seed = 0
        self.typed_seed: int | None = None
        self._latest: HighScore | None = None
        self._is_recorded = True
        self._counted, self.count = 0, NO_TEXT

    @property
    def address(self) -> str:
        return f"arcade/{self.name}"

    @property
    def accepts_files(self) -> bool:
        return not self.is_playing

    @property
    def is_moving(self) -> bool:
        return self.is_playing

    @property
    def score(self) -> int:
        raise NotImplementedError

    def leave(self) -> None:
        self._record()

    def new_game(self) -> None:
        raise NotImplementedError

    def update_game(self, frame: Frame) -> None:
        raise NotImplementedError

    def game_layout(self, screen: Screen) -> Node:
        raise NotImplementedError

    def on_intent(self, intent: Intent) -> Effect:
        if self.is_playing:
            return self.on_focus_lost() if intent is Intent.BACK else None
        return Call(self._play) if intent is Intent.START else super().on_intent(intent)

    def on_focus_lost(self) -> Effect:
        answers = [
            Answer("give-up", _("Give up"), Call(self._after_game)),
            Answer("carry-on", _("Carry on")),
        ]
        return (
            Interval(_("Paused"), _("The game waits for you."), answers)
            if self.is_playing
            else None
        )

    def game_over(self, title: Text, verdict: Text) -> Effect:
        """The last frame stays behind the message until it is closed."""
        self._record()
        title = joined([title, _("Score: {score:,}", score=self.score)])
        return Interval(title, verdict, [OK._replace(then=Call(self._after_game))])

    def count_down(self, frame: Frame, ticks: int) -> None:
        """`ticks` is negative until the start."""
        seconds = -(ticks // TICKS_PER_SECOND)
        if seconds != self._counted and seconds >= 0:
            frame.sound.play("count", 0 if seconds else 3)
        self._counted, self.count = seconds, NO_TEXT
        if ticks < TICKS_PER_SECOND // 2:
            self.count = verbatim(seconds) if seconds > 0 else _("Go!")

    def _play(self) -> None:
        self.seed = self.services.new_seed() if self.typed_seed is None else self.typed_seed
        self.is_playing, self._latest = True, None
        self.new_game()
        self._is_recorded = False

    def _record(self) -> None:
        """The score is on the table from now on, whatever becomes of its initials."""
        if not self._is_recorded:
            self._is_recorded = True
            self._latest = self.services.storage.scores.record(self.name, self.score, self.seed)

    def _after_game(self) -> Effect:
        self._record()
        self.is_playing = False
        if not self._latest:
            return None
        return Prompt(
            _("A high score! Type your initials"), partial(self._sign, self._latest), longest=3
        )

    def _sign(self, entry: HighScore, text: str) -> None:
        self.services.storage.scores.sign(self.name, entry, check_initials(text))

    def _set_seed(self, text: str) -> None:
        self.typed_seed = SEED.parse(text) if text else None

    def _ask_for_seed(self) -> Effect:
        return Prompt(_("Everyone types the same number"), self._set_seed, numeric=True, longest=9)

    def update(self, frame: Frame) -> None:
        if self.is_playing:
            self.update_game(frame)

    def layout(self, screen: Screen) -> Node:
        if self.is_playing:
            return self.game_layout(screen)
        scores, latest = self.services.storage.scores, self._latest.id if self._latest else ""
        table = high_scores(scores.title, tuple(scores.table(self.name)), latest, READING)
        label = (
            _("Same game for a class")
            if self.typed_seed is None
            else _("Game number {seed}", seed=self.typed_seed)
        )
        buttons = Row(
            AtLeast(Button("seed", label, Call(self._ask_for_seed), style=LEAD.strong), 240),
            Grow(
                Button("play", _("Play"), Call(self._play), icon="play", primary=True, style=BANNER)
            ),
            gap=16,
        )
        rules = (
            Grow(Row(icon(picture, 46, colour, glow=0.3), Share(Label(text, READING)), gap=20))
            for picture, colour, text in self.rules
        )
        card = Card(Column(Label(_("How to play"), BANNER), *rules, buttons), 28, 20)
        return page(
            self.title, Node(), Pad(halves(card, table, screen.upright, (2, 1), 16), 16, 10)
        )


@panel
def countdown(count: Text, down: float) -> Node:
    """So far down a field, as a share of its height."""

    def draw(canvas: Canvas, rect: FRect) -> None:
        canvas.chip(count, (rect.centerx, rect.y + rect.h * down), LOGO, theme.ACCENT, rect)

    return Picture(draw) if count else Node()
